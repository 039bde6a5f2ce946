"""Searches the code of the game around a story for calls that steer it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path

from storylint.source.files import Files
from storylint.source.problem import UnreadableError
from storylint.source.text import Source, Span

_CODE = re.compile(r"\.(?:cs|gd|[mc]?js|[jt]sx?|vue|svelte|lua|r?py|java|kt|cpp|rs|hx|swift|dart|gml|sh|bat|ps1)")
_BUILD_FILES = frozenset({".gitignore", "Makefile", "package.json"})
_NOT_THE_GAME = re.compile(
    r"(?i)\..*|node_modules|library|packages|addons|plugins|editor|temp|obj|bin|dist|builds?|venv|tests?|ink-?libs"
)
_MOST_FILES = 3000
_MOST_FOLDERS = 3000
_ENGINE = re.compile(r"(?i)knot_?container_?with_?name|\bclass\s+VariablesState\b")
"""Only ink's own runtime, of which many games hold a copy, has these."""
_QUOTED = re.compile(r"""["'`]([\w.]{1,100})["'`]""")
_NAME = r"""\s*(?:["'`](?P<name>[\w.]+)["'`]\s*(?=[,)\]]))?"""
_COMMENT = re.compile(r"[ \t]*(?://|#|--|\*)")
_ENTERS = re.compile(rf"(?i)[.:>](?:choose_?path(?:_?string)?|move_?to_?path)\s*\({_NAME}")
_CALLS = re.compile(rf"(?i)[.:>]evaluate_?function\w*\s*\({_NAME}")
_SETS = (
    re.compile(rf"(?i)variables_?state\s*\[{_NAME}[^\]\n]*\]\s*[-+*]?=(?!=)"),
    re.compile(r"(?i)variables_?state\.(?P<name>\w+)\s*[-+*]?=(?!=)"),
    re.compile(rf"(?i)variables_?state(?:\(\))?[.:](?:\$|set\w*)\s*\({_NAME}[^,)\n]*,"),
    re.compile(rf"(?i)(?:ink|story)\w*[.:>]+(?:set|store)_?var(?:iable)?\s*\({_NAME}"),
)
_READS = re.compile(r"(?i)[.:>](?:variables_?state\b|(?:observe|get|fetch)_?variables?\s*\()")
_CALL_NAMES = ("choosepath", "movetopath", "evaluatefunction", "variablesstate")
_VARIABLE_CALL = re.compile(r"var(?:iable)?\s*\(")

Calls = dict[str | None, Span]
"""By the name that is given in quotes. None stands for a name that the game works out."""


@dataclass
class GameCode:
    """Where it enters knots, sets variables and calls functions of a story."""

    enters: Calls = field(default_factory=dict)
    sets: Calls = field(default_factory=dict)
    calls: Calls = field(default_factory=dict)
    reads_variables: bool = False
    sources: list[Source] = field(default_factory=list)

    @cached_property
    def quoted_words(self) -> set[str]:
        return {word for source in self.sources for word in _QUOTED.findall(source.text)}

    def naming(self, file_name: str) -> Path | None:
        """A script or list that speaks of the file."""
        return next((source.path for source in self.sources if file_name in source.text), None)


def read_game(files: Files, project: Path, home: Path) -> GameCode:
    """`home` is the folder of a story, which is searched whatever the folders above it are called."""
    game, unlisted = GameCode(), dict(files.unlisted)
    for path in islice(_code_files(files, project, home), _MOST_FILES):
        try:
            source = files.read(path)
        except UnreadableError:
            continue
        if not _may_call_ink(source.text):
            game.sources.append(source)
        elif not _ENGINE.search(source.text):
            game.sources.append(source)
            _note_calls(game, source)
    files.unlisted = unlisted  # A locked folder of code hides no story.
    return game


def _may_call_ink(code: str) -> bool:
    """Many times quicker than the patterns, which most files need not meet."""
    plain = code.lower().replace("_", "")
    return any(name in plain for name in _CALL_NAMES) or _VARIABLE_CALL.search(plain) is not None


def _note_calls(game: GameCode, source: Source) -> None:
    game.reads_variables |= bool(_READS.search(source.text))
    for calls, pattern in ((game.enters, _ENTERS), (game.calls, _CALLS), *((game.sets, each) for each in _SETS)):
        for found in pattern.finditer(source.text):
            at = source.span(*found.span())
            if not _COMMENT.match(source.text, source.line_starts[at.line - 1]):
                calls.setdefault(found["name"], at)


def _code_files(files: Files, project: Path, home: Path) -> Iterator[Path]:
    """Breadth first, so that the limits cut off the deepest."""
    folders = [project]
    for folder in islice(folders, _MOST_FOLDERS):
        listing = files.listing(folder)
        yield from (path for path in listing.files if _CODE.fullmatch(path.suffix) or path.name in _BUILD_FILES)
        folders += (
            inner for inner in listing.folders if home.is_relative_to(inner) or not _NOT_THE_GAME.fullmatch(inner.name)
        )
