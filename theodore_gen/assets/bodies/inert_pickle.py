"""Arrays out of pickles and .npz files, without running anything that they name.

Every class or function in a pickle becomes a stand-in that only notes its arguments and its state. Those of NumPy
arrays, chumpy's wrappers round them and SciPy's sparse matrices are then read as plain numbers.
"""

import io
import math
import pickle
import zipfile
from collections.abc import Collection
from typing import Any, Self

import numpy as np

from theodore_gen.arrays import Array
from theodore_gen.assets.stores import UnreadableError, megabytes

_MOST_READS = 50_000
"""A body model needs few, since each of its arrays is a single string."""
_MOST_DENSE_VALUES = 4_000_000


class _StandIn:
    name = ""
    arguments: tuple[Any, ...] = ()
    state: Any = None

    def __new__(cls, *arguments: Any) -> Self:
        self = super().__new__(cls)
        self.arguments = arguments
        return self

    def __setstate__(self, state: Any) -> None:
        self.state = state


class _CountedBytes(io.BytesIO):
    reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads += 1
        if self.reads > _MOST_READS:
            raise UnreadableError("it holds far more objects than a body model does")
        return super().read(size)


# The C unpickler allocates whatever size of memo a file asks for.
class _Unpickler(pickle._Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("collections", "OrderedDict"):
            return dict
        return type("StandIn", (_StandIn,), {"name": name})


def _unpickle(content: bytes) -> Any:
    try:
        return _Unpickler(_CountedBytes(content), encoding="bytes").load()
    except (pickle.UnpicklingError, MemoryError, AssertionError, EOFError, LookupError, ValueError):
        raise UnreadableError("it is cut short, altered or no pickle at all. Download it again") from None


def _text(value: Any) -> Any:
    """Python 2's strings arrive as bytes."""
    return value.decode("latin-1") if isinstance(value, bytes) else value


def _numbers(data: Any, dtype: np.dtype, shape: tuple[int, ...], fortran: bool) -> Array:
    if dtype.kind not in "fiub":
        raise UnreadableError("it has an array that does not hold numbers")
    if isinstance(data, _StandIn):  # Python 3 writes bytes as text under the old protocols.
        data = data.arguments[0].encode("latin-1") if data.arguments else b""
    return np.frombuffer(data, dtype).reshape(shape, order="F" if fortran else "C")


def _dtype(stand_in: _StandIn) -> np.dtype:
    return np.dtype(_text(stand_in.state[1]) + _text(stand_in.arguments[0]))


def _array(value: Any) -> Array:
    if not isinstance(value, _StandIn):
        raise UnreadableError(f"it has a {type(value).__name__} where an array belongs")
    if value.name == "_frombuffer":
        # NumPy adds the order of the axes to an array that was transposed.
        data, dtype, shape, order, *axes = value.arguments
        numbers = _numbers(data, _dtype(dtype), shape, order == "F")
        return numbers.transpose(axes[0]) if order == "K" else numbers
    if value.name == "_reconstruct":
        shape, dtype, fortran, data = value.state[-4:]
        wraps_one_object = isinstance(data, list) and len(data) == 1
        return _array(data[0]) if wraps_one_object else _numbers(data, _dtype(dtype), shape, fortran)
    name = value.arguments[0].name if value.name == "_reconstructor" else value.name
    state = {_text(key): each for key, each in (value.state or {}).items()}
    if name == "Ch":
        return _array(state["x"])
    if name == "Select":
        return _array(state["a"]).ravel()[_array(state["idxs"])].reshape(state.get("preferred_shape", -1))
    if name.startswith(("csc_", "csr_")):
        return _dense(state, by_column=name.startswith("csc_"))
    raise UnreadableError(f"it has a {name[:60]} where an array belongs. Use the file as it was downloaded")


def _dense(state: dict[str, Any], by_column: bool) -> Array:
    shape = state.get("_shape") or state["shape"]
    if math.prod(map(int, shape)) > _MOST_DENSE_VALUES:
        raise UnreadableError(f"it has a sparse matrix of over {_MOST_DENSE_VALUES:,} values")
    data, indices, starts = (_array(state[key]) for key in ("data", "indices", "indptr"))
    dense = np.zeros(shape)
    lines = starts.searchsorted(np.arange(len(data)), side="right") - 1
    np.add.at(dense.T if by_column else dense, (lines, indices), data)
    return dense


def pickled_arrays(content: bytes, keys: Collection[str]) -> dict[str, Array]:
    """Those of the keys that the pickled dictionary has."""
    loaded = _unpickle(content)
    entries = loaded.items() if isinstance(loaded, dict) else ()
    return {_text(key): _array(value) for key, value in entries if _text(key) in keys}


def zipped_arrays(content: bytes, keys: Collection[str], limit: int) -> dict[str, Array]:
    """Those of the keys that the .npz file has."""
    archive, arrays = zipfile.ZipFile(io.BytesIO(content)), {}
    members = {key: archive.getinfo(f"{key}.npy") for key in keys if f"{key}.npy" in archive.namelist()}
    if (size := sum(member.file_size for member in members.values())) > limit:
        raise UnreadableError(f"it unpacks to {megabytes(size)}; the limit is {megabytes(limit)}")
    for key, member in members.items():
        with archive.open(member) as file:
            old = np.lib.format.read_magic(file) == (1, 0)
            read_header = np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0
            shape, fortran, dtype = read_header(file)
            data = file.read(member.file_size)
        arrays[key] = _array(_unpickle(data)) if dtype.hasobject else _numbers(data, dtype, shape, fortran)
    return arrays
