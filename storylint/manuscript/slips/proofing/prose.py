"""A chapter's prose as one string, so that each check is a few scans of the whole text."""

import re
import unicodedata
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from storylint.model.manuscript import Chapter, Language
from storylint.source.regex import deferred

LETTERS_PER_WORD: dict[Language, float] = {"en": 5.5, "ko": 3.2, "zh": 1.8}
"""With spaces and punctuation. It holds the three languages to about the same amount of story."""
OPENING_MARKS = "\"“‘'「『"

_LONGEST_VERSE = 70
_LONGEST_STANZA = 3000
_COMBINING = deferred("[\u0300-\u036f\u1160-\u11ff]")
_CODE = deferred(
    r"`[^`\n]+`|</?[a-zA-Z][^<>\n]*>|<[a-z]+\s+[a-z-]+=[^<>]{1,500}>|\]\([^()\n]*\)|\{[%{:.#][^{}\n]*\}|â€.|&(?:nbsp;?|#?\w+;)"
)
_EMOTICON = deferred(
    r"[(（][^\s()（）“”a-zA-Z\u4e00-\u9fff가-힣]{0,6}[「」『』‘’'\"][^\s()（）“”a-zA-Z\u4e00-\u9fff가-힣]{0,6}[)）]"
)
_QUOTED_LATIN = deferred(r'"([ !#-@]*+[a-zA-Z][ !#-~]*+)"')
"""English or code, which keeps its straight marks in Korean or Chinese text."""
_QUOTATION = deferred(
    r"“[^”\"\n]*+[”\"]?|\"[^\"”\n]*+[\"”]?|「[^」\n]*+」?|『[^』\n]*+』?"
    r"|[‘'](?<!\w.)(?:[^’'\n]++|[’'](?=[a-zA-Z]))*+[’']?"
)
_SET_APART = deferred(r"[>|\[【〖<〈《(（]|([*_]).*\1\W?$|[-*+•] |\d+[.)、] ")


class Slip(NamedTuple):
    """What a scan found, in a form that can be cached."""

    kind: str
    start: int
    end: int
    correction: str | None = None
    """What should stand there, where that is beyond doubt."""
    times: int = 1
    is_sure: bool = True
    """The text has no sound reading."""


class Prose:
    """Each paragraph starts a line. Underscores mask code, tags, emoticons and garbled marks. Boxes are left out."""

    def __init__(self, chapter: Chapter) -> None:
        self.chapter = chapter
        self.language = chapter.language
        self.paragraphs = [paragraph for paragraph in chapter.paragraphs if not paragraph.boxed]
        text = "\n".join([paragraph.text for paragraph in self.paragraphs]).replace("\xa0", " ")
        has_code = any(sign in text for sign in "`<]{€&")
        self.text = _CODE.sub(lambda found: re.sub(".", "_", found[0]), text) if has_code else text
        if self.language != "en":
            self.text = _EMOTICON.sub(lambda found: "_" * len(found[0]), self.text)
            self.text = _QUOTED_LATIN.sub(r"_\1_", self.text)
        self._set_apart: dict[int, bool] = {}

    @cached_property
    def starts(self) -> list[int]:
        return [0, *accumulate(len(paragraph.text) + 1 for paragraph in self.paragraphs)]

    def paragraph_at(self, index: int) -> int:
        return bisect_right(self.starts, index) - 1

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def line_number(self, index: int) -> int:
        """Counted from 0."""
        return min(bisect_right(self.line_starts, index), len(self.lines)) - 1

    def line_at(self, index: int) -> tuple[int, int]:
        number = self.line_number(index)
        return self.line_starts[number], self.line_starts[number + 1] - 1

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.lines)]

    def starts_written_line(self, index: int) -> bool:
        """In the file, where hard-wrapped lines are not yet joined."""
        offset = self.offset_of(index)
        return self.chapter.source.text[max(0, offset - 12) : offset].rstrip(" \t").endswith(("\n", "\r"))

    def offset_of(self, index: int) -> int:
        """The place in the file."""
        number = self.paragraph_at(index)
        return self.paragraphs[number].offset_of(index - self.starts[number])

    def placed(self, slip: Slip) -> Slip:
        """With offsets in the file. A correction is dropped if it would overwrite a comment or a line break."""
        source, start = self.chapter.source.text, self.offset_of(slip.start)
        end = (start if slip.end - slip.start == 1 else self.offset_of(slip.end - 1)) + 1
        while source[end : end + 1] >= "\u0300" and _COMBINING.match(source, end):
            end += 1
        written, read = source[start:end], self.text[slip.start : slip.end]
        is_plain = written == read or unicodedata.normalize("NFC", written) == read
        return Slip(slip.kind, start, end, slip.correction if is_plain else None, slip.times, slip.is_sure)

    @cached_property
    def _quotation_edges(self) -> list[int]:
        return [edge for found in _QUOTATION.finditer(self.text) for edge in (found.start() + 1, found.end())]

    def is_quoted(self, index: int) -> bool:
        return bisect_right(self._quotation_edges, index) % 2 == 1

    def is_set_apart(self, index: int) -> bool:
        """Its line is verse, a block quotation, a list item or a system message, or in italics."""
        start, end = self.line_at(index)
        if start not in self._set_apart:
            is_marked = bool(_SET_APART.match(self.text, start, end))
            self._set_apart[start] = is_marked or self._is_verse(self.paragraph_at(start))
        return self._set_apart[start]

    def _is_verse(self, number: int) -> bool:
        """Short lines that start with capitals. Wrapped prose does not, and lines of speech start with marks."""
        written = self.paragraphs[number].span
        lines = written.text.splitlines() if written.end - written.start < _LONGEST_STANZA else []
        is_lined = all(len(line) <= _LONGEST_VERSE and not line.lstrip()[:1].islower() for line in lines)
        return is_lined and 2 * sum(line.lstrip()[:1].isupper() for line in lines) >= len(lines) > 1
