"""One text made of stretches of several files, as a chapter is of its scenes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from storylint.source.text import Source, Span


@dataclass(frozen=True, eq=False, repr=False)
class Joined(Source):
    is_writable: ClassVar[bool] = False
    pieces: tuple[Span, ...] = ()
    offsets: tuple[int, ...] = ()
    """Where each piece starts in the text. What lies between two pieces is in no file."""

    def in_file(self, start: int, end: int) -> Span:
        """A stretch over several files is cut to the first."""
        first = max(0, bisect_right(self.offsets, start) - 1)
        if start >= self.offsets[first] + _size(self.pieces[first]) and first + 1 < len(self.pieces):
            first += end > self.offsets[first + 1]
        last = max(first, bisect_left(self.offsets, end) - 1)
        while self.pieces[last].source is not self.pieces[first].source:
            last -= 1
        return self.pieces[first].source.span(self._offset_in_file(first, start), self._offset_in_file(last, end))

    def stretches(self, start: int, end: int) -> list[Span]:
        return list(self.pieces)

    def _offset_in_file(self, index: int, offset: int) -> int:
        piece = self.pieces[index]
        return piece.start + min(max(0, offset - self.offsets[index]), _size(piece))


def join(parts: Iterable[Span | str]) -> Span:
    """The whole of a new source. At least one part is a span."""
    texts, pieces, offsets, size = [], [], [], 0
    for part in parts:
        if isinstance(part, Span):
            pieces.append(part)
            offsets.append(size)
        texts.append(part.text if isinstance(part, Span) else part)
        size += len(texts[-1])
    return Joined(pieces[0].path, "".join(texts), pieces=tuple(pieces), offsets=tuple(offsets)).span(0, size)


def _size(piece: Span) -> int:
    return piece.end - piece.start
