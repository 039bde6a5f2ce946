"""Measures of a scenario's design: the grid, branching, paths and balance."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from storylint.analysis.scenario import ScenarioAnalysis


class Design:
    def __init__(self, story: ScenarioAnalysis) -> None:
        self._story = story
