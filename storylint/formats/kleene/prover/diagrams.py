"""Sets of states as decision diagrams over intervals: unions of boxes that share what they have in common.

Equal sets are the same object. Slots are tested first, then bits, each in its own order.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import reduce

from storylint.formats.kleene.play.program import Bound, State
from storylint.formats.kleene.prover.boxes import Box
from storylint.formats.kleene.prover.steps import Meter


class Diagram:
    """Branch `n` is for the values from `cuts[n - 1]` up to, but not including, `cuts[n]`."""

    __slots__ = ("branches", "cuts", "level", "support")

    def __init__(self, level: int, cuts: tuple[int, ...], branches: tuple[Diagram, ...], support: int) -> None:
        self.level = level
        self.cuts = cuts
        self.branches = branches
        self.support = support
        """A bit for the level of each variable that the set depends on."""


NOTHING = Diagram(1 << 60, (), (), 0)
EVERYTHING = Diagram(1 << 60, (), (), 0)
_Change = Callable[[Diagram, list[Diagram]], Diagram]


class Diagrams:
    def __init__(self, slots: int, meter: Meter) -> None:
        self.slots = slots
        self._meter = meter
        self._known: dict[Hashable, Diagram] = {}
        self._results: dict[Hashable, Diagram] = {}

    def levels(self, bits: int, slots: int = 0) -> int:
        return bits << self.slots | slots

    def holds(self, diagram: Diagram, state: State) -> bool:
        while diagram.branches:
            level = diagram.level
            if level < self.slots:
                diagram = diagram.branches[bisect_right(diagram.cuts, state.values[level])]
            else:
                diagram = diagram.branches[state.bits >> level - self.slots & 1]
        return diagram is EVERYTHING

    def bit(self, mask: int, wanted: bool = True) -> Diagram:
        branches = (NOTHING, EVERYTHING) if wanted else (EVERYTHING, NOTHING)
        return self._make(self.slots + mask.bit_length() - 1, (1,), branches)

    def within(self, slot: int, low: Bound, high: Bound) -> Diagram:
        below = [low] if isinstance(low, int) else []
        above = [high + 1] if isinstance(high, int) else []
        return self._make(slot, below + above, [*[NOTHING] * len(below), EVERYTHING, *[NOTHING] * len(above)])

    def both(self, one: Diagram, other: Diagram) -> Diagram:
        return self._combine(NOTHING, one, other)

    def either(self, one: Diagram, other: Diagram) -> Diagram:
        return self._combine(EVERYTHING, one, other)

    def common(self, diagrams: Iterable[Diagram]) -> Diagram:
        return reduce(self.both, sorted(diagrams, key=lambda each: -each.level), EVERYTHING)

    def union(self, diagrams: Iterable[Diagram]) -> Diagram:
        return reduce(self.either, sorted(diagrams, key=lambda each: -each.level), NOTHING)

    def choice(self, test: Diagram, then: Diagram, otherwise: Diagram) -> Diagram:
        if then is otherwise:
            return then
        return self.either(self.both(test, then), self.both(self.complement(test), otherwise))

    def complement(self, diagram: Diagram) -> Diagram:
        if not diagram.branches:
            return EVERYTHING if diagram is NOTHING else NOTHING
        if (found := self._results.get(diagram)) is None:
            branches = [self.complement(branch) for branch in diagram.branches]
            found = self._results[diagram] = self._make(diagram.level, diagram.cuts, branches)
        return found

    def before_flip(self, diagram: Diagram, off: int, on: int) -> Diagram:
        touched = diagram.support & (off | on) << self.slots
        if not touched:
            return diagram
        ones = touched & on << self.slots
        return self._rewrite(diagram, touched, ("flip", ones), lambda at, branches: branches[ones >> at.level & 1])

    def before_put(self, diagram: Diagram, slot: int, value: int) -> Diagram:
        return self._rewrite(
            diagram, 1 << slot, ("put", value), lambda at, branches: branches[bisect_right(at.cuts, value)]
        )

    def before_shift(self, diagram: Diagram, slots: int, amount: int) -> Diagram:
        def change(at: Diagram, branches: list[Diagram]) -> Diagram:
            return self._make(at.level, [cut - amount for cut in at.cuts], branches)

        return self._rewrite(diagram, slots, ("shift", amount), change)

    def simplest_in(self, diagram: Diagram, box: Box, except_slots: int = 0) -> Diagram:
        """A set that agrees with this one inside the box, and makes no distinction outside it."""
        diagram = self.before_flip(diagram, ~box.maybe_on, ~box.maybe_off)
        slots = diagram.support & (1 << self.slots) - 1 & ~except_slots
        while slots:
            slot = slots.bit_length() - 1
            slots ^= 1 << slot
            if box.lows[slot] <= box.highs[slot]:
                diagram = self._trim(diagram, slot, box.lows[slot], box.highs[slot], blur=False)
        return diagram

    def blurred(self, diagram: Diagram, slot: int, low: Bound, high: Bound) -> Diagram:
        """A set at least as large, which tells no values apart from `low` down, nor from `high` up."""
        return self._trim(diagram, slot, low, high, blur=True)

    def for_all(self, diagram: Diagram, slot: int, low: int, high: int) -> Diagram:
        """The states that are in the set with every one of these values in the slot."""

        def change(at: Diagram, branches: list[Diagram]) -> Diagram:
            return self.common(branches[bisect_right(at.cuts, low) : bisect_right(at.cuts, high) + 1])

        return self._rewrite(diagram, 1 << slot, ("all", low, high), change)

    def _trim(self, diagram: Diagram, slot: int, low: Bound, high: Bound, blur: bool) -> Diagram:
        def change(at: Diagram, branches: list[Diagram]) -> Diagram:
            first, last = bisect_right(at.cuts, low), bisect_right(at.cuts, high)
            kept = branches[first : last + 1]
            if blur:
                kept[0] = self.union(branches[: first + 1])
                kept[-1] = self.union([kept[-1], *branches[last + 1 :]])
            return self._make(slot, at.cuts[first:last], kept)

        return self._rewrite(diagram, 1 << slot, ("trim", low, high, blur), change)

    def _rewrite(self, diagram: Diagram, levels: int, name: Hashable, change: _Change) -> Diagram:
        levels &= diagram.support
        if not levels:
            return diagram
        key = name, levels, diagram
        if (found := self._results.get(key)) is None:
            branches = [self._rewrite(branch, levels, name, change) for branch in diagram.branches]
            if levels >> diagram.level & 1:
                self._meter.spend()
                found = change(diagram, branches)
            else:
                found = self._make(diagram.level, diagram.cuts, branches)
            self._results[key] = found
        return found

    def _combine(self, winner: Diagram, one: Diagram, other: Diagram) -> Diagram:
        if one is other or one is winner:
            return one
        if other is winner or not one.branches:
            return other
        if not other.branches:
            return one
        if other.level < one.level:
            one, other = other, one
        key = winner, one, other
        if (found := self._results.get(key)) is None:
            cuts: Sequence[int] = one.cuts
            if one.level < other.level:
                branches = [self._combine(winner, branch, other) for branch in one.branches]
            elif cuts == other.cuts:
                branches = [self._combine(winner, a, b) for a, b in zip(one.branches, other.branches, strict=True)]
            else:
                cuts = sorted({*cuts, *other.cuts})
                branches = [
                    self._combine(
                        winner, one.branches[bisect_right(one.cuts, at)], other.branches[bisect_right(other.cuts, at)]
                    )
                    for at in (cuts[0] - 1, *cuts)
                ]
            found = self._results[key] = self._make(one.level, cuts, branches)
        return found

    def _make(self, level: int, cuts: Sequence[int], branches: Sequence[Diagram]) -> Diagram:
        self._meter.spend(1 + len(cuts) // 3)
        kept_cuts, kept = [], [branches[0]]
        for cut, branch in zip(cuts, branches[1:], strict=True):
            if branch is not kept[-1]:
                kept_cuts.append(cut)
                kept.append(branch)
        if not kept_cuts:
            return kept[0]
        key = level, tuple(kept_cuts), tuple(kept)
        if (found := self._known.get(key)) is None:
            support = 1 << level
            for branch in kept:
                support |= branch.support
            found = self._known[key] = Diagram(*key, support)
        return found
