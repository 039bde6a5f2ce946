"""What holds of a scenario in all play: its graph, and what sets and tests each variable."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from storylint.analysis.scenario import ScenarioAnalysis


class Structure:
    def __init__(self, story: ScenarioAnalysis) -> None:
        self._story = story
