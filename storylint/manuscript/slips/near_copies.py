"""Finds sentences that were copied and then touched up, so that a changed word does not hide a pasted passage.

A small edit spares a sentence's first or last words, its anchors. Text is compared only where several anchors agree.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, count

from storylint.manuscript.slips.recurrence import recurring_in
from storylint.manuscript.slips.sentences import NO_ANCHOR, weight_of
from storylint.source.memo import Memo

Place = tuple[int, int]
"""The index of a chapter, and of a sentence in it."""

_MOST_USES = 3
"""Words that open or close more sentences than this are a stock phrase."""
_REACH = 3
_LEAST_LIKENESS = 88
_NUMBERS = re.compile(r"\d+|(?<=第)[一二三四五六七八九十百千]+")


def with_near_copies(
    fingerprints: Sequence[Sequence[int]],
    anchors: Sequence[Sequence[int]],
    text_of: Callable[[Place], str],
    least_words: int,
    memo: Memo,
) -> list[Sequence[int]]:
    """The fingerprints, with each near copy given its original's. `anchors` has two for each sentence."""
    mended: dict[int, list[int]] = {}
    for (chapter, source), pairs in sorted(_anchored_pairs(anchors, memo).items()):
        own, theirs = fingerprints[chapter], mended.get(source, fingerprints[source])
        for run in _runs(sorted(pairs)):
            # Short sentences have no anchors, and may make up the rest.
            if 3 * sum(weight_of(own[here]) for here, _ in run) < 2 * least_words:
                continue
            for here, there in run:
                if own[here] != theirs[there] and _is_near_copy(text_of((chapter, here)), text_of((source, there))):
                    if chapter not in mended:
                        mended[chapter] = list(own)
                    mended[chapter][here] = theirs[there]
    return [mended.get(index, own) for index, own in enumerate(fingerprints)]


def _anchored_pairs(anchors: Sequence[Sequence[int]], memo: Memo) -> dict[tuple[int, int], set[tuple[int, int]]]:
    """For a chapter and an earlier one, or itself, the pairs of their sentences that share an anchor."""
    recurring = recurring_in(anchors, memo) - {NO_ANCHOR}
    uses: dict[int, list[Place]] = defaultdict(list)
    for chapter, own in enumerate(anchors):
        for index in compress(count(), map(recurring.__contains__, own)):
            uses[own[index]].append((chapter, index // 2))
    pairs: dict[tuple[int, int], set[tuple[int, int]]] = defaultdict(set)
    for (source, there), *later in uses.values():
        for chapter, here in later if len(later) < _MOST_USES else ():
            pairs[chapter, source].add((here, there))
    return pairs


def _runs(pairs: list[tuple[int, int]]) -> Iterator[list[tuple[int, int]]]:
    run = pairs[:1]
    for here, there in pairs[1:]:
        if here - run[-1][0] > _REACH or abs(there - run[-1][1]) > _REACH:
            yield run
            run = []
        run.append((here, there))
    yield run


def _is_near_copy(one: str, other: str) -> bool:
    """Sentences that differ in their figures are entries in a log."""
    from rapidfuzz.fuzz import ratio

    return _NUMBERS.findall(one) == _NUMBERS.findall(other) and ratio(one[:2000], other[:2000]) >= _LEAST_LIKENESS
