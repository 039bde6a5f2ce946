"""What to show between the quick rules and the proofs, so that nothing blinks off and on again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from storylint.lsp.moving import moved
from storylint.model.finding import Finding, Place
from storylint.source.text import Source, Span

_DATED = " (before this edit; checking again)"


class Proved(NamedTuple):
    """The findings of one text, before its proofs and after."""

    quick: Sequence[Finding] = ()
    full: Sequence[Finding] = ()


def provisional(
    quick: Sequence[Finding], last: Proved, source_of: Callable[[Path], Source | None]
) -> Iterator[Finding]:
    """The quick findings, with the difference that the proofs made last time, marked as old since it may be mended."""

    def now_at(span: Span) -> Span | None:
        source = source_of(span.path)
        return moved(span, source) if source else None

    before, after = {_key(each) for each in last.quick}, {_key(each): each for each in last.full}
    now = {_key(each) for each in quick}
    for finding in quick:
        if earlier := after.get(_key(finding)):
            yield replace(finding, severity=earlier.severity)
        elif _key(finding) not in before:
            yield finding
    for finding in last.full:
        if _key(finding) not in before and _key(finding) not in now and (span := now_at(finding.span)):
            related = (Place(at, place.message) for place in finding.related if (at := now_at(place.span)))
            yield replace(finding, span=span, message=finding.message + _DATED, related=tuple(related), fix=None)


def _key(finding: Finding) -> tuple[str, str, str]:
    return finding.rule, finding.message, finding.span.first_line().text
