"""Importing PyTorch: its settings, and the message for a missing extra `train`."""

import contextlib
import os
from collections.abc import Iterator

from theodore_gen.errors import TheodoreError

_PACKAGES = ("torch", "torchvision", "timm", "safetensors", "huggingface_hub", "segmentation_models_pytorch")


@contextlib.contextmanager
def needs_train_extra() -> Iterator[None]:
    """Put it round the import of a module that imports PyTorch."""
    # Threads that spin while they wait make a network several times slower as soon as another program needs a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in _PACKAGES:
            raise
        raise TheodoreError(
            f'This needs {error.name}, which is not installed. In the checkout, run `pip install ".[train]"`.'
        ) from None
