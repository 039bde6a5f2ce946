"""The least and the most that each number can really be."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from storylint.analysis.branching import BranchingAnalysis
from storylint.output.section import Findings, Section
from storylint.output.table import table

if TYPE_CHECKING:
    from storylint.branching.inquiry.ranges import Limit, NumberRange


def range_data(each: NumberRange) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for end, limit in (("least", each.least), ("most", each.most)):
        figures = {end: limit.exact, f"{end}_reached": limit.reached, f"{end}_bound": limit.bound}
        data |= {key: None if value is None else each.term.number(value) for key, value in figures.items()}
    return data


def range_cells(story: BranchingAnalysis, each: NumberRange) -> tuple[str, str]:
    def cell(limit: Limit, onward: str) -> str:
        reached, bound = (None if at is None else story.glossary.complete.shown(each.term, at) for at in limit)
        if bound is None:
            return f"{reached} or {onward}" if reached else "unknown"
        return bound if reached == bound else f"{reached or 'unknown'}, perhaps as far as {bound}"

    return cell(each.least, "less"), cell(each.most, "more")


def _data(story: BranchingAnalysis, _: Findings) -> dict[str, Any]:
    return {"ranges": [{"name": each.term.name, **range_data(each)} for each in story.answers.ranges]}


def _text(story: BranchingAnalysis, _: Findings) -> Iterator[str]:
    moving = [each for each in story.answers.ranges if len({*each.least, *each.most}) > 1]
    if moving:
        yield from table([("name", "least", "most"), *((each.term.name, *range_cells(story, each)) for each in moving)])
    if any(limit.bound is None for each in moving for limit in (each.least, each.most)):
        yield '"Or more" and "or less": a player gets that far, and no limit was found.'


SECTION = Section("ranges", "Numbers", 23, BranchingAnalysis, _data, _text)
