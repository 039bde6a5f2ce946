"""Judges whether the last lines of a chapter leave the reader hanging."""

import re
import tomllib
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from storylint.model.manuscript import Language
from storylint.prose.beats.catalogue import Block
from storylint.prose.beats.cues import any_of, fold, is_negated, lines, phrase_patterns
from storylint.prose.hooks.kinds import Factors, HookType

_LAST_PARAGRAPHS = 3
_LINES = {"en": 200, "ko": 80, "zh": 50}
"""The characters of about two sentences. A cue this near the end counts in full, an earlier one by half."""
_PAGE = 8
"""In multiples of `_LINES`."""
_STRONG, _WEAK = 2.0, 1.0
_MANY = 3.5
"""What weak cues must add up to, without a strong one, for an ending to be called a hook."""
_TERMS = {"en": r"[a-z]{5,}", "ko": r"(?<![가-힣])[가-힣]{2}", "zh": r"[一-鿿]{2}"}
_SPEECH = re.compile(r'["「『]')
_SENTENCE_END = re.compile(r"[.!?。！？…][\"'”’」』*_]*\s*(?=\w|[\"“‘「『])")


class Verdict(NamedTuple):
    type: HookType | None
    """None when the evidence is too thin to say."""
    factors: Factors | None
    paragraph: int
    start: int
    end: int
    """The sentence of that paragraph that holds the strongest cue, or else the last sentence."""
    cues: list[str]


class _Cue(NamedTuple):
    weight: float
    start: int
    end: int
    type: HookType


class Judge:
    def __init__(self, language: Language, own: Block) -> None:
        """`own` is the settings' `lexicon.hooks`."""
        self._language = language
        self._patterns = [
            (HookType(name), weight, any_of(lines(entry[key]), language))
            for key, weight in (("strong", _STRONG), ("weak", _WEAK))
            for name, entry in _built_in(language).items()
        ]
        for name, phrases in own.items():
            # The author's own phrase is enough, even at half weight.
            self._patterns.insert(0, (HookType(name.upper()), 2 * _MANY, any_of(phrase_patterns(phrases), language)))

    def judge(self, paragraphs: Sequence[str]) -> Verdict:
        """The verdict on a chapter of at least one paragraph."""
        text = "\n".join(map(fold, paragraphs))
        starts = [0, *accumulate(len(paragraph) + 1 for paragraph in paragraphs[:-1])]
        # Three paragraphs, but no less than four sentences of one-line paragraphs, and no more than six of long ones.
        size = _LINES[self._language]
        opening = max(min(starts[-_LAST_PARAGRAPHS:][0], len(text) - 2 * size), len(text) - 3 * size, 0)
        cues = self._cues(text, opening)
        weights = {kind: sum(cue.weight for cue in cues if cue.type is kind) for kind in HookType}
        kind = _type_of(weights, cues) if cues else HookType.NONE if self._is_uneventful(text) else None
        is_hook = kind not in (None, HookType.NONE)
        place = max(cue for cue in cues if cue.type is kind).end - 1 if is_hook else len(text) - 1
        number = bisect_right(starts, place) - 1
        start, end = _sentence(paragraphs[number], place - starts[number])
        words = [text[cue.start : cue.end].strip() for cue in cues if is_hook and cue.type is not HookType.NONE]
        factors = _factors(weights, self._recurrence(text, opening)) if is_hook else None
        return Verdict(kind, factors, number, start, end, words)

    def _cues(self, text: str, opening: int) -> list[_Cue]:
        """In the order of the text. The same words count once, and so do words that two patterns share."""
        cues: dict[str, _Cue] = {}
        for kind, weight, pattern in self._patterns:
            for found in reversed(list(pattern.finditer(text, opening))):
                start, end = found.span()
                is_taken = found[0] in cues or any(cue.start < end and start < cue.end for cue in cues.values())
                if not is_taken and not (weight > _WEAK and is_negated(text, start, end, self._language)):
                    is_last = len(text) - end < _LINES[self._language]
                    cues[found[0]] = _Cue(weight if is_last else weight / 2, start, end, kind)
        return sorted(cues.values(), key=lambda cue: cue.start)

    def _is_uneventful(self, text: str) -> bool:
        """An ending without cues may still be a hook, so the whole last page must be free of them, and of speech."""
        page = max(len(text) - _PAGE * _LINES[self._language], 0)
        pulls = (pattern for kind, _, pattern in self._patterns if kind is not HookType.NONE)
        return not _SPEECH.search(text, page) and not any(pattern.search(text, page) for pattern in pulls)

    def _recurrence(self, text: str, opening: int) -> float:
        """The share of the ending's words that the chapter has used before."""
        terms = set(re.findall(_TERMS[self._language], text[opening:]))
        return sum(text.find(term, 0, opening) >= 0 for term in terms) / len(terms) if terms else 0


def _type_of(weights: Mapping[HookType, float], cues: list[_Cue]) -> HookType | None:
    calm = weights[HookType.NONE]
    pull = sum(weights.values()) - calm
    strong = [cue for cue in cues if cue.weight >= _STRONG and cue.type is not HookType.NONE]
    if pull - calm >= (_STRONG if strong else _MANY):
        # Weak cues are common to all types, so a strong one names the type.
        kinds = [cue.type for cue in reversed(strong or cues) if cue.type is not HookType.NONE]
        return max(kinds, key=lambda kind: weights[kind])
    return HookType.NONE if not strong and calm >= max(2 * pull, _WEAK) else None


def _factors(weights: Mapping[HookType, float], recurrence: float) -> Factors:
    revelation, danger, question, feeling, twist = (weights[kind] for kind in HookType if kind is not HookType.NONE)
    scores = (
        5 + 1.5 * (twist + revelation) + 0.5 * danger,
        5 + 1.5 * feeling + 0.75 * danger + 0.5 * (twist + revelation),
        6 + question + 0.5 * (danger + twist + revelation + feeling),
        5 + 5 * recurrence,
    )
    return Factors(*(min(int(score + 0.5), 10) for score in scores))


def _sentence(text: str, place: int) -> tuple[int, int]:
    bounds = [0, *(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]
    after = min(bisect_right(bounds, place), len(bounds) - 1)
    return bounds[after - 1], len(text[: bounds[after]].rstrip())


@cache
def _built_in(language: Language) -> Block:
    return tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8"))
