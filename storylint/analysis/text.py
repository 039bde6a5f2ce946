"""Measures of the chapter files themselves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from storylint.model.manuscript import Chapter
from storylint.prose.length import prose_length, unit_of

if TYPE_CHECKING:
    from storylint.analysis.manuscript import ManuscriptAnalysis


class Text:
    def __init__(self, story: ManuscriptAnalysis) -> None:
        self._story = story

    def length(self, chapter: Chapter) -> int:
        """Of its prose alone: words in English, characters other than spaces in Korean and Chinese."""
        return self._story.memo.remember("length", chapter.digest, lambda: prose_length(chapter))

    def unit(self, chapter: Chapter) -> str:
        """What `length` counts: `word` or `character`."""
        return unit_of(chapter.language)
