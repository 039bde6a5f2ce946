"""A story told in chapters."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from storylint.source.text import Source, Span
from storylint.source.tree import Mapping
from storylint.translation.message import tr

Language = Literal["en", "ko", "zh"]


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    """Composed (NFC), with plain line ends and no comments."""
    span: Span
    shifts: tuple[tuple[int, int], ...] = ()
    """Where `text` and the source part ways: pairs of an index in `text` and its offset in the source."""
    boxed: bool = False
    """It stands in a code fence, as a game's status window does."""

    def offset_of(self, index: int) -> int:
        passed = bisect_right(self.shifts, index, key=lambda shift: shift[0])
        start, offset = self.shifts[passed - 1] if passed else (0, self.span.start)
        return offset + index - start

    def span_of(self, start: int, end: int) -> Span:
        """The place in the file of `text[start:end]`."""
        return self.span.source.span(self.offset_of(start), min(self.offset_of(end), self.span.end))


@dataclass(frozen=True, slots=True)
class Scene:
    """Prose between two written breaks. It has at least one paragraph."""

    paragraphs: tuple[Paragraph, ...]

    @property
    def at(self) -> Span:
        return self.paragraphs[0].span.first_line()


class Aside(NamedTuple):
    """A part of a chapter that is not prose, such as a heading, a comment, an outline or a preview."""

    kind: str
    """`heading`, `break`, `comment`, `image`, `markup`, `footnote`, `metadata`, `plan`, `recap`, `preview`,
    `author-note`, `notice` (of copyright), `reasoning` (a model's), `end-mark`, `length` (a word count) or `conflict`
    (a merge marker)."""
    span: Span


class Layout(NamedTuple):
    scenes: tuple[Scene, ...]
    asides: tuple[Aside, ...]


class Naming(NamedTuple):
    """What a file name or a heading calls a chapter."""

    number: int | None = None
    title: str | None = None


UNNAMED = Naming()


class Figure(NamedTuple):
    value: int
    at: Span


@dataclass(frozen=True, eq=False)
class Chapter:
    number: int | None
    """None for a prologue, an epilogue or a side story that has no number."""
    extent: Span
    """The whole file, or this chapter's part of a book kept in one file."""
    at: Span
    """Where findings about the whole chapter point: its heading, or else its first line."""
    title: str | None
    language: Language
    front_matter: Mapping
    """For readers, which turn it into typed facts."""
    lay_out: Callable[[], Layout]
    """Called on demand, so that a chapter whose measures are cached is never parsed."""
    readable: bool = True
    """False for a file that could not be decoded. It keeps its number and has no scenes."""
    part: int | None = None
    """2 for `ep008-2`. The parts of a chapter share its number."""
    volume: int | None = None
    numbers_before: int = 0
    """Where volumes start again at 1, `number` runs on through them, and is this much above the written one."""
    in_file_name: Naming = UNNAMED
    in_heading: Naming = UNNAMED
    declared_number: Figure | None = None
    """In the front matter."""
    declared_length: Figure | None = None
    has_unread_front_matter: bool = False

    @property
    def source(self) -> Source:
        return self.extent.source

    @property
    def path(self) -> Path:
        return self.extent.path

    @property
    def name(self) -> str:
        """As a message would call it: `chapter 3`, `chapter 3 of volume 2`, or its title."""
        if self.number is None:
            return f"`{self.title or self.path.name}`"
        if self.numbers_before:
            return tr(
                "chapter {chapter} of volume {volume}", chapter=self.number - self.numbers_before, volume=self.volume
            )
        return tr("chapter {chapter}", chapter=self.number)

    @cached_property
    def _layout(self) -> Layout:
        return self.lay_out()

    @property
    def scenes(self) -> tuple[Scene, ...]:
        return self._layout.scenes

    @property
    def asides(self) -> tuple[Aside, ...]:
        return self._layout.asides

    @cached_property
    def paragraphs(self) -> tuple[Paragraph, ...]:
        return tuple(paragraph for scene in self.scenes for paragraph in scene.paragraphs)

    @cached_property
    def prose(self) -> str:
        """The paragraphs, each starting a line."""
        return "\n".join([paragraph.text for paragraph in self.paragraphs])

    @cached_property
    def digest(self) -> str:
        """Changes with anything that a measure of this chapter, or an offset into it, could depend on."""
        import hashlib

        content = f"{self.language} {self.path.suffix} {self.extent.start} {self.extent.text}"
        return hashlib.sha256(content.encode("utf-16-le", "surrogatepass")).hexdigest()[:32]
