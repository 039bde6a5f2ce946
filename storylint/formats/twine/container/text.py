"""A passage's text as its story format sees it, with the way back to its place in the file."""

import html
import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field

from storylint.source.text import Source, Span

_IN_TWEE = re.compile(r"\r\n?|(?<![^\r\n])\\(?=\\*::)")
_IN_HTML = re.compile(r"\r\n?|&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{2,32});")


@dataclass(frozen=True, eq=False, repr=False)
class PassageSource(Source):
    """A file of passages, which can say in which passage a place lies."""

    headings: list[tuple[int, int, str]] = field(default_factory=list)
    """The start, end and name of each passage, in order. Its reader fills it in."""
    is_page: bool = False

    @classmethod
    def of(cls, source: Source, is_page: bool) -> "PassageSource":
        return cls(source.path, source.text, source.encoding, source.bom, is_page=is_page)

    def passage_at(self, offset: int) -> str | None:
        heading = self._heading_at(offset)
        return heading and heading[2]

    def readable(self, start: int, end: int) -> str:
        return html_text(self, start, end).value if self.is_page else self.text[start:end]

    def surroundings(self, at: Span) -> tuple[int, int]:
        """In a page, only the passage's own text; or only its name, where that is the place."""
        start, end = super().surroundings(at)
        if not self.is_page:
            return start, end
        heading = self._heading_at(at.start)
        text_start = self.text.find(">", heading[0]) + 1 if heading else len(self.text)
        return (
            (max(start, text_start), min(end, heading[1]))
            if heading and at.start >= text_start
            else (at.start, at.first_line().end)
        )

    def _heading_at(self, offset: int) -> tuple[int, int, str] | None:
        index = bisect_right(self.headings, offset, key=lambda heading: heading[0])
        return self.headings[index - 1] if index and offset < self.headings[index - 1][1] + self.is_page else None


@dataclass(frozen=True, eq=False)
class Text:
    """Unescaped text. From `starts[i]` on, `value` runs in step with the source from `origins[i]`."""

    value: str
    source: Source
    starts: tuple[int, ...]
    origins: tuple[int, ...]

    def span(self, start: int, end: int) -> Span:
        return Span(self.source, self._origin(start), self._origin(end))

    @property
    def whole(self) -> Span:
        return self.span(0, len(self.value))

    def between(self, at: Span) -> str:
        """The text of one of its spans."""
        return self.value[self._offset(at.start) : self._offset(at.end)]

    def unescaped(self, start: int, end: int, escape: re.Pattern[str], meaning: Callable[[str], str]) -> "Text":
        """A part of this text with one more layer of escapes taken off, such as the inside of a quoted string."""
        inner = _unescaped(Source(self.source.path, self.value), start, end, escape, meaning)
        origins = tuple(self._origin(inner._origin(offset)) for offset in range(len(inner.value) + 1))
        return Text(inner.value, self.source, tuple(range(len(origins))), origins)

    def _offset(self, origin: int) -> int:
        index = max(bisect_right(self.origins, origin) - 1, 0)
        return self.starts[index] + origin - self.origins[index]

    def _origin(self, offset: int) -> int:
        index = bisect_right(self.starts, offset) - 1
        return self.origins[index] + offset - self.starts[index]


def twee_text(source: Source, start: int, end: int) -> Text:
    return _unescaped(source, start, end, _IN_TWEE, lambda escape: "" if escape == "\\" else "\n")


def html_text(source: Source, start: int, end: int) -> Text:
    return _unescaped(source, start, end, _IN_HTML, lambda escape: html.unescape(escape) if "&" in escape else "\n")


def plain_text(source: Source, start: int, end: int) -> Text:
    return Text(source.text[start:end], source, (0,), (start,))


def _unescaped(source: Source, start: int, end: int, escape: re.Pattern[str], meaning: Callable[[str], str]) -> Text:
    parts, starts, origins, length = [], [0], [start], 0
    for found in escape.finditer(source.text, start, end):
        parts.append(source.text[origins[-1] : found.start()] + meaning(found[0]))
        length += len(parts[-1])
        starts.append(length)
        origins.append(found.end())
    parts.append(source.text[origins[-1] : end])
    return Text("".join(parts), source, tuple(starts), tuple(origins))
