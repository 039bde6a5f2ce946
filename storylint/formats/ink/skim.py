"""What can be told of an ink file without parsing it. A project may have hundreds that each story asks about."""

import re
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary

from storylint.formats.ink.parser.scanner import Scanner
from storylint.source.files import Files
from storylint.source.problem import UnreadableError
from storylint.source.text import Source

_INCLUDE = re.compile(r"(?m)^[ \t]*+INCLUDE[ \t]*+(.+)")
_DECLARED = re.compile(r"(?m)^[ \t]*+(?:={2,}+[ \t]*+(?:function[ \t]++)?|(?:VAR|CONST|EXTERNAL)[ \t]++)(\w+)")
_LIST = re.compile(r"(?m)^[ \t]*+LIST[ \t]((?:.*,\s*\n)*+.*)")
_LOGIC = re.compile(r"~.*")
_WORD = re.compile(r"\w+")


class Skim:
    def __init__(self, code: str) -> None:
        self.code = code
        """The text without comments."""

    @cached_property
    def includes(self) -> list[str]:
        return [name.rstrip(" \t") for name in _INCLUDE.findall(self.code)]

    @cached_property
    def declared(self) -> set[str]:
        """The names that all files of a story share."""
        return {*_DECLARED.findall(self.code), *_WORD.findall(" ".join(_LIST.findall(self.code)))}

    @cached_property
    def maybe_assigned(self) -> set[str]:
        """All names on lines of logic, since a call may take one by `ref`."""
        return set(_WORD.findall(" ".join(_LOGIC.findall(self.code))))


_SKIMS: WeakKeyDictionary[Source, Skim] = WeakKeyDictionary()


def skim(files: Files, path: Path) -> Skim:
    """A file that cannot be read counts as empty."""
    try:
        source = files.read(path)
    except UnreadableError:
        return Skim("")
    if source not in _SKIMS:
        _SKIMS[source] = Skim(Scanner(source).text)
    return _SKIMS[source]
