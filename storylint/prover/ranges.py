"""The abstract domain: an interval of whole numbers, with a few values of other kinds. None is any value at all."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from storylint.program.expressions import COMPARISONS, Operation
from storylint.program.values import UNKNOWN, Value

INFINITY = float("inf")
Bound = int | float
"""A whole number, or an infinity."""
OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_MOST_COMBINATIONS = 400
_NONE: frozenset[Value] = frozenset()


class Range(NamedTuple):
    low: Bound = INFINITY
    high: Bound = -INFINITY
    others: frozenset[Value] = _NONE

    @property
    def numbers(self) -> Bound:
        """How many whole numbers it holds."""
        return 0 if self.low > self.high else add(add(self.high, -self.low), 1)

    @property
    def is_empty(self) -> bool:
        return self.low > self.high and not self.others

    def may_be(self, truth: bool) -> bool:
        is_number = self.low <= self.high and (self.low != 0 or self.high != 0) if truth else self.low <= 0 <= self.high
        return is_number or any(bool(value) is truth for value in self.others)

    def between(self, low: Bound, high: Bound) -> Range:
        low, high = max(low, self.low), min(high, self.high)
        return Range(low, high, self.others) if low <= high else Range(others=self.others)

    def where(self, relation: str, other: Range) -> Range:
        """Keeps the numbers that stand in the relation to some number of the other."""
        if relation == "!=":
            is_one = other.low == other.high
            low = add(self.low, is_one and self.low == other.low)
            return self.between(low, add(self.high, -(is_one and self.high == other.low)))
        low = -INFINITY if relation in ("<", "<=") else add(other.low, relation == ">")
        return self.between(low, INFINITY if relation in (">", ">=") else add(other.high, -(relation == "<")))


def add(one: Bound, other: Bound) -> Bound:
    # An infinity is left alone: adding a vast whole number to it overflows.
    return one if isinstance(one, float) else other if isinstance(other, float) else one + other


def range_of(values: Iterable[Value]) -> Range | None:
    low, high, others = INFINITY, -INFINITY, set()
    for value in values:
        if value is UNKNOWN:
            return None
        if type(value) is int:
            low, high = min(low, value), max(high, value)
        else:
            others.add(value)
    return Range(low, high, frozenset(others))


def joined(one: Range | None, other: Range | None) -> Range | None:
    if one is other or one is None or other is None:
        return one and other
    if one.low <= other.low and other.high <= one.high and other.others <= one.others:
        return one
    return Range(min(one.low, other.low), max(one.high, other.high), one.others | other.others)


def applied(operation: Operation, arguments: Sequence[Range]) -> Range | None:
    """Numbers go by the operation's meaning. Whatever else is few enough is tried value by value."""
    if prod(bool(each.numbers) + len(each.others) for each in arguments) > _MOST_COMBINATIONS:
        return None
    found: Range | None = Range()
    for parts in product(*map(_parts, arguments)):
        intervals = [part for part in parts if isinstance(part, Range)]
        is_numeric = len(intervals) == len(parts) and any(each.low < each.high for each in intervals)
        result = _by_meaning(operation.meaning, intervals) if is_numeric else None
        if (
            result is None
            and prod(min(each.numbers, 1 + _MOST_COMBINATIONS) for each in intervals) <= _MOST_COMBINATIONS
        ):
            each_value = (
                range(int(each.low), int(each.high) + 1) if isinstance(each, Range) else each for each in parts
            )
            result = range_of(operation.function(*values) for values in product(*each_value))
        if (found := joined(found, result)) is None:
            break
    return found


def _parts(whole: Range) -> list[Range | list[Value]]:
    numbers: list[Range | list[Value]] = [Range(whole.low, whole.high)] if whole.low <= whole.high else []
    return numbers + [[value] for value in whole.others]


def _by_meaning(meaning: str | None, arguments: list[Range]) -> Range | None:
    left, right = arguments[0], arguments[-1]
    match meaning:
        case "truth":
            return Range(others=frozenset(truth for truth in (True, False) if left.may_be(truth)))
        case str() if meaning in COMPARISONS:
            relations = {True: meaning, False: OPPOSITE[meaning]}
            return Range(
                others=frozenset(truth for truth, each in relations.items() if left.where(each, right).numbers)
            )
        case "+":
            return Range(add(left.low, right.low), add(left.high, right.high))
        case "-":
            return Range(add(left.low, -right.high), add(left.high, -right.low))
        case "*":
            corners = [_times(one, other) for one in left[:2] for other in right[:2]]
            return Range(min(corners), max(corners))
        case "min" | "max":
            pick = min if meaning == "min" else max
            return Range(pick(left.low, right.low), pick(left.high, right.high))
        case "%" if right.low > 0:
            most = add(right.high, -1)
            return Range(0 if left.low >= 0 else -most, most)
    return None


def _times(one: Bound, other: Bound) -> Bound:
    if isinstance(one, int) and isinstance(other, int) and max(one.bit_length(), other.bit_length()) < 500:
        return one * other
    return 0 if not one or not other else INFINITY if (one > 0) == (other > 0) else -INFINITY
