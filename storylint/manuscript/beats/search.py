"""Searches chapters for beats, through the cache."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, NamedTuple

from storylint.manuscript.beats.catalogue import Block, Catalogue
from storylint.manuscript.book import Book
from storylint.model.manuscript import Chapter, Language

if TYPE_CHECKING:
    from storylint.manuscript.beats.detector import Detector


class Row(NamedTuple):
    """A beat in a chapter. Rows sort in the order of the text."""

    paragraph: int
    start: int
    beat: str
    end: int
    scene: int
    intensity: int
    cues: list[str]


class Search:
    def __init__(self, book: Book, catalogue: Catalogue, own_words: Block) -> None:
        self._book, self._catalogue, self._own_words = book, catalogue, own_words
        self._own_words_key = json.dumps(own_words, sort_keys=True)
        self._detectors: dict[tuple[Language, tuple[str, ...]], Detector] = {}

    def rows(self, chapter: Chapter, beats: tuple[str, ...]) -> list[Row]:
        if not beats:
            return []
        key = f"{chapter.digest} {self._own_words_key}"
        rows = self._book.memo.remember(f"beats {' '.join(beats)}", key, lambda: self._scan(chapter, beats))
        return [Row(*row) for row in rows]

    def has_signs(self, chapter: Chapter, beat: str) -> bool:
        def search() -> bool:
            return self._detector(chapter, (beat,)).has_signs(beat, [each.text for each in chapter.paragraphs])

        return self._book.memo.remember("beat-signs", f"{chapter.digest} {beat} {self._own_words_key}", search)

    def _detector(self, chapter: Chapter, beats: tuple[str, ...]) -> Detector:
        from storylint.manuscript.beats.detector import Detector

        self._book.checkpoint()
        if (key := (chapter.language, beats)) not in self._detectors:
            self._detectors[key] = Detector(chapter.language, self._catalogue, self._own_words, beats)
        return self._detectors[key]

    def _scan(self, chapter: Chapter, beats: tuple[str, ...]) -> list[list[Any]]:
        detector, rows, before = self._detector(chapter, beats), [], 0
        for number, scene in enumerate(chapter.scenes, 1):
            for found in detector.find([paragraph.text for paragraph in scene.paragraphs]):
                at = scene.paragraphs[found.paragraph].span_of(found.start, found.end)
                paragraph = before + found.paragraph + 1
                rows.append(list(Row(paragraph, at.start, found.beat, at.end, number, found.intensity, found.cues)))
            before += len(scene.paragraphs)
        return rows
