"""Judges whether the last lines of a chapter leave the reader hanging."""

import re
import tomllib
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from storylint.manuscript.axes.registers import prose_words
from storylint.manuscript.beats.catalogue import Block
from storylint.manuscript.beats.cues import Matcher, fold
from storylint.manuscript.beats.phrases import lines, phrase_patterns
from storylint.manuscript.beats.surroundings import is_negated
from storylint.manuscript.hooks.kinds import Factors, HookType
from storylint.manuscript.tension.lexicon import lexicon
from storylint.model.manuscript import Language

_LAST_PARAGRAPHS = 3
_LINES = {"en": 200, "ko": 80, "zh": 50}
"""The characters of about two sentences. A cue this near the end counts in full, an earlier one by half."""
_PAGE = 8
"""In multiples of `_LINES`."""
_STRONG, _WEAK = 2.0, 1.0
_MANY = 3.5
"""What weak cues must add up to, without a strong one, for an ending to be called a hook."""
_TENSE_WORD = 1.0
_TERMS = {"en": r"[a-z]{5,}", "ko": r"(?<![가-힣])[가-힣]{2}", "zh": r"[一-鿿]{2}"}
_SPEECH = re.compile(r'["「『]')
_SENTENCE_END = re.compile(r"[.!?。！？…][\"'”’」』*_]*+\s*(?=\w|[\"“‘「『])")


class HookEstimate(NamedTuple):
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
        phrases = tuple((HookType(name.upper()), phrase_patterns(each)) for name, each in own.items())
        self._matcher = _matcher(language, phrases)

    def judge(self, paragraphs: Sequence[str]) -> HookEstimate:
        """The verdict on a chapter of at least one paragraph."""
        text = "\n".join(map(fold, paragraphs))
        starts = [0, *accumulate(len(paragraph) + 1 for paragraph in paragraphs[:-1])]
        # Three paragraphs, but no less than four sentences of one-line paragraphs, and no more than six of long ones.
        size = _LINES[self._language]
        opening = max(min(starts[-_LAST_PARAGRAPHS:][0], len(text) - 2 * size), len(text) - 3 * size, 0)
        cues = _settled(self._cues(text, opening))
        weights = {kind: sum(cue.weight for cue in cues if cue.type is kind) for kind in HookType}
        ends_in_speech = bool(_SPEECH.search(text, max(len(text) - size, 0)))
        kind = _type_of(weights, cues, ends_in_speech) if cues else HookType.NONE if self._is_uneventful(text) else None
        if kind is HookType.NONE and self._is_disturbed(text, cues):
            kind = None
        is_hook = kind not in (None, HookType.NONE)
        place = max(cue for cue in cues if cue.type is kind).end - 1 if is_hook else len(text) - 1
        number = bisect_right(starts, place) - 1
        start, end = _sentence(paragraphs[number], place - starts[number])
        words = [text[cue.start : cue.end].strip() for cue in cues if is_hook and cue.type is not HookType.NONE]
        factors = _factors(weights, self._recurrence(text, opening)) if is_hook else None
        return HookEstimate(kind, factors, number, start, end, words)

    def _cues(self, text: str, opening: int) -> list[_Cue]:
        """In the order of the text. The same words count once, and so do words that two patterns share."""
        cues: dict[str, _Cue] = {}
        for start, end, (weight, kind), _ in sorted(
            self._matcher.find(text, opening), key=lambda hit: (-hit.label[0], -hit.end, hit.start)
        ):
            words = text[start:end]
            is_taken = words in cues or any(cue.start < end and start < cue.end for cue in cues.values())
            if not is_taken and not (weight > _WEAK and is_negated(text, start, end, self._language)):
                is_last = len(text) - end < _LINES[self._language]
                cues[words] = _Cue(weight if is_last else weight / 2, start, end, kind)
        return sorted(cues.values(), key=lambda cue: cue.start)

    def _is_uneventful(self, text: str) -> bool:
        """An ending without cues may still be a hook, so the whole last page must be free of them, and of speech.

        A short line that is set apart at the end is meant to strike, whatever its words.
        """
        size = _LINES[self._language]
        if "\n" in text[-size // 3 :]:
            return False
        page = max(len(text) - _PAGE * size, 0)
        return not _SPEECH.search(text, page) and all(
            hit.label[1] is HookType.NONE for hit in self._matcher.find(text, page)
        )

    def _is_disturbed(self, text: str, cues: list[_Cue]) -> bool:
        """Whether something stirs after the ending has come to rest. The tension lexicon knows most such words."""
        rests = [cue.end for cue in cues if cue.type is HookType.NONE and cue.weight >= _STRONG]
        if rests and any(cue.type is not HookType.NONE and cue.start >= rests[-1] for cue in cues):
            return True
        matcher = lexicon(self._language, (), prose_words(self._language))  # The one that tension has built.
        words = matcher.find(text[rests[-1] if rests else -_LINES[self._language] :]).graded
        return any(weight >= _TENSE_WORD for *_, weight in words)

    def _recurrence(self, text: str, opening: int) -> float:
        """The share of the ending's words that the chapter has used before."""
        terms = set(re.findall(_TERMS[self._language], text[opening:]))
        return sum(text.find(term, 0, opening) >= 0 for term in terms) / len(terms) if terms else 0


def _settled(cues: list[_Cue]) -> list[_Cue]:
    """The last strong cue has the last word: a scream undoes the calm before it, and sleep halves an earlier alarm."""
    last = next((cue for cue in reversed(cues) if cue.weight >= _STRONG), None)
    if not last:
        return cues
    if last.type is not HookType.NONE:
        return [cue for cue in cues if cue.type is not HookType.NONE or cue.start > last.start]
    return [
        cue._replace(weight=cue.weight / 2) if cue.type is not HookType.NONE and cue.start < last.start else cue
        for cue in cues
    ]


def _type_of(weights: Mapping[HookType, float], cues: list[_Cue], ends_in_speech: bool) -> HookType | None:
    calm = weights[HookType.NONE]
    pull = sum(weights.values()) - calm
    strong = [cue for cue in cues if cue.weight >= _STRONG and cue.type is not HookType.NONE]
    if pull - calm >= (_STRONG if strong else _MANY):
        # Weak cues are common to all types, so a strong one names the type.
        kinds = [cue.type for cue in reversed(strong or cues) if cue.type is not HookType.NONE]
        return max(kinds, key=lambda kind: weights[kind])
    # A threat may be made with a smile, so speech needs more than one calm word.
    least = _STRONG if ends_in_speech else _WEAK
    return HookType.NONE if not strong and calm >= max(pull + _WEAK, least) else None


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


@lru_cache(maxsize=8)
def _matcher(language: Language, own: tuple[tuple[HookType, tuple[str, ...]], ...]) -> Matcher[tuple[float, HookType]]:
    """Labels each cue with its weight and type."""
    built_in = tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8"))
    # The author's own phrase is enough, even at half weight.
    patterns = [((2 * _MANY, kind), pattern) for kind, phrases in own for pattern in phrases]
    for name, entry in built_in.items():
        for key, weight in (("strong", _STRONG), ("weak", _WEAK)):
            patterns += [((weight, HookType(name)), pattern) for pattern in lines(entry[key])]
    return Matcher(language, patterns)
