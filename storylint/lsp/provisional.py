"""What to show between the quick rules and the proofs, so that nothing blinks off and on again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from storylint.model.finding import Finding, Place
from storylint.source.text import Source, Span


class Proved(NamedTuple):
    """The findings of one text, before its proofs and after."""

    quick: Sequence[Finding] = ()
    full: Sequence[Finding] = ()


def provisional(quick: Sequence[Finding], last: Proved, source: Source) -> Iterator[Finding]:
    """The quick findings, with whatever difference the proofs made last time."""
    before, after = {_key(each) for each in last.quick}, {_key(each): each for each in last.full}
    now = {_key(each) for each in quick}
    for finding in quick:
        if earlier := after.get(_key(finding)):
            yield replace(finding, severity=earlier.severity)
        elif _key(finding) not in before:
            yield finding
    for finding in last.full:
        if _key(finding) not in before and _key(finding) not in now and (span := _moved(finding.span, source)):
            related = (Place(at, place.message) for place in finding.related if (at := _moved(place.span, source)))
            yield replace(finding, span=span, related=tuple(related), fix=None)


def _key(finding: Finding) -> tuple[str, str, str]:
    return finding.rule, finding.message, finding.span.first_line().text


def _moved(span: Span, source: Source) -> Span | None:
    """The same words in the newer text. None if the edit touched them."""
    if span.path != source.path:
        return span
    head, tail = _unchanged(span.source, source)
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
def _unchanged(old: Source, new: Source) -> tuple[int, int]:
    """How many characters the texts share at their start, and how many more at their end."""
    head = _shared_start(old.text, new.text)
    return head, _shared_start(old.text[head:][::-1], new.text[head:][::-1])


def _shared_start(one: str, other: str) -> int:
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low
