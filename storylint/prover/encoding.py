"""Values and expressions as decision diagrams.

A whole number stands for itself, and any other value gets a code far above all numbers. An expression is split into
cases, in each of which it is a constant, or a variable plus a constant. The cases hold only within a given box.
"""

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator
from enum import Enum, auto
from itertools import product
from math import prod
from typing import NamedTuple

from storylint.program.expressions import (
    COMPARISONS,
    AllOf,
    AnyOf,
    Apply,
    Const,
    Expression,
    If,
    Not,
    Operation,
    Unknown,
    Variable,
    Written,
)
from storylint.program.store import Layout, Store
from storylint.program.values import UNKNOWN, Value, tagged
from storylint.prover.boxes import Box, switch_case
from storylint.prover.budget import Meter
from storylint.prover.diagrams import EVERYTHING, NOTHING, Diagram, Diagrams
from storylint.prover.flow import Flow, levels_in
from storylint.prover.ranges import INFINITY, MIRRORED, Bound, Range, add

_LAST_NUMBER = 1 << 1900
_FIRST_CODE = 1 << 2000
_MOST_CASES = 600


class Known(NamedTuple):
    value: Value


class Linear(NamedTuple):
    """A variable that holds a number, plus a constant."""

    slot: int
    offset: int


class Vague(Enum):
    UNTRACKED = auto()
    """It has one value, but the diagrams cannot say which."""
    FREE = auto()
    """The unknown may make it whatever suits."""


Term = Known | Linear | Vague
Cases = list[tuple[Diagram, Term]]
_UNTRACKED: Cases = [(EVERYTHING, Vague.UNTRACKED)]


class Encoding:
    def __init__(self, flow: Flow, layout: Layout, meter: Meter) -> None:
        self.sets = Diagrams(meter)
        self._flow = flow
        self._layout = layout
        self._meter = meter
        self._slots = flow.slot_count
        self._sorted: dict[frozenset[Value], list[Value]] = {}
        self._codes: dict[Hashable, int] = {}
        self._in_boxes: dict[Hashable, Diagram] = {}
        """Most boxes are alike in the few variables that one set or test depends on."""

    def code(self, value: Value) -> int:
        return value if type(value) is int else self._codes.setdefault(tagged(value), _FIRST_CODE + len(self._codes))

    def holds(self, diagram: Diagram, store: Store) -> bool:
        """Where a variable is unknown, whether it may."""
        while diagram.branches:
            if (level := diagram.level) < self._slots:
                if (value := store.slots[level]) is UNKNOWN:
                    return self._may_hold(diagram, store)
                diagram = diagram.branches[bisect_right(diagram.cuts, self.code(value))]
            elif store.vague >> level - self._slots & 1:
                return self._may_hold(diagram, store)
            else:
                diagram = diagram.branches[store.bits >> level - self._slots & 1]
        return diagram is EVERYTHING

    def _may_hold(self, diagram: Diagram, store: Store) -> bool:
        slots = sum(1 << slot for slot, value in enumerate(store.slots) if value is UNKNOWN)
        return self.holds(self.sets.quantified(diagram, slots | store.vague << self._slots, for_all=False), store)

    def simplest_in(self, diagram: Diagram, box: Box, except_slots: int = 0) -> Diagram:
        """A set that agrees with this one inside the box, and makes no distinction outside it."""
        key = diagram, except_slots, self._part(box, diagram.support)
        if (found := self._in_boxes.get(key)) is None:
            found = self._in_boxes[key] = self._simplest_in(diagram, box, except_slots)
        return found

    def _part(self, box: Box, levels: int) -> Hashable:
        """What the box says of these variables."""
        flags = levels >> self._slots
        slots = levels_in(levels ^ flags << self._slots)
        return box.maybe_on & flags, box.maybe_off & flags, *map(box.ranges.__getitem__, slots)

    def _simplest_in(self, diagram: Diagram, box: Box, except_slots: int) -> Diagram:
        sets = self.sets
        if flags := diagram.support >> self._slots & ~(box.maybe_on & box.maybe_off):
            diagram = sets.with_flags(diagram, flags << self._slots, (flags & box.maybe_on) << self._slots)
        for slot in levels_in(diagram.support & (1 << self._slots) - 1 & ~except_slots):
            if (values := box.ranges[slot]) is None or values.is_empty:
                continue
            self._meter.spend()
            parts = []
            if values.numbers:
                parts.append(sets.trimmed(diagram, slot, values.low, min(values.high, _LAST_NUMBER)))
            if others := self._in_order(values):
                parts.append(sets.trimmed(diagram, slot, self.code(others[0]), self.code(others[-1])))
            diagram = parts[0]
            if parts[-1] is not diagram:
                numbers = self._numbers(slot)
                diagram = sets.either(sets.both(numbers, diagram), sets.both(sets.complement(numbers), parts[-1]))
        return diagram

    def truth(self, condition: Expression, box: Box, wanted: bool = True, surely: bool = False) -> Diagram:
        """The states in which the condition may come out as wanted, or surely can."""
        if isinstance(condition, Not):
            return self.truth(condition.operand, box, not wanted, surely)
        if isinstance(condition, AllOf | AnyOf):
            parts = [self.truth(part, box, wanted, surely) for part in condition.parts]
            return self.sets.common(parts) if wanted is isinstance(condition, AllOf) else self.sets.union(parts)
        if (case := switch_case(condition)) and (slot := self._flow.levels[case[0]]) < self._slots and box.ranges[slot]:
            equal = self.sets.within(slot, self.code(case[1]), self.code(case[1]))
            return equal if wanted else self.sets.complement(equal)
        key = condition, wanted, surely, self._part(box, self._flow.reads(condition))
        if (found := self._in_boxes.get(key)) is None:
            found = self._in_boxes[key] = self._truth_of(self.cases(condition, box), wanted, surely)
        return found

    def _truth_of(self, cases: Cases, wanted: bool, surely: bool) -> Diagram:
        found = []
        for states, term in cases:
            if isinstance(term, Linear):
                found.append(self.sets.both(states, self._compared(term, "!=" if wanted else "==", 0)))
            elif bool(term.value) is wanted if isinstance(term, Known) else term is Vague.FREE or not surely:
                found.append(states)
        return self.sets.union(found)

    def cases(self, expression: Expression, box: Box) -> Cases:
        match expression:
            case Const(value):
                return [(EVERYTHING, Vague.UNTRACKED if value is UNKNOWN else Known(value))]
            case Variable():
                return self._variable(expression, box)
            case Apply(operation, arguments):
                return self._applied(operation, [self.cases(each, box) for each in arguments], box)
            case Not() | AllOf() | AnyOf():
                return self._decided(expression, box, [(EVERYTHING, Known(True))], [(EVERYTHING, Known(False))])
            case If(test, then, otherwise):
                return self._decided(test, box, self.cases(then, box), self.cases(otherwise, box))
            case Unknown() if expression.doubt.kind in self._layout.feared:
                return [(EVERYTHING, Vague.FREE)]
            case Unknown():
                return self.cases(self._layout.assumed(expression), box)
            case Written(inner):
                return self.cases(inner, box)

    def _variable(self, variable: Variable, box: Box) -> Cases:
        level, within = self._flow.levels[variable], self.sets.within
        if flag := self._layout.flags.get(variable):
            if not box.maybe_on & box.maybe_off & flag.mask:
                return [(EVERYTHING, Known(flag.on if box.maybe_on & flag.mask else flag.off))]
            return [(within(level, 1, INFINITY), Known(flag.on)), (within(level, -INFINITY, 0), Known(flag.off))]
        if (values := box.ranges[level]) is None:
            return _UNTRACKED
        found: Cases = [
            (within(level, self.code(each), self.code(each)), Known(each)) for each in self._in_order(values)
        ]
        if values.numbers:
            found.append((self._numbers(level), Known(values.low) if values.numbers == 1 else Linear(level, 0)))
        return [(EVERYTHING, found[0][1])] if len(found) == 1 else found

    def _decided(self, test: Expression, box: Box, then: Cases, otherwise: Cases) -> Cases:
        sets = self.sets
        true, false = self.truth(test, box), self.truth(test, box, wanted=False)
        sides = (sets.both(true, sets.complement(false)), then), (sets.both(false, sets.complement(true)), otherwise)
        found = [(sets.both(side, states), term) for side, cases in sides for states, term in cases]
        return self._merged([*found, (sets.both(true, false), Vague.UNTRACKED)])

    def _applied(self, operation: Operation, arguments: list[Cases], box: Box) -> Cases:
        if prod(map(len, arguments)) > _MOST_CASES:
            return _UNTRACKED
        found: Cases = []
        for combination in product(*arguments):
            if (common := self.sets.common(states for states, _ in combination)) is not NOTHING:
                terms = [term for _, term in combination]
                results = self._results(operation, terms, box, _MOST_CASES // prod(map(len, arguments)))
                found += [(self.sets.both(common, states), term) for states, term in results]
        return self._merged(found)

    def _results(
        self, operation: Operation, terms: list[Term], box: Box, room: Bound
    ) -> Iterator[tuple[Diagram, Term]]:
        self._meter.spend()
        if vague := [term for term in terms if isinstance(term, Vague)]:
            yield EVERYTHING, Vague.UNTRACKED if Vague.UNTRACKED in vague else Vague.FREE
            return
        linear = [(self._range(term, box).numbers, at) for at, term in enumerate(terms) if isinstance(term, Linear)]
        if not linear:
            value = operation.function(*(term.value for term in terms if isinstance(term, Known)))
            yield EVERYTHING, Vague.UNTRACKED if value is UNKNOWN else Known(value)
        elif len(linear) == 1 and (cases := self._by_meaning(operation, terms, linear[0][1])):
            yield from cases
        elif (fewest := min(linear))[0] > room:
            yield EVERYTHING, Vague.UNTRACKED
        else:
            count, at = fewest
            term = terms[at]
            assert isinstance(term, Linear)
            values = self._range(term, box)
            for value in range(int(values.low), int(values.high) + 1):
                known = [*terms[:at], Known(value + term.offset), *terms[at + 1 :]]
                for states, result in self._results(operation, known, box, room // count):
                    yield self.sets.both(self.sets.within(term.slot, value, value), states), result

    def _by_meaning(self, operation: Operation, terms: list[Term], at: int) -> Cases | None:
        """For one linear term, with a number or alone."""
        meaning, term, other = operation.meaning, terms[at], Known(0) if len(terms) == 1 else terms[at - 1]
        if not isinstance(term, Linear) or not isinstance(other, Known) or type(number := other.value) is not int:
            return None
        if meaning == "+" or (meaning == "-" and at == 0):
            return [(EVERYTHING, Linear(term.slot, term.offset + (number if meaning == "+" else -number)))]
        if meaning in ("min", "max"):
            kept = self._compared(term, "<=" if meaning == "min" else ">=", number)
            return [(kept, term), (self.sets.complement(kept), other)]
        if meaning == "truth" or meaning in COMPARISONS:
            true = self._compared(term, "!=" if meaning == "truth" else MIRRORED[meaning] if at else meaning, number)
            return [(true, Known(True)), (self.sets.complement(true), Known(False))]
        return None

    def _compared(self, term: Linear, relation: str, number: int) -> Diagram:
        if relation == "!=":
            return self.sets.complement(self._compared(term, "==", number))
        passing = Range(-INFINITY, INFINITY).where(relation, Range(number, number))
        return self.sets.within(term.slot, add(passing.low, -term.offset), add(passing.high, -term.offset))

    def _merged(self, cases: Iterable[tuple[Diagram, Term]]) -> Cases:
        found: dict[Hashable, tuple[list[Diagram], Term]] = {}
        for states, term in cases:
            if states is not NOTHING:
                key = (Known, tagged(term.value)) if isinstance(term, Known) else term
                found.setdefault(key, ([], term))[0].append(states)
        return [(self.sets.union(parts), term) for parts, term in found.values()]

    def _numbers(self, slot: int) -> Diagram:
        return self.sets.within(slot, -INFINITY, _LAST_NUMBER)

    def _in_order(self, values: Range) -> list[Value]:
        """Codes are given out as values are met, and a set of texts has another order in every process."""
        if (found := self._sorted.get(values.others)) is None:
            for value in sorted((each for each in values.others if tagged(each) not in self._codes), key=_spelling):
                self.code(value)
            found = self._sorted[values.others] = sorted(values.others, key=self.code)
        return found

    @staticmethod
    def _range(term: Linear, box: Box) -> Range:
        values = box.ranges[term.slot]
        assert values
        return values


def _spelling(value: Value) -> str:
    return repr(sorted(map(repr, value)) if isinstance(value, frozenset) else value)
