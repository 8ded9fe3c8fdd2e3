"""Where networks run, and in which precision."""

import re
from dataclasses import dataclass

import torch

from theodore_gen.cores import usable_cores
from theodore_gen.errors import TheodoreError


@dataclass(frozen=True)
class Hardware:
    device: torch.device
    bf16: bool

    @property
    def dtype(self) -> torch.dtype:
        """For the weights of a network that does not learn."""
        return torch.bfloat16 if self.bf16 else torch.float32

    def autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.bf16)

    def __str__(self) -> str:
        threads = f", {torch.get_num_threads()} threads" if self.device.type == "cpu" else ""
        return f"{self.device}{threads}, {'bf16' if self.bf16 else 'fp32'}"


def choose_hardware(device: str = "auto", precision: str = "auto", threads: int | None = None) -> Hardware:
    """By default a CUDA GPU if there is one, bf16 where it is not emulated, and every usable core."""
    if precision not in ("auto", "bf16", "fp32"):
        raise TheodoreError(f"There is no precision {precision!r}. Choose auto, bf16 or fp32.")
    if threads is not None and threads < 1:
        raise TheodoreError(f"--threads is {threads}. Give a whole number from 1, or leave it out to use every core.")
    chosen = _device(device)
    torch.set_num_threads(threads or usable_cores())
    return Hardware(chosen, _has_bf16(chosen) if precision == "auto" else precision == "bf16")


def _device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if not re.fullmatch(r"cpu|mps|cuda(:(0|[1-9]\d?))?", name):
        raise TheodoreError(f"There is no device {name!r}. Choose auto, cpu, cuda, cuda:N or mps.")
    device = torch.device(name)
    counts = {"cpu": lambda: 1, "cuda": torch.cuda.device_count, "mps": torch.mps.device_count}
    if (device.index or 0) >= counts[device.type]():
        raise TheodoreError(f"PyTorch finds no device {name} here. Use `--device cpu`, or check the driver.")
    return device


def _has_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.get_device_capability(device)[0] >= 8
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
