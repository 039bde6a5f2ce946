"""What a format tells an editor about a story: its names, where each stands, and how to write one."""

from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from storylint.formats.comments import above, at_the_end
from storylint.model.fault import Edit
from storylint.model.story import Story
from storylint.source.text import Source, Span

Role = Literal["declares", "gives", "takes", "uses"]
"""`gives` sets or changes a variable, and `takes` clears it."""
Category = Literal["place", "ending", "choice", "variable", "value", "function", "field", "chapter", "scene"]
"""Chooses the icon."""
VARIABLE_VERBS: Mapping[Role, str] = {"declares": "Declared", "gives": "Set", "takes": "Cleared", "uses": "Read"}


class Symbol(NamedTuple):
    sort: str
    """Such as "variable". Symbols of different sorts may share a name."""
    text: str
    owner: Hashable = None
    """Tells apart those of one sort and name, such as the labels of two knots."""


class Description(NamedTuple):
    noun: str
    name: str
    """In full."""
    title: str | None = None
    goal: tuple[str, ...] = ()
    """The name of the place whose verdict is shown, or those of a place and of its choice."""
    verbs: Mapping[Role, str] = VARIABLE_VERBS
    """The mentions to list, each after its word."""


class Completion(NamedTuple):
    name: str
    noun: str
    category: Category
    at: Span
    text: str
    """What takes the place of `at`."""


class Part(NamedTuple):
    """An entry of a file's outline."""

    name: str
    detail: str | None
    category: Category
    at: Span
    extent: Span
    """The part ends where this does."""
    parts: tuple["Part", ...] = ()


class RenameError(Exception):
    """Its message is for the writer."""


class SymbolTable:
    """The names of one reading of a story. A format subclasses this, and fills it with `add`."""

    title = ""
    """Of the story, if it has one."""

    def __init__(self) -> None:
        self.mentions: dict[Symbol, dict[Span, Role]] = {}

    def add(self, symbol: Symbol, at: Span, role: Role) -> None:
        self.mentions.setdefault(symbol, {}).setdefault(at, role)

    def at(self, path: Path, offset: int) -> tuple[Symbol, Span] | None:
        found = ((symbol, span) for symbol, spans in self.mentions.items() for span in spans)
        return next((each for each in found if each[1].start <= offset <= each[1].end and each[1].path == path), None)

    def spans(self, symbol: Symbol, *roles: Role) -> list[Span]:
        """Those with these roles, or all, in the order written."""
        spans = (span for span, role in self.mentions.get(symbol, {}).items() if role in roles or not roles)
        return sorted(spans, key=lambda span: (span.path, span.start))

    def definitions(self, symbol: Symbol) -> list[Span]:
        """What is not declared is defined by whatever gives it."""
        return self.spans(symbol, "declares") or self.spans(symbol, "gives")

    def describe(self, symbol: Symbol) -> Description:
        return Description(symbol.sort, symbol.text)

    def parts(self, path: Path) -> Iterable[Part]:
        return ()

    def completions(self, source: Source, offset: int) -> Iterable[Completion]:
        """`source` may be newer than the table, and seldom parses, so go by its text."""
        return ()

    def spelt(self, symbol: Symbol, written: str) -> str:
        """The name that a writer means who gives this as the symbol's new one."""
        return written

    def check_whole(self) -> None:
        """Raises RenameError if some of the story could not be read, so that any name may stand there."""

    def renamed(self, symbol: Symbol, name: str) -> Iterable[Edit]:
        """Raises RenameError. The caller reads the result, and refuses it unless only that name has changed."""
        return [Edit(span, name) for span in self.spans(symbol)]

    def line_comment(self, line: Span, comment: str) -> Edit | None:
        """Writes a comment that covers the line. None where that would change the story."""
        return above(line, comment)

    def file_comment(self, source: Source, comment: str) -> Edit | None:
        return at_the_end(source, comment)


class Rereader(Protocol):
    """Reads an edit to the story's first file faster than the format's `read` does. It lasts while that is open."""

    def build_on(self, whole: Story) -> None:
        """Takes what `read` gave."""

    def read(self, source: Source) -> Story | None:
        """What `read` would give for this later text. None where that cannot be sure."""


def shown_place(span: Span, beside: Path | None) -> str:
    """Such as "line 4", or "line 4 of `cellar.ink`" from another file."""
    return f"line {span.line}" if span.path == beside else f"line {span.line} of `{span.path.name}`"
