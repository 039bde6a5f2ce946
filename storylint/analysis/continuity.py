"""The records, held against the chapters."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from storylint.analysis.manuscript import ManuscriptAnalysis


class Continuity:
    def __init__(self, story: ManuscriptAnalysis) -> None:
        self._story = story
