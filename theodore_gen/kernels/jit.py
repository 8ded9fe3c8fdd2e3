"""The decorators that every kernel uses.

Numba's cache misses a change to a helper in another file, so each module's kernels are cached in a folder named
after the source of all that the module imports.
"""

from collections.abc import Callable
from typing import Any, Self, TypeVar, cast

import numba
from llvmlite.binding import get_host_cpu_name
from numba.core.caching import _CacheLocator

from theodore_gen.kernels.cache import cache_folder, source_digest

Function = TypeVar("Function", bound=Callable[..., Any])

# All of fastmath but the promise that nothing is NaN or infinite.
_RELAXED = {"contract", "reassoc", "arcp", "afn", "nsz"}
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


class Locator(_CacheLocator):
    """Where a kernel is cached. Neither the package's path nor its files' dates count, so a reinstall finds it."""

    def __init__(self, module: str, file: str) -> None:
        self._digest, self._py_file = source_digest(module), file

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> Self:
        return cls(function.__module__, file)

    def get_cache_path(self) -> str:
        # Machines that share a home folder must not write to one index at the same time.
        return str(cache_folder() / "kernels" / f"{numba.__version__}-{get_host_cpu_name()}" / self._digest)

    def get_source_stamp(self) -> str:
        return self._digest

    def get_disambiguator(self) -> str:
        return "0"


def _cached(function: Function, fastmath: set[str] | bool) -> Function:
    users_locators = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{Locator.__name__}"
    try:
        return cast(Function, numba.njit(function, cache=True, nogil=True, fastmath=fastmath, **_OPTIONS))
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = users_locators


def kernel(function: Function) -> Function:
    """A loop that Python calls. Its arithmetic may be fused and reordered."""
    return _cached(function, _RELAXED)


def exact_kernel(function: Function) -> Function:
    """A loop that Python calls, with strict IEEE arithmetic."""
    return _cached(function, False)


def _inlined(function: Function, fastmath: set[str] | bool) -> Function:
    # LLVM inlines these. Numba's own `inline="always"` compiles many times slower.
    options = {"forceinline": True, "no_cpython_wrapper": True, "_nrt": False, **_OPTIONS}
    return cast(Function, numba.njit(function, fastmath=fastmath, **options))


def helper(function: Function) -> Function:
    """A piece of a `kernel`. Only kernels can call it, and it cannot allocate."""
    return _inlined(function, _RELAXED)


def exact_helper(function: Function) -> Function:
    """A piece of a kernel whose arithmetic stays strict, whoever calls it."""
    return _inlined(function, False)
