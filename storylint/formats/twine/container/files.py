"""Reads a file of passages once, whether it is met in the search or in the story."""

from pathlib import Path
from weakref import WeakKeyDictionary

from storylint.formats.twine.container.page import read_page
from storylint.formats.twine.container.passages import Container
from storylint.formats.twine.container.twee import read_twee
from storylint.source.files import Files
from storylint.source.problem import UnreadableError
from storylint.source.text import Source

_READ: WeakKeyDictionary[Source, list[Container]] = WeakKeyDictionary()


def is_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm")


def containers_in(path: Path, files: Files) -> list[Container]:
    """A Twee file gives just one, and so does a file that cannot be read."""
    try:
        source = files.read(path)
        if source not in _READ:
            _READ[source] = read_page(source) if is_page(path) else [read_twee(source)]
        return _READ[source]
    except UnreadableError as error:
        return [Container(error.problem.at, problems=[error.problem], is_whole=False)]
