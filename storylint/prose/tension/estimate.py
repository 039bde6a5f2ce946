"""From a chapter's scenes to a level for each."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from storylint.model.manuscript import Language
from storylint.prose.tension.lexicon import Words, lexicon

CHARACTERS_PER_WORD = {"en": 5.5, "ko": 2.7, "zh": 1.6}
"""How many characters say as much as one English word."""
MOST_CUES = 3


class Cue(NamedTuple):
    paragraph: int
    start: int
    end: int


class Estimate(NamedTuple):
    level: float
    cues: list[Cue]
    """The words that weigh most, strongest first."""


def estimate(scenes: Sequence[Sequence[str]], language: Language, added: Words = ()) -> list[Estimate]:
    """`scenes` holds the paragraphs of each scene of one chapter."""
    found = []
    for paragraphs in scenes:
        hits = [(n, hit) for n, text in enumerate(paragraphs) for hit in lexicon(language, added).find(text)]
        words = sum(map(len, paragraphs)) / CHARACTERS_PER_WORD[language]
        level = 2 + 8 * math.tanh(max(0, sum(hit.weight for _, hit in hits)) / (words + 100) * 30)
        found.append(Estimate(level, [Cue(n, hit.start, hit.end) for n, hit in hits if hit.weight > 0][:MOST_CUES]))
    return found
