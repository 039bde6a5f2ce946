"""The one pass over a chapter's words, which gives its tension and its register."""

from bisect import bisect_right
from itertools import accumulate
from typing import Any

from storylint.manuscript.axes.registers import prose_words, read_prose
from storylint.manuscript.tension.estimate import estimate
from storylint.manuscript.tension.lexicon import Words, lexicon
from storylint.model.manuscript import Chapter, Scene


def scan(chapter: Chapter, added: Words) -> list[Any]:
    """The fields of `Scanned`, as JSON data."""
    matcher = lexicon(chapter.language, added, prose_words(chapter.language))
    matched = [matcher.find(" ".join([each.text for each in scene.paragraphs])) for scene in chapter.scenes]
    readings = estimate(matched, chapter.language)
    places = [
        [scene.at.start, scene.at.end, *_in_file(scene, [cue[:2] for cue in reading.cues])]
        for scene, reading in zip(chapter.scenes, readings, strict=True)
    ]
    sizes = [sum(len(each.text) for each in scene.paragraphs) for scene in chapter.scenes]
    length = sum(sizes)
    register, words, place = read_prose(matched, length, chapter.language)
    return [
        length,
        [reading.level for reading in readings],
        sizes,
        places,
        register,
        words,
        _in_file(chapter.scenes[place[0]], [place[1:]]) if place else [],
    ]


def _in_file(scene: Scene, places: list[tuple[int, int]]) -> list[int]:
    """From starts and ends in the scene's joined paragraphs to those in its file, in one flat list."""
    starts = [0, *accumulate([len(paragraph.text) + 1 for paragraph in scene.paragraphs])]
    offsets = []
    for start, end in places:
        index = bisect_right(starts, start) - 1
        at = scene.paragraphs[index].span_of(start - starts[index], end - starts[index])
        offsets += [at.start, at.end]
    return offsets
