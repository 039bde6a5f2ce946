"""A book as an application's project declares it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from storylint.manuscript.naming.labels import Role
from storylint.model.skipped import Skipped
from storylint.source.directives import Directive
from storylint.source.problem import Problem, UnreadableError
from storylint.source.text import Source, Span
from storylint.source.tree import Entry, Mapping, Scalar, Sequence
from storylint.translation.message import tr


class DraftChapter(NamedTuple):
    title: str
    text: Span
    """Its scenes, joined."""
    role: Role | None = None
    """Where the project says that it has no number."""
    volume: int | None = None
    declared: Mapping | None = None
    """What the project says of it, as front matter would."""
    is_readable: bool = True
    folders: tuple[str, ...] = ()
    """The titles of those that it lies in."""


@dataclass(eq=False)
class Draft:
    path: Path
    """Names the story."""
    chapters: list[DraftChapter] = field(default_factory=list)
    cast: Mapping | None = None
    """As the settings would have it."""
    skipped: list[Skipped] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    directives: list[Directive] = field(default_factory=list)


def lists_of(lists: Iterable[tuple[Span, str, list[Span]]], at: Span) -> Mapping:
    """A mapping from each key, with its place, to a list of names."""
    entries = {
        key: Entry(Scalar(key, key, place), Sequence([Scalar(name.text, name.text, name) for name in names], place))
        for place, key, names in lists
    }
    return Mapping(entries, at)


def cast_of(people: list[tuple[Span, list[Span]]]) -> Mapping | None:
    """From each name with its aliases."""
    if not people:
        return None
    at = people[0][0]
    cast = lists_of(((name, name.text, aliases) for name, aliases in people), at)
    return Mapping({"cast": Entry(Scalar("cast", "cast", at), cast)}, at)


def parse_index(source: Source) -> ElementTree.Element:
    """Raises UnreadableError."""
    try:
        return ElementTree.fromstring(source.text.lstrip().encode("utf-8", "replace").decode())
    except ElementTree.ParseError as error:
        at = source.line_span(min(error.position[0], len(source.line_starts)))
        help = tr("restore it from a backup, or resolve the merge conflict in it")
        raise UnreadableError(
            tr("the project's index is damaged here, so none of its text was read"), at, help
        ) from None


def place_of(id: str, index: Source) -> Span:
    """Where the index lists an item."""
    start = max(0, index.text.find(f'"{id}"'))
    return index.span(start, start)
