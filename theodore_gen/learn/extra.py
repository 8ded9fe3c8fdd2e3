"""The message for a missing extra `train`."""

import contextlib
from collections.abc import Iterator

from theodore_gen.errors import TheodoreError

_PACKAGES = ("torch", "torchvision", "timm", "safetensors", "huggingface_hub", "segmentation_models_pytorch")


@contextlib.contextmanager
def needs_train_extra() -> Iterator[None]:
    """Put it round the import of a module that imports PyTorch."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in _PACKAGES:
            raise
        raise TheodoreError(
            f'This needs {error.name}, which is not installed. In the checkout, run `pip install ".[train]"`.'
        ) from None
