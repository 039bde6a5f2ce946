"""Carries places over from one version of a text to another."""

from functools import lru_cache

from storylint.source.text import Source, Span


def moved(span: Span, source: Source) -> Span | None:
    """The same words in the newer text. None if the edit touched them."""
    if span.path != source.path:
        return span
    head, tail = unchanged(span.source.text, source.text)
    shift = len(source.text) - len(span.source.text)
    if span.end <= head:
        return source.span(span.start, span.end)
    if span.start >= len(span.source.text) - tail:
        return source.span(span.start + shift, span.end + shift)
    # Between two edits, or in lines that an edit only seems to touch because they begin as it does.
    line = span.source.line_span(span.line)
    start = source.text.find(line.text, max(min(head, line.start) - abs(shift), 0))
    if start < 0 or span.end > line.end or source.text.find(line.text, start + 1, len(source.text) - tail) >= 0:
        return None
    return source.span(start + span.start - line.start, start + span.end - line.start)


@lru_cache(maxsize=1)
def unchanged(old: str, new: str) -> tuple[int, int]:
    """How many characters the texts share at their start, and how many more at their end."""
    head = _shared_start(old, new)
    return head, _shared_start(old[head:][::-1], new[head:][::-1])


def _shared_start(one: str, other: str) -> int:
    """By bisection, since a whole book is too long to compare a character at a time."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low
