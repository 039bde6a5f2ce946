"""A stretch of text as lines, with comments and markup blanked out so that offsets stay true."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from storylint.model.manuscript import Aside
from storylint.source.text import Span

BLANK = "\0"
"""Stands in for each character that is not part of the text."""
PROSE = "prose"

_SPACE = " \t\u3000\xa0\u200b\ufeff\f\x1a" + BLANK


class Hidden(NamedTuple):
    """What a format hides from its reader. Each named group of `pattern` is a kind of aside."""

    pattern: re.Pattern[str]
    closers: dict[str, str]
    """For matches that only open a comment."""
    signs: tuple[str, ...]
    """Every match holds one of these, so a text without them needs no scan."""


@dataclass(slots=True)
class Line:
    text: str
    """Without the space around it. It may hold `BLANK`."""
    start: int
    after_blank: bool
    indented: bool
    kind: str = PROSE
    breaks: bool = False
    """A new scene starts here."""
    boxed: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def is_in(self, span: Span | None) -> bool:
        return span is not None and span.start <= self.start < span.end


def scan(body: Span, hidden: Hidden) -> tuple[list[Line], list[Aside]]:
    """The lines that have something on them, and what was blanked out."""
    text, asides = _blank_out(body, hidden)
    lines = []
    after_blank = True
    start = body.start
    for line in text.replace("\r\n", " \n").replace("\r", "\n").split("\n"):
        if written := line.lstrip(_SPACE):
            indent = len(line) - len(written)
            lines.append(Line(written.rstrip(_SPACE), start + indent, after_blank, indent > 0))
        after_blank = not written and (after_blank or BLANK not in line)
        start += len(line) + 1
    return lines, asides


def _blank_out(body: Span, hidden: Hidden) -> tuple[str, list[Aside]]:
    text = body.text
    if not any(sign in text for sign in hidden.signs):
        return text, []
    kept: list[str] = []
    asides = []
    unclosed: set[str] = set()
    done = 0
    for found in hidden.pattern.finditer(text):
        start, end = found.span()
        if start < done or found[0] in unclosed:
            continue
        if closer := hidden.closers.get(found[0]):
            if (close := text.find(closer, end)) < 0:
                unclosed.add(found[0])
                continue
            end = close + len(closer)
        kept += text[done:start], BLANK * (end - start)
        asides.append(Aside(found.lastgroup or "markup", body.source.span(body.start + start, body.start + end)))
        done = end
    return "".join([*kept, text[done:]]), asides
