"""Tension by scene, chapter and act."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from storylint.analysis.manuscript import ManuscriptAnalysis


class Tension:
    def __init__(self, story: ManuscriptAnalysis) -> None:
        self._story = story
