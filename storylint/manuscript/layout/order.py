"""Tables of contents: mdBook's `SUMMARY.md`, Leanpub's `Book.txt`, and the index of Obsidian Longform."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from storylint.manuscript.text.front_matter import read_front_matter
from storylint.source.files import Files, absolute
from storylint.source.problem import UnreadableError
from storylint.source.text import Source, Span
from storylint.source.tree import Mapping, Scalar, Value
from storylint.source.tree import Sequence as List

_LINK = re.compile(r"<!--[^<]*-->|\]\(<?([^()<>#:\r\n]+\.(?:md|markdown|txt))>?(?:#[^()\r\n]*)?\)", re.IGNORECASE)
_FILE_LINE = re.compile(r"(?<![^\r\n])[ \t]*+([^#:\r\n]+\.(?:md|markdown|txt))[ \t]*(?![^\r\n])", re.IGNORECASE)
_MOST_NOTES = 20
"""A Longform index has few files beside it when its scenes are in a subfolder."""


class Listed(NamedTuple):
    path: Path
    at: Span


class Order(NamedTuple):
    path: Path
    listed: tuple[Listed, ...]


def find_order(files: Files, paths: Sequence[Path], unnumbered: Sequence[Path]) -> Order | None:
    """A Longform index may have any name, so it is looked for among the `unnumbered`."""
    for path in (*(path for path in paths if path.name.lower() in ("summary.md", "book.txt")), *unnumbered):
        try:
            listed = tuple(_entries(files, files.read(path)))
        except UnreadableError:
            continue
        if any(files.is_file(entry.path) for entry in listed):
            return Order(path, listed)
    return None


def listed_folders(files: Files, folder: Path) -> frozenset[Path]:
    """The folders that a table of contents in `folder` reaches into."""
    listing = files.listing(folder)
    if not listing.folders:
        return frozenset()
    notes = [path for path in listing.files if path.suffix == ".md"]
    notes = notes if len(notes) <= _MOST_NOTES else [path for path in notes if path.stem.lower() == "index"]
    order = find_order(files, listing.files, notes)
    return frozenset(above for entry in order.listed for above in entry.path.parents) if order else frozenset()


def _entries(files: Files, source: Source) -> Iterator[Listed]:
    folder, name = source.path.parent, source.path.name.lower()
    if name in ("summary.md", "book.txt"):
        for found in (_LINK if name == "summary.md" else _FILE_LINE).finditer(source.text):
            if found[1]:
                written = found[1].replace("\0", "")
                # Softcover keeps Book.txt above the folder of chapters.
                options = [folder / written, folder / unquote(written).replace("\0", ""), folder / "chapters" / written]
                yield Listed(absolute(next(filter(files.is_file, options), options[0])), source.span(*found.span(1)))
    elif "longform:" in source.text[:2000]:
        index = read_front_matter(source).data.mapping("longform")
        for scene in _flattened(index.items("scenes")):
            yield Listed(
                absolute(folder / (index.text("sceneFolder") or "").strip("/") / f"{scene.text}.md"), scene.span
            )


def _flattened(items: list[Value]) -> Iterator[Scalar]:
    for item in items:
        if isinstance(item, List):
            yield from _flattened(item.items)
        elif not isinstance(item, Mapping):
            yield item
