"""The heuristic of guided play: what is worth having at each node, for the sake of goals further on."""

from collections.abc import Callable
from functools import cache, partial
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from storylint.program.expressions import Expression, variables_in
from storylint.program.store import Store
from storylint.prover.automaton import Edge
from storylint.prover.flow import levels_in
from storylint.prover.gauges import threshold_tests
from storylint.prover.model import Model
from storylint.prover.ranges import Range

_MOST_NUMBERS = 12
_MANY_SLOTS = 64


class Preference(NamedTuple):
    """Masks of the levels that should be high or on, and of those that should be low or off."""

    high: int = 0
    low: int = 0


def preferences(model: Model, is_wanted: Callable[[Edge], bool]) -> list[Preference]:
    """For each node: what the wanted edges that lie ahead of it ask for."""
    found, asked_by = [Preference()] * len(model.nodes), cache(partial(_preference_for, model))
    for component in reversed(model.flow.components):
        high = low = 0
        for edge in (edge for node in component for edge in model.intervals.edges[node]):
            high, low = high | found[edge.to].high, low | found[edge.to].low
            if edge.guard is not None and model.flow.reads(edge.guard) and is_wanted(edge):
                own = asked_by(edge.guard)
                high, low = high | own.high, low | own.low
        for node in component:
            found[node] = Preference(high, low)
    return found


def _preference_for(model: Model, guard: Expression) -> Preference:
    high = low = 0
    for variable, relation, value in threshold_tests(guard):
        mask = 1 << model.flow.levels[variable]
        if flag := model.layout.flags.get(variable):
            passing = (
                Range(flag.on, flag.on).where(relation, Range(value, value)).numbers
                if _are_numbers(flag.on, value)
                else (flag.on == value) is (relation == "==")
            )
            high, low = (high | mask, low) if passing else (high, low | mask)
        else:
            high |= mask if relation not in ("<", "<=") else 0
            low |= mask if relation not in (">", ">=") else 0
    others = model.flow.mask(variables_in(guard)) & ~(high | low)
    return Preference(high | others, low | others)


def _are_numbers(*values: object) -> bool:
    return all(type(value) is int for value in values)


def _worth_weighing(slots: int, stores: list[Store]) -> int:
    """Of very many slots, only those in which the states differ."""
    if slots.bit_count() <= _MANY_SLOTS:
        return slots
    differing = {slot for each in stores[1:] for slot in compress(count(), map(ne, stores[0].slots, each.slots))}
    return slots & sum(1 << slot for slot in differing)


class Coverage:
    """How much of a preference the states kept at one location have between them."""

    __slots__ = ("_off", "_on", "_others", "_pushes")

    def __init__(self, model: Model, preference: Preference, candidates: list[Store]) -> None:
        first_flag = model.flow.slot_count
        self._on, self._off = preference.high >> first_flag, preference.low >> first_flag
        self._pushes: list[tuple[int, int, float, int, int]] = []
        """Where `sign` times a number should be large: the slot, the sign, what is enough, a step, the best so far."""
        self._others: dict[int, set[object]] = {}
        """For a slot that holds no number, the values had so far."""
        for slot in levels_in(_worth_weighing((preference.high | preference.low) & (1 << first_flag) - 1, candidates)):
            values, gauge = [each.slots[slot] for each in candidates], model.gauges[slot]
            if any(type(value) is not int for value in values):
                self._others[slot] = set()
                continue
            for sign, mask in ((1, preference.high), (-1, preference.low)):
                last = sign * gauge.cuts[-1 if sign > 0 else 0] + gauge.reserve if gauge.cuts else float("inf")
                if mask >> slot & 1 and (worst := min(sign * value for value in values)) < last:
                    self._pushes.append((slot, sign, last, gauge.step, worst))
        if len(self._pushes) > _MOST_NUMBERS:
            self._pushes.sort(key=lambda push: all(push[1] * each.slots[push[0]] == push[4] for each in candidates))
            del self._pushes[_MOST_NUMBERS:]

    def gain(self, store: Store) -> int:
        """It never rises as more states are added."""
        slots = store.slots
        gain = 2 * (store.bits & self._on | ~store.bits & self._off).bit_count()
        for slot, sign, enough, step, best in self._pushes:
            if type(slots[slot]) is int and (value := sign * slots[slot]) > best:
                gain += 1 + int(2 * (min(value, enough) - best) // step)
        for slot, had in self._others.items():
            gain += slots[slot] not in had
        return gain

    def add(self, store: Store) -> None:
        slots = store.slots
        self._on &= ~store.bits
        self._off &= store.bits
        self._pushes = [
            (slot, sign, enough, step, max(value, best))
            for slot, sign, enough, step, best in self._pushes
            if (value := sign * slots[slot] if type(slots[slot]) is int else best) < enough
        ]
        for slot, had in self._others.items():
            had.add(slots[slot])
