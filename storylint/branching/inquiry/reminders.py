"""Reminders that a writer has left in the text of a branching story."""

import re
from collections.abc import Iterable, Iterator

from storylint.source.text import Span

_WORD = r"(?:TODO|FIXME|TKTK|TBD)\b"
_REMINDER = re.compile(
    rf"\b{_WORD}[ \xa0]?[:：].*"
    # Within a sentence, or in a run of capitals, it is a word of the story: a TODO list, or Spanish that is shouted.
    rf"|(?:^[ \t\"']*|(?<=[\[(])|(?<=[.!?][ \xa0])){_WORD}(?![ \xa0,]+[A-ZÁÉÍÓÚ]{{2}}|[ \xa0-]list).*",
    re.MULTILINE,
)


def may_hold_reminder(text: str) -> bool:
    return re.search(_WORD, text) is not None


def reminders_in(prose: Iterable[Span]) -> Iterator[Span]:
    for span in dict.fromkeys(prose):
        for found in _REMINDER.finditer(span.text):
            start = span.start + found.end() - len(found[0].lstrip(" \t\"'"))
            yield span.source.span(start, span.start + found.start() + len(found[0].rstrip(" \t\r\"'")))
