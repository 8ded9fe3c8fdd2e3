"""Prepares training examples on threads, a little ahead of the network."""

import itertools
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import torch

from theodore_gen.arrays import Bytes
from theodore_gen.cores import usable_cores
from theodore_gen.learn.hardware import Hardware

Item = TypeVar("Item")

_MOST_THREADS = 8
_MEAN, _DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


def prepared(make: Callable[[int], Item], first: int, hardware: Hardware) -> Generator[Item, None, None]:
    """`make(first)`, `make(first + 1)` and so on without end. On a CPU the network needs every core for itself."""
    numbers = itertools.count(first)
    if hardware.device.type == "cpu":
        yield from map(make, numbers)
    threads = min(usable_cores(), _MOST_THREADS)
    with ThreadPoolExecutor(threads) as pool:
        waiting = deque(pool.submit(make, next(numbers)) for _ in range(2 * threads))
        while True:
            waiting.append(pool.submit(make, next(numbers)))
            yield waiting.popleft().result()


def as_tensor(pictures: Bytes, hardware: Hardware) -> torch.Tensor:
    """(n, 3, height, width) from 0 to 1, for (n, height, width, 3)."""
    return torch.from_numpy(pictures).to(hardware.device).permute(0, 3, 1, 2) / 255


def standardised(pictures: torch.Tensor) -> torch.Tensor:
    """As networks that were trained on ImageNet take them."""
    mean, deviation = pictures.new_tensor([_MEAN, _DEVIATION])[..., None, None]
    return (pictures - mean) / deviation
