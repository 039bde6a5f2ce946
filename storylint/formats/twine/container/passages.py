"""What a file of passages holds, before any markup is read."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from storylint.formats.twine.container.text import Text
from storylint.source.limits import too_large
from storylint.source.problem import Problem, UnreadableError
from storylint.source.text import Span

MAX_PASSAGES = 20_000
_NOT_MARKUP = {"script", "stylesheet", "Twine.image", "Twine.audio", "Twine.video", "Twine.vtt"}


class Name(NamedTuple):
    text: str
    at: Span


@dataclass(frozen=True, eq=False)
class Passage:
    name: str
    at: Span
    """Of its name."""
    tags: tuple[str, ...]
    text: Text
    whole: Span

    @property
    def is_markup(self) -> bool:
        return _NOT_MARKUP.isdisjoint(self.tags)


@dataclass(eq=False)
class Container:
    """The passages of one Twee file or one `<tw-storydata>`, with what it declares about its story."""

    at: Span
    """The declaration, or else the start of the file."""
    is_declared: bool = False
    is_whole: bool = True
    """False if the file, or the end of it, could not be read."""
    title: str = ""
    ifid: str = ""
    format: str = ""
    version: tuple[int, ...] = ()
    start: Name | None = None
    passages: list[Passage] = field(default_factory=list)
    scripts: list[Text] = field(default_factory=list)
    linked_scripts: list[Name] = field(default_factory=list)
    """The addresses behind `<script src>`."""
    problems: list[Problem] = field(default_factory=list)

    def add(self, passage: Passage) -> None:
        if len(self.passages) == MAX_PASSAGES:
            raise too_many_passages(passage.at)
        self.passages.append(passage)


def too_many_passages(at: Span) -> UnreadableError:
    return too_large(f"this story has more than {MAX_PASSAGES:,} passages", at, "check it in parts")


def version_of(written: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d{1,6}", written)[:3])
