"""Places in a chapter's prose, in a form that can be remembered."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from storylint.model.manuscript import Chapter, Paragraph
from storylint.source.text import Span


class Mark(NamedTuple):
    kind: str
    at: Span


class Hit(NamedTuple):
    paragraph: Paragraph
    start: int
    end: int
    offset: int
    """In the whole chapter's prose."""

    @property
    def at(self) -> Span:
        return self.paragraph.span_of(self.start, self.end)

    @property
    def text(self) -> str:
        return self.paragraph.text[self.start : self.end]


def search_prose(chapter: Chapter, pattern: re.Pattern[str], signs: Sequence[str] = ()) -> Iterator[Hit]:
    """One scan of the whole chapter. If every match holds one of some `signs`, a chapter without them needs none."""
    paragraphs, prose = chapter.paragraphs, chapter.prose
    if signs and not any(sign in prose for sign in signs):
        return
    starts: list[int] = []
    for found in pattern.finditer(prose):
        starts = starts or [0, *accumulate(len(paragraph.text) + 1 for paragraph in paragraphs)]
        index = bisect_right(starts, found.start()) - 1
        yield Hit(paragraphs[index], found.start() - starts[index], found.end() - starts[index], found.start())
