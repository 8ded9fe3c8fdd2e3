"""Pretrained weights from the Hugging Face hub, or from its cache."""

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors.torch import load_file

from theodore_gen.errors import TheodoreError
from theodore_gen.learn.model_file import Tensors

_FILE = "model.safetensors"


def hub_weights(repository: str) -> Tensors:
    """The state dict of a model such as `timm/resnet50.a1_in1k`. Once it is cached, the hub is not asked again."""
    path = try_to_load_from_cache(repository, _FILE)
    if not isinstance(path, str):
        try:
            path = hf_hub_download(repository, _FILE)
        except Exception as error:  # The hub's client passes on those of several HTTP libraries.
            raise TheodoreError(
                f"The weights of {repository} cannot be downloaded ({type(error).__name__}). Check the connection, or "
                f"run `hf download {repository} {_FILE}` elsewhere and copy the cache folder (HF_HOME) here."
            ) from None
    return load_file(path)
