"""Notes which files a result rests on, so that only what has changed is read and checked again."""

import os
import stat
from collections.abc import Callable, Container, Hashable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from storylint.settings.load import FILE_NAMES
from storylint.source.files import Files
from storylint.source.listing import Listing
from storylint.source.text import Source

T = TypeVar("T")


class FileStatus(NamedTuple):
    """What `stat` says of a file. Two are equal only while the file is unchanged."""

    mode: int
    size: int
    inode: int
    modified: int
    changed: int


Stamp = FileStatus | Source | None
"""Differs whenever a file or a folder's list of entries does. An open file's is its buffer; a missing one's is None."""


class KeptSearch(NamedTuple):
    """What a search for stories gave, and what it rests on."""

    result: Any
    inputs: dict[Path, Stamp]
    buffers: dict[Path, Source]
    """Those of `inputs` that are open."""
    unlisted: dict[Path, str]


class Disk:
    """Lasts as long as the server."""

    def __init__(self) -> None:
        self._seen: dict[Path, FileStatus | None] = {}
        self._sources: dict[Path, tuple[FileStatus | None, Source]] = {}
        self.searches: dict[Hashable, KeptSearch] = {}
        """They are reused without a look at the disk, so that an edit costs the same in a project of any size."""

    def look_afresh(self) -> None:
        self._seen = {}

    def status(self, path: Path) -> FileStatus | None:
        if path not in self._seen:
            self._seen[path] = _status(path)
        return self._seen[path]

    def has_changed(self) -> bool:
        return any(_status(path) != status for path, status in self._seen.items())

    def are_searches_current(self, checkpoint: Callable[[], None]) -> bool:
        for search in self.searches.values():
            for path, stamp in search.inputs.items():
                checkpoint()
                if path not in search.buffers and self.status(path) != stamp:
                    return False
        return True

    def source(self, path: Path, read: Callable[[Path], Source]) -> Source:
        status, kept = self.status(path), self._sources.get(path)
        if kept is None or kept[0] != status:
            kept = self._sources[path] = status, read(path)
        return kept[1]

    def drop_unseen(self) -> None:
        self._sources = {path: kept for path, kept in self._sources.items() if path in self._seen}


class TrackedFiles(Files):
    """Reads as `Files` does, and notes the stamp of all that it looks at."""

    def __init__(self, disk: Disk, buffers: Mapping[Path, Source], checkpoint: Callable[[], None]) -> None:
        super().__init__({path: buffer.text for path, buffer in buffers.items()})
        self.open = buffers
        self.inputs: dict[Path, Stamp] = {}
        """What has been looked at since this was last replaced."""
        self._disk = disk
        self._checkpoint = checkpoint

    def stamp(self, path: Path) -> Stamp:
        return self.open.get(path) or self._disk.status(path)

    def read(self, path: Path) -> Source:
        self._checkpoint()
        self.inputs[path] = self.stamp(path)
        if buffer := self.open.get(path):
            super().read(path)  # It refuses a text that is too long.
            return buffer
        return self._disk.source(path, super().read)

    def is_file(self, path: Path) -> bool:
        stamp = self._probe(path)
        return stat.S_ISREG(stamp.mode) if isinstance(stamp, FileStatus) else stamp is not None

    def is_folder(self, path: Path) -> bool:
        stamp = self._probe(path)
        return stat.S_ISDIR(stamp.mode) if isinstance(stamp, FileStatus) else super().is_folder(path)

    def listing(self, folder: Path, quietly: bool = False) -> Listing:
        self._checkpoint()
        self.inputs[folder] = self.stamp(folder)
        return super().listing(folder, quietly)

    def searched(self, key: Hashable, search: Callable[[], T]) -> T:
        known = self._disk.searches.get(key)
        if not known or known.buffers != self._open_among(known.inputs):
            known = self._disk.searches[key] = self._recorded(search)
        self.inputs |= known.inputs
        self.unlisted |= known.unlisted
        return cast(T, known.result)

    def _recorded(self, search: Callable[[], object]) -> KeptSearch:
        outer, self.inputs = self.inputs, {}
        try:
            result = search()
            # The settings were read once for all searches, perhaps before this one.
            self.inputs |= {path: stamp for path, stamp in outer.items() if path.name in FILE_NAMES}
            return KeptSearch(result, self.inputs, self._open_among(self.inputs), dict(self.unlisted))
        finally:
            self.inputs = outer | self.inputs

    def _open_among(self, paths: Container[Path]) -> dict[Path, Source]:
        return {path: buffer for path, buffer in self.open.items() if path in paths}

    def _probe(self, path: Path) -> Stamp:
        """A file that is there may be read by other means, as SQLite is. What a folder holds matters only if listed."""
        stamp = self.stamp(path)
        if not (isinstance(stamp, FileStatus) and stat.S_ISDIR(stamp.mode)):
            self.inputs[path] = stamp
        return stamp


def _status(path: Path) -> FileStatus | None:
    try:
        found = os.stat(path)  # noqa: PTH116 - thousands of calls for each edit
    except (OSError, ValueError):
        return None
    return FileStatus(found.st_mode, found.st_size, found.st_ino, found.st_mtime_ns, found.st_ctime_ns)
