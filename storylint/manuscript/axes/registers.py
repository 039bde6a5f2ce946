"""Estimates whether a chapter is tense, tender, comic or tragic, from its words or from its plan's."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from storylint.manuscript.axes.variety import MIXED
from storylint.manuscript.tension.lexicon import Matched, lexicon
from storylint.model.manuscript import Language

_FEWEST_WORDS = 3
"""Of one register, for prose to be given it."""
_TELLING_LENGTH = {"en": 3000, "ko": 1500, "zh": 900}
"""The characters of about 550 words. Prose this long would have shown a register if it had one."""
_LEAD = 1.3
"""How far the first register must lead the second for the chapter not to be mixed."""
_MOST_EVIDENCE = 3


class RegisterEstimate(NamedTuple):
    register: str | None
    words: list[str]
    """Its most frequent cues."""
    place: tuple[int, int, int] | None = None
    """The scene, start and end of the first use of the most frequent."""


def register_named(name: str) -> str | None:
    wanted = name.strip().casefold()
    return next((register for register, entry in _data().items() if wanted in (register, *entry["names"])), None)


def prose_words(language: Language) -> tuple[str, ...]:
    """What the lexicon must watch for, so that `read_prose` can read its matches."""
    return tuple(_vocabulary(language))


def read_prose(scenes: Sequence[Matched], length: int, language: Language) -> RegisterEstimate:
    """`length` is that of the prose, in characters."""
    registers = _vocabulary(language)
    cues: dict[str, Counter[str]] = {register: Counter() for register in _data()}
    places: dict[str, tuple[int, int, int]] = {}
    for number, scene in enumerate(scenes):
        for start, end, word, _ in scene.watched:
            cues[registers[word]][word] += 1
            places.setdefault(word, (number, start, end))
    # One word said ten times is a habit or a name, not ten signs of a mood.
    weights = {
        register: _data()[register]["weight"] * sum(count**0.5 for count in counts.values())
        for register, counts in cues.items()
    }
    leader = max(weights, key=lambda register: weights[register])
    if len(cues[leader]) < _FEWEST_WORDS:
        return RegisterEstimate(MIXED if length >= _TELLING_LENGTH[language] else None, [])
    if not _leads(weights):
        return RegisterEstimate(MIXED, [])
    words = [word for word, _ in cues[leader].most_common(_MOST_EVIDENCE)]
    written = [scenes[number].text[start:end].lower() for number, start, end in map(places.__getitem__, words)]
    return RegisterEstimate(leader, written if language == "en" else words, places[words[0]])


def read_plan(labels: Iterable[str], language: Language) -> RegisterEstimate:
    """From labels such as "fear mixed with guilt". Each has one vote, shared among the registers that it names."""
    votes = dict.fromkeys(_data(), 0.0)
    words: dict[str, list[str]] = {register: [] for register in votes}
    for text in labels:
        # A tool may plan in English whatever the language of the book.
        written_in = "en" if text.isascii() else language
        registers = _vocabulary(written_in, with_labels=True)
        cues = lexicon(written_in, (), tuple(registers)).find(text).watched
        for start, end, word, _ in cues:
            votes[registers[word]] += 1 / len(cues)
            words[registers[word]].append(text[start:end].lower())
    if not any(votes.values()):
        return RegisterEstimate(None, [])
    leader = max(votes, key=lambda register: votes[register])
    return (
        RegisterEstimate(leader, list(dict.fromkeys(words[leader]))[:_MOST_EVIDENCE])
        if _leads(votes)
        else RegisterEstimate(MIXED, [])
    )


def _leads(weights: dict[str, float]) -> bool:
    first, second, *_ = sorted(weights.values(), reverse=True)
    return first >= second * _LEAD


@cache
def _vocabulary(language: Language, with_labels: bool = False) -> dict[str, str]:
    """Each word's register. `with_labels` adds the words that only a plan would use."""
    return {
        word.replace("_", " "): register
        for register, entry in _data().items()
        for suffix in (("", "_labels") if with_labels else ("",))
        for word in entry[language + suffix].split()
    }


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("registers.toml").read_text(encoding="utf-8"))
