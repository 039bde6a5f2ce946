"""What a player can and cannot do in scripted play."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from storylint.analysis.scenario import ScenarioAnalysis


class Proofs:
    def __init__(self, story: ScenarioAnalysis) -> None:
        self._story = story
