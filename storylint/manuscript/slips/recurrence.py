"""Finds the fingerprints that a story has more than once, in a way that an edit only partly undoes.

The chapters are cut into a few blocks, and what each two blocks share is remembered.
"""

import hashlib
from array import array
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import combinations_with_replacement

from storylint.source.memo import Memo

_MOST_BLOCKS = 8
_SMALLEST_BLOCK = 32


class _Block:
    def __init__(self, chapters: Sequence[Sequence[int]]) -> None:
        self._all = array("Q")
        for fingerprints in chapters:
            self._all.extend(fingerprints)
        self.digest = hashlib.sha256(self._all).hexdigest()[:16]
        self._is_indexed = False

    @cached_property
    def _distinct(self) -> set[int]:
        self._is_indexed = True
        return set(self._all)

    def shared_with(self, other: "_Block") -> list[int]:
        if other is self:
            is_varied = len(self._distinct) == len(self._all)
            return [] if is_varied else [each for each, uses in Counter(self._all).items() if uses > 1]
        indexed, scanned = (other, self) if other._is_indexed else (self, other)
        return sorted(indexed._distinct.intersection(scanned._all))


def recurring_in(chapters: Sequence[Sequence[int]], memo: Memo) -> set[int]:
    size = _SMALLEST_BLOCK
    # By doubling, so that a new chapter seldom moves the cuts.
    while size * _MOST_BLOCKS < len(chapters):
        size *= 2
    blocks = [_Block(chapters[start : start + size]) for start in range(0, len(chapters), size)]
    recurring: set[int] = set()
    # Each block meets itself first, so an edited one is indexed before it meets the others.
    for one, other in sorted(combinations_with_replacement(blocks, 2), key=lambda pair: pair[0] is not pair[1]):
        key = one.digest if one is other else one.digest + other.digest
        recurring.update(memo.remember("recurring", key, partial(one.shared_with, other)))
    return recurring
