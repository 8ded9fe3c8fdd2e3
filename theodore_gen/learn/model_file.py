"""Model files and checkpoints. Whatever their suffix they are safetensors: numbers and JSON, and never code."""

import json
import os
import pickle
import secrets
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from theodore_gen.dataset.durable import flush_file, flush_folder
from theodore_gen.errors import TheodoreError

FORMAT_VERSION = 1
_KEY = "theodore-gen"

Tensors = dict[str, torch.Tensor]


class ModelFile(NamedTuple):
    path: Path
    kind: str
    """Which network it holds, such as `people`; or `checkpoint`."""
    settings: dict[str, Any]
    tensors: Tensors

    def load_into(self, network: torch.nn.Module) -> None:
        try:
            network.load_state_dict(self.tensors)
        except RuntimeError:
            raise TheodoreError(f"The weights in {self.path} do not fit its network. Train the model again.") from None


def write_model(path: Path, kind: str, settings: Mapping[str, Any], tensors: Mapping[str, torch.Tensor]) -> None:
    """Leaves the old file or the whole new one. `settings` are JSON values."""
    header = json.dumps({"format_version": FORMAT_VERSION, "kind": kind, "settings": settings})
    plain = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    temporary = path.with_name(f".{path.name}-{secrets.token_hex(4)}")
    try:
        save_file(plain, temporary, {_KEY: header})
        flush_file(temporary)
        temporary.replace(path)
        flush_folder(path.parent)
    except SafetensorError as error:
        raise TheodoreError(f"{path} cannot be written ({error}). Free some space, and run this again.") from None
    finally:
        temporary.unlink(missing_ok=True)


def read_model(source: str | os.PathLike[str]) -> ModelFile:
    """`source` is the file, or the folder of a training run."""
    path = Path(source).expanduser()
    path = path / "model.pt" if path.is_dir() else path
    if not path.is_file():
        raise TheodoreError(f"{path} does not exist. Name the model.pt that training left.")
    try:
        with safe_open(path, "pt") as file:
            header = json.loads((file.metadata() or {})[_KEY])
            if header["format_version"] != FORMAT_VERSION:
                raise TheodoreError(
                    f"{path} has format version {header['format_version']}, and this program reads version "
                    f"{FORMAT_VERSION}. Use the theodore-gen that wrote it, or a newer one."
                )
            # Copies, because a mapped file cannot be replaced on Windows.
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
            return ModelFile(path, str(header["kind"]), dict(header["settings"]), tensors)
    except (SafetensorError, KeyError, TypeError, ValueError, RecursionError):
        raise TheodoreError(
            f"{path} is not a model of theodore-gen, or is damaged. Name the model.pt that training left. "
            "Weights from elsewhere go to `theodore train --weights`."
        ) from None


def read_weights(source: str | os.PathLike[str]) -> Tensors:
    """A state dict in safetensors or in PyTorch's own format, from which only tensors and plain values are loaded."""
    path = Path(source).expanduser()
    if not path.is_file():
        raise TheodoreError(f"{path} is not a file. Give --weights a .safetensors, .pth or .pt file.")
    try:
        return load_file(path)
    except SafetensorError:
        pass
    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            content = torch.load(file, map_location="cpu", weights_only=True)
    except (pickle.UnpicklingError, RuntimeError, EOFError, LookupError, ValueError):
        content = None
    for key in ("state_dict", "model"):
        content = content.get(key, content) if isinstance(content, dict) else None
    if not isinstance(content, dict) or not content or not all(map(torch.is_tensor, content.values())):
        raise TheodoreError(
            f"{path} is not a file of plain weights. Anything more could run code, so it is not loaded. "
            "Save the network's `state_dict()` alone, with safetensors or `torch.save`."
        )
    return {str(name): tensor for name, tensor in content.items()}
