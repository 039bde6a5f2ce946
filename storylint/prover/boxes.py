"""Boxes: sets of states given by what each flag may be and by a range for each slot. None is the empty one."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from storylint.program.blocks import Assign, Draw
from storylint.program.expressions import (
    COMPARISONS,
    PLAIN,
    AllOf,
    AnyOf,
    Apply,
    Const,
    Expression,
    If,
    Not,
    Unknown,
    Variable,
    Written,
    variables_in,
)
from storylint.program.store import Layout
from storylint.program.values import tagged
from storylint.prover.automaton import Change, Havoc, Op
from storylint.prover.ranges import INFINITY, MIRRORED, OPPOSITE, Range, applied, joined, range_of

_ZERO = Range(0, 0)
_TRUTHS: dict[tuple[bool, ...], Range] = {
    truths: Range(others=frozenset(truths)) for truths in ((), (True,), (False,), (True, False))
}
_FEW = 64


class Box(NamedTuple):
    maybe_on: int
    maybe_off: int
    ranges: tuple[Range | None, ...]

    def flipped(self, off: int, on: int) -> Box:
        return Box(self.maybe_on & ~off | on, (self.maybe_off | off) & ~on, self.ranges)

    def ranged(self, slot: int, new: Range | None) -> Box:
        if new == self.ranges[slot]:
            return self
        return Box(self.maybe_on, self.maybe_off, (*self.ranges[:slot], new, *self.ranges[slot + 1 :]))


def differing(one: Box, other: Box) -> list[int]:
    """The slots, which are mostly few among many."""
    return [] if one.ranges is other.ranges else list(compress(count(), map(ne, one.ranges, other.ranges)))


def join(one: Box, other: Box) -> Box:
    ranges = one.ranges
    if slots := differing(one, other):
        merged = list(ranges)
        for slot in slots:
            merged[slot] = joined(ranges[slot], other.ranges[slot])
        ranges = tuple(merged)
    return Box(one.maybe_on | other.maybe_on, one.maybe_off | other.maybe_off, ranges)


def hull(boxes: Iterable[Box | None]) -> Box | None:
    found = None
    for box in filter(None, boxes):
        found = join(found, box) if found else box
    return found


def _changed(old: Range | None, change: Change) -> Range | None:
    new = joined(old, range_of(change.constants))
    if not new or not (change.rises or change.falls):
        return new
    return None if new.others else Range(-INFINITY if change.falls else new.low, INFINITY if change.rises else new.high)


def switch_case(test: Expression) -> tuple[Variable, str] | None:
    """A computed jump among hundreds of names is too common to be tried name by name."""
    match test:
        case Apply(operation, (Variable() as variable, Const(str(name)))) if operation is PLAIN["=="]:
            return variable, name
    return None


class Transfer:
    """Expressions and ops applied to a whole box at once. The result holds all that play could give, and more."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._applied = cache(applied)
        self._constant = cache(lambda constant: range_of([constant.value]))
        self._passing: dict[tuple[Expression, bool, Range | None], list[Range | None]] = {}
        """For a test of one slot against a constant: the part of a range that passes, if any does."""
        self._flags, self._slots = layout.flags, layout.slots

    def initial(self) -> Box:
        every_flag = (1 << len(self._flags)) - 1
        return Box(0, every_flag, tuple(range_of([variable.initial]) for variable in self._slots))

    def after(self, box: Box, op: Op) -> Box:
        if isinstance(op, Assign):
            if not (flag := self._flags.get(op.variable)):
                return box.ranged(self._slots[op.variable], self.value(box, op.value))
            return box.flipped(0, flag.mask) if self._layout.sets_flag(op) else box.flipped(flag.mask, 0)
        if isinstance(op, Draw):
            low, high = self.value(box, op.low), self.value(box, op.high)
            is_sound = low and high and not low.others and not high.others and low.high <= high.low
            return box.ranged(
                self._slots[op.variable], Range(low.low, high.high) if is_sound and low and high else None
            )
        return self._after_havoc(box, op) if isinstance(op, Havoc) else box

    def _after_havoc(self, box: Box, havoc: Havoc) -> Box:
        maybe_on, maybe_off, ranges = box.maybe_on, box.maybe_off, list(box.ranges)
        for variable in havoc.writes:
            change = havoc.changes.get(variable) if havoc.changes else None
            if flag := self._flags.get(variable):
                values = [tagged(each) for each in (change.constants if change else (flag.on, flag.off))]
                maybe_on |= flag.mask if tagged(flag.on) in values else 0
                maybe_off |= flag.mask if tagged(flag.off) in values else 0
            else:
                slot = self._slots[variable]
                ranges[slot] = _changed(ranges[slot], change) if change else None
        return Box(maybe_on, maybe_off, tuple(ranges))

    def value(self, box: Box, expression: Expression) -> Range | None:
        match expression:
            case Variable():
                if not (flag := self._flags.get(expression)):
                    return box.ranges[self._slots[expression]]
                ways = (flag.on, box.maybe_on), (flag.off, box.maybe_off)
                return range_of(value for value, mask in ways if mask & flag.mask)
            case Const():
                return self._constant(expression)
            case Apply():
                ranges = tuple([self.value(box, each) for each in expression.arguments])
                return None if None in ranges else self._applied(expression.operation, ranges)
            case Not() | AllOf() | AnyOf():
                truths = tuple(truth for truth in (True, False) if self.where(box, expression, truth))
                return None if len(truths) > 1 and self._is_vague(box, expression) else _TRUTHS[truths]
            case If(test, then, otherwise):
                found: Range | None = Range()
                for truth, part in ((True, then), (False, otherwise)):
                    if narrowed := self.where(box, test, truth):
                        found = joined(found, self.value(narrowed, part))
                return None if self.value(box, test) is None else found
            case Unknown():
                return self.value(box, self._layout.assumed(expression))
            case Written(inner):
                return self.value(box, inner)

    def where(self, box: Box, condition: Expression, wanted: bool = True) -> Box | None:
        """The part of the box in which the condition may come out as wanted."""
        if type(condition) is Not:
            return self.where(box, condition.operand, not wanted)
        if isinstance(condition, AllOf | AnyOf):
            if wanted is not isinstance(condition, AllOf):
                found: Box | None = None
                for part in condition.parts:
                    if (found := hull([found, self.where(box, part, wanted)])) == box:
                        break
                return found
            for part in condition.parts:
                if not (narrowed := self.where(box, part, wanted)):
                    return None
                box = narrowed
            return box
        if type(condition) is Variable and (flag := self._flags.get(condition)):
            on = box.maybe_on & flag.mask and bool(flag.on) is wanted
            off = box.maybe_off & flag.mask and bool(flag.off) is wanted
            return (
                box if on and off else box.flipped(0, flag.mask) if on else box.flipped(flag.mask, 0) if off else None
            )
        if isinstance(condition, Unknown):
            return self.where(box, self._layout.assumed(condition), wanted)
        if (case := switch_case(condition)) and case[0] in self._slots:
            if not (old := box.ranges[slot := self._slots[case[0]]]):
                return box
            new = Range(others=old.others & {case[1]}) if wanted else old._replace(others=old.others - {case[1]})
            return None if new.is_empty else box.ranged(slot, new)
        match condition:
            case Apply(_, (Variable() as variable, Const())) if variable in self._slots:
                slot = self._slots[variable]
                if (key := (condition, wanted, box.ranges[slot])) not in self._passing:
                    passing = self._where_tested(box, condition, wanted)
                    self._passing[key] = [passing.ranges[slot]] if passing else []
                return next((box.ranged(slot, each) for each in self._passing[key]), None)
        return self._where_tested(box, condition, wanted)

    def _where_tested(self, box: Box, condition: Expression, wanted: bool) -> Box | None:
        if (value := self.value(box, condition)) and not value.may_be(wanted):
            return None
        return self._narrowed(box, condition, wanted) if value is None or value.may_be(not wanted) else box

    def _narrowed(self, box: Box, test: Expression, wanted: bool) -> Box | None:
        def passes(case: Box) -> bool:
            return (value := self.value(case, test)) is None or value.may_be(wanted)

        variables = list(dict.fromkeys(variables_in(test)))
        for variable in variables if len(variables) <= 2 else ():
            if flag := self._flags.get(variable):
                cases = [box.flipped(0, flag.mask)] * bool(box.maybe_on & flag.mask)
                cases += [box.flipped(flag.mask, 0)] * bool(box.maybe_off & flag.mask)
                if not (passing := hull(case for case in cases if passes(case))):
                    return None
                box = passing
            elif old := box.ranges[slot := self._slots[variable]]:
                others = old.others
                if 0 < len(others) <= _FEW:
                    others = frozenset(each for each in others if passes(box.ranged(slot, range_of([each]))))
                new = self._compared(box, variable, test, wanted, Range(old.low, old.high))
                if others and new.numbers and not passes(box.ranged(slot, new)):
                    new = Range()
                if not others and not new.numbers:
                    return None
                box = box.ranged(slot, Range(new.low, new.high, others))
        return box

    def _compared(self, box: Box, variable: Variable, test: Expression, wanted: bool, numbers: Range) -> Range:
        """Those of the variable's numbers that pass, if the test compares it with numbers."""
        other: Range | None = None
        match test:
            case Variable():
                relation, other = "!=", _ZERO
            case Apply(operation, (left,)) if operation.meaning == "truth" and left is variable:
                relation, other = "!=", _ZERO
            case Apply(operation, (left, right)) if operation.meaning in COMPARISONS and variable in (left, right):
                relation = operation.meaning if left is variable else MIRRORED[operation.meaning]
                other = self.value(box, right if left is variable else left)
        if other is None or other.others or not numbers.numbers:
            return numbers
        return numbers.where(relation if wanted else OPPOSITE[relation], other)

    def _is_vague(self, box: Box, condition: Expression) -> bool:
        """Whether its value may be UNKNOWN, which no range holds."""
        if isinstance(condition, Not):
            return self._is_vague(box, condition.operand)
        if isinstance(condition, AllOf | AnyOf):
            return any(self._is_vague(box, part) for part in condition.parts)
        return self.value(box, condition) is None
