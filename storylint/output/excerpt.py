"""A line of the story with carets under the words at fault."""

from storylint.output.safe import printable
from storylint.output.table import width
from storylint.source.text import Span

_COLUMNS = 100
_LEAD = 30
_REACH = 8 * _COLUMNS
"""Enough of a line to fill the columns, even if all of it is escaped."""


def excerpt(span: Span) -> tuple[str, str]:
    """The line, cut to fit a terminal, and the carets that go under it."""
    source, start, end = span.first_line()
    first, last = source.surroundings(span)
    before = _shown(source.readable(max(first, start - _REACH), start)[-_COLUMNS:])
    marked = _shown(source.readable(start, min(end, start + _REACH))[: _COLUMNS + 1])
    after = _shown(source.readable(end, min(last, end + _REACH))[: _COLUMNS + 1]).rstrip()
    if width(before + marked + after) > _COLUMNS:
        lead = max(_LEAD, _COLUMNS - width(marked) - min(width(after), _LEAD))
        if width(before) > lead:
            before = _cut(before[::-1], lead)[::-1]
        room = _COLUMNS - width(before)
        marked, after = (
            (_cut(marked, room), "") if width(marked) > room else (marked, _cut(after, room - width(marked)))
        )
    return before + marked + after, " " * width(before) + "^" * max(1, width(marked))


def _shown(text: str) -> str:
    return printable(text.replace("\t", "    "))


def _cut(text: str, columns: int) -> str:
    if width(text) <= columns:
        return text
    used = 0
    for index, character in enumerate(text):
        used += width(character)
        if used >= columns:
            return text[:index] + "…"
    return text
