"""Finds beats in a chapter's paragraphs and scores their intensity."""

import re
import tomllib
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from storylint.manuscript.beats.catalogue import BeatKind, Block, Catalogue
from storylint.manuscript.beats.cues import CueMatch, Matcher, any_of, fold
from storylint.manuscript.beats.phrases import lines, phrase_patterns
from storylint.manuscript.beats.surroundings import is_negated, is_spoken, sentence_around
from storylint.model.manuscript import Language

BASE_INTENSITY = 5
MOST_INTENSITY = 10
_REACH = {"en": 300, "ko": 150, "zh": 100}
"""How many characters apart two cues still belong to one moment, about three sentences."""
_CLUSTER = 3
"""How many different secondary cues within that reach make a beat. Within one sentence, two do."""
_PAIR = {"en": 150, "ko": 0, "zh": 0}
"""How far apart those two may also lie across sentences, for English shows a feeling in several short ones."""
_SPARSE = 40
"""By chance alone, a text has one cue of a beat in this many times `_REACH`, which is about eight pages."""


class Detection(NamedTuple):
    beat: str
    intensity: int
    paragraph: int
    start: int
    end: int
    """Of its strongest cue, in the paragraph's text."""
    cues: list[str]


@dataclass(frozen=True)
class _Words:
    """One beat's patterns. The lexicon files say what each list is for."""

    primary: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    narrated: tuple[str, ...] = ()
    weak: tuple[str, ...] = ()
    context: tuple[str, ...] = ()
    bonus: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    setting: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()


class _Role(NamedTuple):
    beat: str
    key: str
    """The list of `_Words` that the pattern is in."""

    @property
    def is_primary(self) -> bool:
        return self.key == "primary"


class Detector:
    def __init__(
        self, language: Language, catalogue: Catalogue, own: Block, only: Container[str] | None = None
    ) -> None:
        """`own` is the settings' `lexicon.beats`. `only` are the beats to look for; by default, all."""
        self._language = language
        self._kinds = catalogue.beats
        lexicon = _lexicon(language, catalogue, own)
        self._words = {beat: words for beat, words in lexicon.items() if only is None or beat in only}
        self._matcher = _matcher(language, tuple(self._words.items()))

    def find(self, paragraphs: Sequence[str]) -> list[Detection]:
        """The beats of one scene, at most one of a kind in each paragraph."""
        text = "\n".join(map(fold, paragraphs))
        starts = [0, *accumulate(len(paragraph) + 1 for paragraph in paragraphs)]
        found = []
        for beat, cues in self._cues(text).items():
            leads: dict[int, CueMatch[_Role]] = {}
            for lead in self._leads(self._words[beat], cues, text):
                leads.setdefault(bisect_right(starts, lead.start) - 1, lead)
            for number, lead in leads.items():
                first, last = starts[number], starts[number + 1] - 1
                intensity, spans = self._score(self._kinds[beat], _between(cues, first, last), text, first, last)
                words = list(dict.fromkeys(paragraphs[number][start - first : end - first] for start, end in spans))
                found.append(Detection(beat, intensity, number, lead.start - first, lead.end - first, words))
        return sorted(found, key=lambda each: (each.paragraph, each.start, each.beat))

    def has_signs(self, beat: str, paragraphs: Sequence[str]) -> bool:
        """Whether the beat's cues, though too scattered to make one, are more than a text this long has by chance."""
        text = "\n".join(map(fold, paragraphs))
        cues = self._cues(text).get(beat, ())
        signs = {cue.pattern for cue in cues if not self._has_other_cause(self._words[beat], cue, text)}
        return len(signs) > len(text) // (_SPARSE * _REACH[self._language])

    def _cues(self, text: str) -> dict[str, list[CueMatch[_Role]]]:
        """Each beat's cues that stand in their right sense. Of two that overlap, one is kept."""
        hits = self._matcher.find(text)
        other_senses = {
            (hit.label.beat, place) for hit in hits if hit.label.key == "ignore" for place in range(hit.start, hit.end)
        }
        cues: dict[str, list[CueMatch[_Role]]] = {}
        for hit in hits:
            beat, key = hit.label
            if key == "ignore" or any((beat, place) in other_senses for place in range(hit.start, hit.end)):
                continue
            is_mere_talk = key == "narrated" and is_spoken(text, hit.start)
            if is_mere_talk or is_negated(text, hit.start, hit.end, self._language):
                continue
            kept = cues.setdefault(beat, [])
            if not kept or kept[-1].end <= hit.start:
                kept.append(hit)
            elif hit.label.is_primary and not kept[-1].label.is_primary:
                kept[-1] = hit
        return cues

    def _leads(self, words: _Words, cues: list[CueMatch[_Role]], text: str) -> Iterator[CueMatch[_Role]]:
        """The cues that make a beat: the primary ones, and then the first secondary one of each cluster."""
        reach, pair = _REACH[self._language], _PAIR[self._language]
        yield from (cue for cue in cues if cue.label.is_primary and not self._has_other_cause(words, cue, text))
        free_from = 0
        for cue in cues:
            if cue.label.is_primary or cue.start < free_from:
                continue
            near = _between(cues, cue.start - reach, cue.end + reach)
            sentence = sentence_around(text, cue.start, cue.end)
            close = _between(near, min(sentence[0], cue.start - pair), max(sentence[1], cue.end + pair))
            is_supported = (
                len({other.pattern for other in close}) > 1
                or self._any(words.context).search(text, *sentence)
                or (len({other.pattern for other in near}) >= _CLUSTER and not any(c.label.is_primary for c in near))
            )
            if is_supported and not self._has_other_cause(words, cue, text):
                free_from = text.find("\n", cue.end) + 1 or len(text)
                yield cue

    def _has_other_cause(self, words: _Words, cue: CueMatch[_Role], text: str) -> bool:
        reach = _REACH[self._language]
        around = max(cue.start - reach, 0), cue.end + reach
        against = len(self._any(words.unless).findall(text, *around)) if words.unless else 0
        return against > 0 and against >= len(self._any(words.setting).findall(text, *around))

    def _score(
        self, kind: BeatKind, own: list[CueMatch[_Role]], text: str, first: int, last: int
    ) -> tuple[int, list[tuple[int, int]]]:
        """The intensity of a paragraph's beat, and the cues that count toward it. A cue counts once."""
        words = self._words[kind.id]
        points = {text[cue.start : cue.end]: kind.primary if cue.label.is_primary else 1 for cue in own}
        spans = [(cue.start, cue.end) for cue in own]
        for weak in self._any(words.weak).finditer(text, first, last):
            if weak[0] not in points and not any(cue.start < weak.end() and weak.start() < cue.end for cue in own):
                points[weak[0]] = 1
                spans.append(weak.span())
        intensity = BASE_INTENSITY + sum(points.values()) + kind.repeat * (len(points) - 1)
        intensity += bool(self._any(words.context).search(text, first, last))
        intensity += kind.bonus * bool(self._any(words.bonus).search(text, first, last))
        return min(intensity, MOST_INTENSITY), sorted(spans)

    def _any(self, patterns: tuple[str, ...]) -> re.Pattern[str]:
        return any_of(patterns, self._language)


def _between(cues: list[CueMatch[_Role]], first: int, last: int) -> list[CueMatch[_Role]]:
    return cues[bisect_left(cues, (first,)) : bisect_left(cues, (last,))]


@lru_cache(maxsize=8)
def _matcher(language: Language, lexicon: tuple[tuple[str, _Words], ...]) -> Matcher[_Role]:
    """Shared by the stories of a run, and by the editor's runs."""
    keys = ("primary", "secondary", "narrated", "ignore")
    return Matcher(
        language, ((_Role(beat, key), each) for beat, words in lexicon for key in keys for each in getattr(words, key))
    )


def _lexicon(language: Language, catalogue: Catalogue, own: Block) -> dict[str, _Words]:
    lists = {beat: {key: lines(block) for key, block in entry.items()} for beat, entry in _built_in(language).items()}
    for name, entry in own.items():
        beat = catalogue.beat_id(name) or name
        if entry.get("replace") or beat not in lists:
            lists[beat] = {}
        for key in ("primary", "secondary", "ignore"):
            lists[beat][key] = (*lists[beat].get(key, ()), *phrase_patterns(entry.get(key, ())))
    return {beat: _Words(**entry) for beat, entry in lists.items()}


@cache
def _built_in(language: Language) -> Block:
    return tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8"))
