"""A story's scripts that lie in files of their own."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from storylint.formats.twine.container.discovery import TwineFiles
from storylint.formats.twine.container.text import Text, plain_text
from storylint.source.files import Files
from storylint.source.problem import UnreadableError

_SUFFIXES = (".js", ".mjs", ".ts")
_MOST_FOLDERS = 2000
_ELSEWHERE = re.compile(r"(?i)(?:https?:)?//")
_FOR_TWINE = re.compile(r"(?i)twine|sugarcube|harlowe|macro")


def scripts_near(story: TwineFiles, files: Files) -> Iterator[Path]:
    return (path for path in files_near(story, files) if path.suffix.lower() in _SUFFIXES and path.name != "format.js")


def files_near(story: TwineFiles, files: Files) -> Iterator[Path]:
    pending = list(story.script_folders)
    for folder in pending:
        listing = files.listing(folder)
        yield from listing.files
        inner = (each for each in listing.folders if each.name[0] != "." and each.name != "node_modules")
        pending += [each for each in inner if each not in story.other_stories][: _MOST_FOLDERS - len(pending)]


def is_library(address: str) -> bool:
    """A script from another site serves any page, and so knows nothing of the story, unless it is made for Twine."""
    return _ELSEWHERE.match(address) is not None and not _FOR_TWINE.search(address)


def linked_file(address: str, folder: Path) -> Path | None:
    name = unquote(re.split(r"[?#]", address)[0])
    is_plain = name.isprintable() and ":" not in name and not name.startswith("/") and name.endswith(_SUFFIXES)
    return folder / name if is_plain else None


def read_text(path: Path | None, files: Files) -> Text | None:
    try:
        source = files.read(path) if path and files.is_file(path) else None
    except UnreadableError:
        return None
    return plain_text(source, 0, len(source.text)) if source else None
