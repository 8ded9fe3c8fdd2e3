"""The user's assets as scenes draw from them."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Item = TypeVar("Item")


class Library:
    """Items by their type. Each package defines the plain data that it wants, and `assets/` makes it from files."""

    def __init__(self, load: Callable[[type], Sequence[Any]] = lambda kind: ()) -> None:
        self._load = load
        self._items: dict[type, Sequence[Any]] = {}

    def of(self, kind: type[Item]) -> Sequence[Item]:
        """The same objects at every call, in an order that depends on the files' content and not on their place."""
        if kind not in self._items:
            self._items[kind] = self._load(kind)
        return self._items[kind]


NO_ASSETS = Library()
