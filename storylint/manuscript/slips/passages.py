"""Finds passages that stand twice in a story, in time linear in its length.

Each sentence gets a fingerprint. A passage is a run of sentences whose fingerprints first occurred close together.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from storylint.manuscript.slips.recurrence import recurring_in
from storylint.manuscript.slips.sentences import weight_of
from storylint.source.memo import Memo

_MOST_SKIPPED = 6
"""So many sentences may be new, or left out, within one passage."""
_RECAP_REACH = 3
_REFRAIN_CHAPTERS = 3
_REFRAIN_FACTOR = 1.35
"""A refrain in running prose is a fault once it is this many times the least length."""
_DELIBERATE_FACTOR = 3
"""The same for a recap, and for a refrain that is set apart."""
_SCENE_FACTOR = 12
"""The same for a flashback, and for a scene that is told again in partly other words."""
_WHOLE_SHARE = 0.7


class Stretch(NamedTuple):
    chapter: int
    """An index into the chapters."""
    first: int
    last: int


class Repeat(NamedTuple):
    copy: Stretch
    original: Stretch
    is_short: bool
    """Enough so to be meant, if the text around it shows that."""
    recurs: bool
    is_barely_one: bool
    """It is little over the least length."""
    is_scene_at_most: bool
    is_whole: bool
    """Next to nothing was added or taken out, as when text is pasted."""


class _Match(NamedTuple):
    here: int
    there: int
    fingerprint: int


def repeats_in(chapters: Sequence[Sequence[int]], least_words: int, memo: Memo) -> Iterator[Repeat]:
    """From each chapter's fingerprints, its repeats of earlier text."""
    recurring = recurring_in(chapters, memo)
    places = [
        [] if recurring.isdisjoint(own) else [place for place, each in enumerate(own) if each in recurring]
        for own in chapters
    ]
    counts = Counter(fingerprints[place] for fingerprints, own in zip(chapters, places, strict=True) for place in own)
    first_seen: dict[int, tuple[int, int]] = {}
    for index, fingerprints in enumerate(chapters):
        matches: dict[int, list[_Match]] = defaultdict(list)
        for place in places[index]:
            source, there = first_seen.setdefault(fingerprints[place], (index, place))
            if (source, there) != (index, place):
                matches[source].append(_Match(place, there, fingerprints[place]))
        for source, found in matches.items():
            for run in _runs(found):
                weights = {match.fingerprint: weight_of(match.fingerprint) for match in run}
                theres = [match.there for match in run]
                copy, original = Stretch(index, run[0].here, run[-1].here), Stretch(source, min(theres), max(theres))
                is_refrain = 2 * sum(counts[each] >= _REFRAIN_CHAPTERS for each in weights) > len(weights)
                is_recap = (
                    source == index - 1
                    and copy.first < _RECAP_REACH
                    and len(chapters[source]) - original.last <= _RECAP_REACH
                ) and (copy.last + 1 < len(fingerprints) or original.first > 0)
                size = sum(weights.values())
                factor = _DELIBERATE_FACTOR if is_recap else _REFRAIN_FACTOR if is_refrain else 1
                if size >= least_words * factor:
                    limits = _DELIBERATE_FACTOR, _REFRAIN_FACTOR, _SCENE_FACTOR
                    is_short, is_barely_one, is_scene_at_most = (size < least_words * limit for limit in limits)
                    spanned = max(_weight(chapters, copy), _weight(chapters, original))
                    is_whole = size >= _WHOLE_SHARE * spanned
                    yield Repeat(copy, original, is_short, is_refrain, is_barely_one, is_scene_at_most, is_whole)


def _weight(chapters: Sequence[Sequence[int]], stretch: Stretch) -> int:
    return sum(map(weight_of, set(chapters[stretch.chapter][stretch.first : stretch.last + 1])))


def _runs(matches: list[_Match]) -> list[list[_Match]]:
    runs: list[list[_Match]] = []
    for match in matches:
        # A stock sentence from elsewhere in the source may interrupt a run, so look back a little.
        run = next((run for run in reversed(runs[-3:]) if _continues(run[-1], match)), None)
        if run is None:
            runs.append([match])
        else:
            run.append(match)
    return runs


def _continues(last: _Match, match: _Match) -> bool:
    return match.here - last.here <= _MOST_SKIPPED + 1 and abs(match.there - last.there) <= _MOST_SKIPPED + 1
