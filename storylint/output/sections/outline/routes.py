"""For each place in which the story can end, a playthrough that ends there."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from storylint.analysis.branching import BranchingAnalysis
from storylint.model.wording import counted
from storylint.output.json import step_data
from storylint.output.phrases import playthrough
from storylint.output.section import Findings, Section

if TYPE_CHECKING:
    from storylint.branching.results import Witness

_MOST_PRINTED = 40


def _routes(story: BranchingAnalysis) -> list[tuple[str, Witness]]:
    found = [(each.place.name, each.witness) for each in story.answers.endings if each.witness is not None]
    return sorted(found, key=lambda route: len(route[1]))


def _data(story: BranchingAnalysis, _: Findings) -> dict[str, Any]:
    routes = [
        {
            "ending": name,
            "type": None,
            "choices": len(steps),
            "shortest": not steps,
            "witness": [*map(step_data, steps)],
        }
        for name, steps in _routes(story)
    ]
    return {"routes": routes}


def _text(story: BranchingAnalysis, _: Findings) -> Iterator[str]:
    routes = _routes(story)
    for name, steps in routes[:_MOST_PRINTED]:
        yield f"{name}: {counted(len(steps), 'choice')}"
        yield f"  {playthrough(steps)}"
    if routes[_MOST_PRINTED:]:
        yield f"... and {len(routes) - _MOST_PRINTED:,} more"
    if routes:
        yield "There may be shorter ways."


SECTION = Section("routes", "Ways to the endings", 220, BranchingAnalysis, _data, _text)
