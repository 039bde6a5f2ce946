"""A file's text, and places in it."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar, NamedTuple

# Not str.splitlines: editors do not break at U+2028, U+0085 or a form feed.
LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass(frozen=True, eq=False, repr=False)
class Source:
    """The decoded text of one file. `bom + text.encode(encoding)` gives its bytes back."""

    has_lines: ClassVar[bool] = True
    is_writable: ClassVar[bool] = True
    """False where the text is not the file's own, so that no edit of it can be saved."""
    path: Path
    text: str
    encoding: str = "utf-8"
    bom: bytes = b""

    def __repr__(self) -> str:
        return f"Source({self.path})"

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(end.end() for end in LINE_END.finditer(self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from 1, the column in code points."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line_text(self, line: int) -> str:
        starts = self.line_starts
        end = starts[line] if line < len(starts) else len(self.text)
        return self.text[starts[line - 1] : end].rstrip("\r\n")

    def readable(self, start: int, end: int) -> str:
        """As the writer typed it, where the file holds it escaped."""
        return self.text[start:end]

    def surroundings(self, at: Span) -> tuple[int, int]:
        """The stretch to show with a place: its line."""
        line = self.line_span(self.position(at.start)[0])
        return line.start, line.end

    def passage_at(self, offset: int) -> str | None:
        """For a file in which a line alone tells the writer too little."""
        return None

    def span(self, start: int, end: int) -> Span:
        size = len(self.text)
        if start <= end <= size:
            return Span(self, start, end)
        return Span(self, min(start, size), min(max(start, end), size))

    def line_span(self, line: int) -> Span:
        start = self.line_starts[line - 1]
        return Span(self, start, start + len(self.line_text(line)))

    def in_file(self, start: int, end: int) -> Span:
        return Span(self, start, end)

    def stretches(self, start: int, end: int) -> list[Span]:
        """All that a chapter's extent covers, in each of its files."""
        return [Span(self, start, end)]


class Span(NamedTuple):
    """A stretch of a source, in code points; `end` is one past the last."""

    source: Source
    start: int
    end: int

    @property
    def in_file(self) -> Span:
        """Itself, unless its source was joined from several files."""
        return self.source.in_file(self.start, self.end)

    @property
    def path(self) -> Path:
        return self.source.path if self.source.is_writable else self.in_file.source.path

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.position[0]

    @property
    def position(self) -> tuple[int, int]:
        """Of its start, in its file."""
        source, start, _ = self if self.source.is_writable else self.in_file
        return source.position(start)

    def first_line(self) -> Span:
        end = LINE_END.search(self.source.text, self.start, self.end)
        return Span(self.source, self.start, end.start()) if end else self

    @property
    def readable(self) -> str:
        return self.source.readable(self.start, self.end)


def whole_file(path: Path) -> Span:
    """Stands for a file that has no text to point into."""
    return Span(Source(path, ""), 0, 0)
