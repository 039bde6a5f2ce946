"""From a chapter's scenes to a level for each."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import itemgetter
from statistics import fmean
from typing import NamedTuple

from storylint.manuscript.tension.lexicon import Hit, Matched
from storylint.model.manuscript import Language

_CHARACTERS_PER_WORD = {"en": 5.5, "ko": 2.7, "zh": 1.6}
"""How many characters say as much as one English word."""
_GAIN = {"en": 1.0, "ko": 1.4, "zh": 1.6}
"""The lexicons differ in how much of a tense text they catch. This puts them on one scale."""
_PASSAGE = 300
"""A scene is scored in passages of about this many words, so that its length does not change its score."""
_REPEAT = 0.7
"""A word that a passage uses n times counts n to this power: ten mentions of one sword are not ten dangers."""
_ORDINARY, _DOUBT = 2.0, 30
"""Every scene is taken to hold this density for this many more words, so that one line cannot reach an extreme."""
_IMMEDIATE = 0.25
"""The weight that marks a word of immediacy in the lexicons."""
_MIDDLE, _SPREAD = 6.5, 6.6
"""Puts a text with no tense word at 2, and a pitched battle at 9."""
_MOST_PULL = 1.5
"""How far its neighbours can move a scene."""
_MOST_CUES = 3
_EXCLAMATION, _QUESTION = re.compile("!!*"), re.compile(r"\?\?*")
"""Not `!+`: a pattern that starts with a plain character is found much faster."""
_START, _WORD_AND_WEIGHT = itemgetter(0), itemgetter(2, 3)


class Blend(NamedTuple):
    """The constants that were chosen by their score on rated text."""

    marks: float = 1.0
    """The weight of an exclamation; a question weighs half."""
    immediacy: float = 0.5
    """The weight of a word of movement, the body or the senses: what is shown is tenser than what is reported."""
    neighbours: float = 0.4
    """What a word of the scene before or after counts for, against one of the scene's own."""
    reach: float = 600
    """The distance, in words, over which that falls to about a third."""


class SceneEstimate(NamedTuple):
    level: float
    words: float
    cues: list[Hit]
    """The words that weigh most, strongest first."""


def estimate(scenes: Sequence[Matched], language: Language, blend: Blend | None = None) -> list[SceneEstimate]:
    """`scenes` are those of one chapter."""
    blend = blend or Blend()
    readings = [_read(scene, language, blend) for scene in scenes]
    earlier, later = _passed(readings, blend.reach), _passed(readings[::-1], blend.reach)[::-1]
    blended = []
    for own, (sum_before, words_before), (sum_after, words_after) in zip(readings, earlier, later, strict=True):
        total = own.level * own.words + blend.neighbours * (sum_before + sum_after)
        pull = total / (own.words + blend.neighbours * (words_before + words_after)) - own.level
        # Neighbours settle a doubtful scene, but must not flatten a real change of mood.
        blended.append(own._replace(level=own.level + _MOST_PULL * math.tanh(pull / _MOST_PULL)))
    return blended


def _passed(readings: Iterable[SceneEstimate], reach: float) -> list[tuple[float, float]]:
    """For each scene, the sum of the levels of the words before it, and their number, both fading with distance."""
    passed, total, words = [], 0.0, 0.0
    for reading in readings:
        passed.append((total, words))
        kept = math.exp(-reading.words / reach)
        total, words = total * kept + reading.level * reach * (1 - kept), words * kept + reach * (1 - kept)
    return passed


def _read(scene: Matched, language: Language, blend: Blend) -> SceneEstimate:
    text, hits = scene.text.replace("！", "!").replace("？", "?") + " ", scene.graded
    words = len(text) / _CHARACTERS_PER_WORD[language]
    count = max(1, round(words / _PASSAGE))
    size = math.ceil(len(text) / count)
    cuts = [bisect_left(hits, n * size, key=_START) for n in range(count + 1)]
    passages = [hits[first:last] for first, last in pairwise(cuts)]
    densities = [
        _density(passage, text[n * size : (n + 1) * size], words / count, blend) for n, passage in enumerate(passages)
    ]
    # A scene is remembered by its tensest part.
    tensest = sorted(range(count), key=lambda n: -densities[n])
    density = (fmean(densities) + fmean(densities[n] for n in tensest[: math.ceil(count / 3)])) / 2
    density = (density * _GAIN[language] * words + _ORDINARY * _DOUBT) / (words + _DOUBT)
    return SceneEstimate(_level(density), words, _cues(passages[tensest[0]]))


def _density(hits: list[Hit], text: str, words: float, blend: Blend) -> float:
    """Weight for every hundred words."""
    tense = calm = shown = 0.0
    for (_, weight), times in Counter(map(_WORD_AND_WEIGHT, hits)).items():
        if weight == _IMMEDIATE:
            shown += blend.immediacy * times
        elif weight > 0:
            tense += weight * times**_REPEAT
        else:
            calm -= weight * times**_REPEAT
    tense, calm, shown = tense * 100 / words, calm * 100 / words, shown * 100 / words
    exclaimed, asked = (len(mark.findall(text)) * 100 / words for mark in (_EXCLAMATION, _QUESTION))
    marks = blend.marks * (2 * math.tanh(exclaimed / 2) + math.tanh(asked / 2))
    # People exclaim for joy too, so marks count only as far as the words are tense.
    return float(tense - calm + shown + marks * tense / (tense + calm + 0.5))


def _level(density: float) -> float:
    """Rises from 1 to 10 along an S, the same for every story."""
    return 5.5 + 4.5 * math.tanh((density - _MIDDLE) / _SPREAD)


def _cues(hits: list[Hit]) -> list[Hit]:
    strongest: dict[str, Hit] = {}
    for hit in sorted(hits, key=itemgetter(3), reverse=True):
        _, _, word, weight = hit
        if weight < 1 or len(strongest) == _MOST_CUES:
            break
        strongest.setdefault(word, hit)
    return list(strongest.values())
