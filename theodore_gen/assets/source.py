"""A file of the user's as a reader sees it. Every read goes through here, so it is confined, limited and recorded."""

import posixpath
from dataclasses import dataclass, field, replace
from typing import IO, Any, NamedTuple

from theodore_gen.assets.stores import Archive, Store

DEFAULT_LIMIT = 256 << 20


class Lookup(NamedTuple):
    """A file that a reader asked for. The cache asks again, to learn whether the answer has changed."""

    path: str
    fence: str


@dataclass
class Trail:
    """What reading one file led to."""

    lookups: dict[Lookup, str | None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Source:
    store: Store
    path: str
    above: tuple[str, ...] = ()
    """The names that lead to the store: the folder that the user named, and any archive on the way."""
    limit: int = DEFAULT_LIMIT
    """The most bytes that this file, or one that it names, may have."""
    fence: str | None = None
    """The folder that files named by this one must lie in or below; by default its own."""
    trail: Trail = field(default_factory=Trail)
    settings: Any = None
    """The kind's `Sidecar`, filled from the small YAML files beside and above this one."""
    named_alone: bool = False
    """The user named this very file, and not its folder."""

    @property
    def name(self) -> str:
        """Its path within what the user named. It says nothing of their machine."""
        return "/".join((*self.above[1:], self.path))

    @property
    def folders(self) -> tuple[str, ...]:
        """The names of the folders that hold it, from the one that the user named inwards, in lower case."""
        return tuple(part.lower() for part in self.folders_as_named)

    @property
    def folders_as_named(self) -> tuple[str, ...]:
        return (*self.above, *self.path.split("/")[:-1])

    @property
    def stem(self) -> str:
        return posixpath.splitext(posixpath.basename(self.path))[0]

    @property
    def suffix(self) -> str:
        """Such as `.glb`, in lower case."""
        return posixpath.splitext(self.path)[1].lower()

    @property
    def place(self) -> str:
        """For messages only: never bake it."""
        return f"{self.store.place}/{self.path}"

    def read(self) -> bytes:
        return self.store.read(self.path, self.limit)

    def open(self) -> IO[bytes]:
        """Seekable, for a look at part of a large file."""
        self.store.check_size(self.path, self.limit)
        return self.store.open(self.path)

    def text(self) -> str:
        """With `\\n` for every line end. Bytes that are not UTF-8 survive as they do in the names of files."""
        text = self.read().decode("utf-8-sig", "surrogateescape")
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    def beside(self, reference: str) -> "Source | None":
        """The file that this one names, or None if it is missing or lies outside the asset's own folder.

        Case and the kind of slash do not matter. A path from another machine is sought by its last parts.
        """
        folder = posixpath.dirname(self.path)
        fence = folder if self.fence is None else self.fence
        parts = reference.strip().replace("\\", "/").split("/")
        for relative in dict.fromkeys("/".join(parts[start:]) for start in (0, -2, -1)):
            path = posixpath.normpath(posixpath.join(folder, relative))
            inside = path.startswith(f"{fence}/") if fence else path.split("/")[0] not in ("", ".", "..")
            plausible = not {":", "\0"} & set(relative) and len(relative) < 250
            if inside and plausible and (found := self.look_up(Lookup(path, fence))):
                return found
        return None

    def look_up(self, lookup: Lookup) -> "Source | None":
        path = self.trail.lookups[lookup] = self.store.find(*lookup)
        return None if path is None else replace(self, path=path, fence=lookup.fence)

    def members(self) -> list["Source"]:
        """The files in this ZIP archive. Each may name any other, and nothing outside."""
        archive, trail = Archive(self.read(), self.place), Trail(notes=self.trail.notes)
        above = (*self.above, *self.path.split("/"))
        return [Source(archive, path, above, self.limit, "", trail, self.settings) for path in archive.files()]

    def note(self, text: str) -> None:
        """Tells the user of something that does not stop the run, as a clause that follows the file's name."""
        if text not in self.trail.notes:
            self.trail.notes.append(text)
