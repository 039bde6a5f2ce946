"""Judges whether the last lines of a chapter leave the reader hanging."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from storylint.model.manuscript import Language
from storylint.prose.beats.catalogue import Block
from storylint.prose.beats.cues import any_of, fold, lines, phrase_pattern
from storylint.prose.hooks.kinds import Factors, HookType
from storylint.prose.hooks.names import hook_type

_LAST_PARAGRAPHS = 3
_STRONG, _WEAK = 2.0, 1.0
_SURE = 2.0
"""The evidence from which an ending is called a hook: one strong cue in its last lines, or two weak ones."""
_LINE = {"en": 200, "ko": 90, "zh": 60}
"""The characters of about two sentences. A cue this near the end counts in full."""
_TERMS = {"en": r"[a-z]{5,}", "ko": r"(?<![가-힣])[가-힣]{2}", "zh": r"(?=([一-鿿]{2}))"}


class Verdict(NamedTuple):
    type: HookType | None
    """None when the evidence is too thin to say."""
    factors: Factors | None
    paragraph: int
    start: int
    end: int
    """Of the strongest cue in that paragraph's text, or else of the last sentence."""
    cues: list[str]


class _Cue(NamedTuple):
    type: HookType
    weight: float
    paragraph: int
    start: int
    end: int


class Judge:
    def __init__(self, language: Language, own: Block) -> None:
        """`own` is the settings' `lexicon.hooks`."""
        self._language = language
        self._patterns = [
            (HookType(name), weight, any_of(lines(entry.get(key, "")), language))
            for name, entry in _built_in(language).items()
            for key, weight in (("strong", _STRONG), ("weak", _WEAK))
        ]
        for name, phrases in own.items():
            if kind := hook_type(name):
                patterns = tuple(phrase_pattern(phrase) for phrase in phrases if phrase.strip())
                self._patterns.append((kind, _STRONG, any_of(patterns, language)))

    def judge(self, paragraphs: Sequence[str]) -> Verdict:
        """The verdict on a chapter of at least one paragraph."""
        cues = self._cues(paragraphs)
        words = [paragraphs[cue.paragraph][cue.start : cue.end] for cue in cues]
        weights = dict.fromkeys(HookType, 0.0)
        for cue in cues:
            weights[cue.type] += cue.weight
        calm = weights.pop(HookType.NONE)
        pull = sum(weights.values())
        if pull - calm >= _SURE:
            kind = max(weights, key=lambda each: weights[each])
            lead = max((cue for cue in cues if cue.type is kind), key=lambda cue: cue.weight)
            return Verdict(kind, Factors(7, 7, 7, 7), lead.paragraph, lead.start, lead.end, words)
        last = len(paragraphs) - 1
        return Verdict(HookType.NONE if calm and not pull else None, None, last, 0, len(paragraphs[last]), words)

    def _cues(self, paragraphs: Sequence[str]) -> list[_Cue]:
        return [
            _Cue(kind, weight, number, *found.span())
            for number in range(max(len(paragraphs) - _LAST_PARAGRAPHS, 0), len(paragraphs))
            for kind, weight, pattern in self._patterns
            for found in pattern.finditer(fold(paragraphs[number]))
        ]


@cache
def _built_in(language: Language) -> Block:
    return tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8"))
