"""Measures of the chapter files themselves."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from storylint.analysis.manuscript import ManuscriptAnalysis


class Text:
    def __init__(self, story: ManuscriptAnalysis) -> None:
        self._story = story
