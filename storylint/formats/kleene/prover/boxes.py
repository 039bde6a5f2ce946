"""Boxes: sets of states given by what each bit may be and by an interval for each slot. None is the empty one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from storylint.formats.kleene.play.program import INFINITY, AllOf, Bit, Bound, Guard, Program, State, Within


class Box(NamedTuple):
    maybe_on: int
    maybe_off: int
    lows: tuple[Bound, ...]
    highs: tuple[Bound, ...]
    """A timer's interval speaks only of the states in which its event is queued."""

    def flipped(self, off: int, on: int) -> Box:
        return Box(self.maybe_on & ~off | on, (self.maybe_off | off) & ~on, self.lows, self.highs)

    def ranged(self, slot: int, low: Bound, high: Bound) -> Box:
        lows = (*self.lows[:slot], low, *self.lows[slot + 1 :])
        return Box(self.maybe_on, self.maybe_off, lows, (*self.highs[:slot], high, *self.highs[slot + 1 :]))

    def shifted(self, slot: int, amount: int) -> Box:
        # An infinity is left alone: adding a vast whole number to it overflows.
        low, high = (end + amount if isinstance(end, int) else end for end in (self.lows[slot], self.highs[slot]))
        return self.ranged(slot, low, high)

    def within(self, slot: int, low: Bound, high: Bound) -> Box | None:
        low, high = max(low, self.lows[slot]), min(high, self.highs[slot])
        return self.ranged(slot, low, high) if low <= high else None

    def where(self, guard: Guard) -> Box | None:
        if isinstance(guard, Bit):
            if guard.wanted:
                return self.flipped(0, guard.mask) if self.maybe_on & guard.mask else None
            return self.flipped(guard.mask, 0) if self.maybe_off & guard.mask else None
        if isinstance(guard, Within):
            return self.within(guard.slot, guard.low, guard.high)
        if not isinstance(guard, AllOf):
            return hull(self.where(part) for part in guard.parts)
        box: Box | None = self
        for part in guard.parts:
            box = box and box.where(part)
        return box


def box_of(program: Program, state: State) -> Box:
    box = Box(state.bits, ~state.bits, state.values, state.values)
    for event in program.events:
        if not state.bits & event.queued:
            box = box.ranged(event.timer, INFINITY, -INFINITY)
    return box


def join(one: Box, other: Box) -> Box:
    lows = one.lows if one.lows == other.lows else tuple(map(min, one.lows, other.lows))
    highs = one.highs if one.highs == other.highs else tuple(map(max, one.highs, other.highs))
    return Box(one.maybe_on | other.maybe_on, one.maybe_off | other.maybe_off, lows, highs)


def hull(boxes: Iterable[Box | None]) -> Box | None:
    found = None
    for box in boxes:
        if box:
            found = join(found, box) if found else box
    return found
