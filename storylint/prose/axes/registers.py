"""Estimates whether a chapter is tense, tender, comic or tragic, from its words or from its plan's."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from storylint.model.manuscript import Language
from storylint.prose.axes.variety import MIXED
from storylint.prose.tension.lexicon import Words, lexicon

_FEWEST_WORDS = 3
"""Of one register, for prose to be given it."""
_TELLING_LENGTH = {"en": 3000, "ko": 1500, "zh": 900}
"""The characters of about 550 words. Prose this long would have shown a register if it had one."""
_LEAD = 1.3
"""How far the first register must lead the second for the chapter not to be mixed."""
_MOST_EVIDENCE = 3


class Reading(NamedTuple):
    register: str | None
    words: list[str]
    """Its most frequent cues."""
    place: tuple[int, int, int] | None = None
    """The paragraph, start and end of the first use of the most frequent."""


def register_named(name: str) -> str | None:
    wanted = name.strip().casefold()
    return next((register for register, entry in _data().items() if wanted in (register, *entry["names"])), None)


def read_prose(paragraphs: Sequence[str], language: Language) -> Reading:
    cues: dict[str, Counter[str]] = {register: Counter() for register in _data()}
    places: dict[str, tuple[int, int, int]] = {}
    written: dict[str, str] = {}
    for number, text in enumerate(paragraphs):
        for register, word, start, end in _cues(text, language, ("",)):
            cues[register][word] += 1
            places.setdefault(word, (number, start, end))
            written.setdefault(word, text[start:end].lower() if language == "en" else word)
    # One word said ten times is a habit or a name, not ten signs of a mood.
    weights = {
        register: _data()[register]["weight"] * sum(count**0.5 for count in counts.values())
        for register, counts in cues.items()
    }
    leader = max(weights, key=lambda register: weights[register])
    if len(cues[leader]) < _FEWEST_WORDS:
        return Reading(MIXED if sum(map(len, paragraphs)) >= _TELLING_LENGTH[language] else None, [])
    if not _leads(weights):
        return Reading(MIXED, [])
    words = [word for word, _ in cues[leader].most_common(_MOST_EVIDENCE)]
    return Reading(leader, [written[word] for word in words], places[words[0]])


def read_plan(labels: Iterable[str], language: Language) -> Reading:
    """From labels such as "fear mixed with guilt". Each has one vote, shared among the registers that it names."""
    votes = dict.fromkeys(_data(), 0.0)
    words: dict[str, list[str]] = {register: [] for register in votes}
    for text in labels:
        # A tool may plan in English whatever the language of the book.
        cues = list(_cues(text, "en" if text.isascii() else language, ("", "_labels")))
        for register, _, start, end in cues:
            votes[register] += 1 / len(cues)
            words[register].append(text[start:end].lower())
    if not any(votes.values()):
        return Reading(None, [])
    leader = max(votes, key=lambda register: votes[register])
    return Reading(leader, list(dict.fromkeys(words[leader]))[:_MOST_EVIDENCE]) if _leads(votes) else Reading(MIXED, [])


def _leads(weights: dict[str, float]) -> bool:
    first, second, *_ = sorted(weights.values(), reverse=True)
    return first >= second * _LEAD


def _cues(text: str, language: Language, lists: tuple[str, ...]) -> Iterator[tuple[str, str, int, int]]:
    registers, words = _vocabulary(language, lists)
    for hit in lexicon(language, words).find(text):
        if register := registers.get(hit.word):
            yield register, hit.word, hit.start, hit.end


@cache
def _vocabulary(language: Language, lists: tuple[str, ...]) -> tuple[dict[str, str], Words]:
    registers = {
        word.replace("_", " "): register
        for register, entry in _data().items()
        for suffix in lists
        for word in entry[language + suffix].split()
    }
    return registers, tuple((word, 1.0) for word in registers)


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("registers.toml").read_text(encoding="utf-8"))
