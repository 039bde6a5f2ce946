"""How the story tests and changes each number."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from storylint.program.blocks import Assign, Draw
from storylint.program.expressions import (
    COMPARISONS,
    AllOf,
    AnyOf,
    Apply,
    Const,
    Expression,
    If,
    Not,
    Unknown,
    Variable,
    operands,
    subexpressions,
    variables_in,
)
from storylint.program.values import Value
from storylint.prover.automaton import Edge, Havoc, Op, Site
from storylint.prover.flow import Flow
from storylint.prover.ranges import MIRRORED, OPPOSITE


@dataclass
class Gauge:
    cuts: list[int] = field(default_factory=list)
    """In order: each value of which some test says otherwise than of the value below."""
    values: list[int] = field(default_factory=list)
    """What it starts at or is set to."""
    most_gained: int = 0
    most_lost: int = 0
    is_read_exactly: bool = False
    """Something depends on more of it than between which cuts it lies."""
    is_kept: bool = False
    """A question may ask for its value."""
    is_computed: bool = False
    """It is assigned something else than a constant, or itself plus a constant."""
    ceiling: int | None = None
    """The highest cut below which it must stay for some choice to be offered."""
    has_floor: bool = False
    """Something needs it to be at least so high."""

    @cached_property
    def varies(self) -> bool:
        """Whether it can hold more than the constants that it is set to."""
        return bool(self.is_computed or self.most_gained or self.most_lost)

    @cached_property
    def is_one_way(self) -> bool:
        """Whether it is a counter that only ever rises from where it starts, or only falls."""
        return not self.is_computed and len(self.values) == 1 and bool(self.most_gained) != bool(self.most_lost)

    @cached_property
    def step(self) -> int:
        return max(self.most_gained, self.most_lost, 1)

    @cached_property
    def reserve(self) -> int:
        """How far past its last test it is still worth pushing."""
        return 4 * self.step


def shift_of(assign: Op) -> int | None:
    """How much the op adds to its variable, if that is all that it does."""
    return _shift(assign.value, assign.variable) if isinstance(assign, Assign) else None


def threshold_tests(expression: Expression, wanted: bool = True) -> Iterator[tuple[Variable, str, Value]]:
    """The comparisons with a constant that help the condition to come out as wanted. A bare variable is `!= 0`."""
    match expression:
        case Not(operand):
            yield from threshold_tests(operand, not wanted)
        case AllOf(parts) | AnyOf(parts):
            for part in parts:
                yield from threshold_tests(part, wanted)
        case _ if test := _threshold(expression):
            yield test[0], test[1] if wanted else OPPOSITE[test[1]], test[2]


def gauges_of(flow: Flow, live: Mapping[int, Sequence[Edge]] | None = None) -> list[Gauge]:
    """One for each slot. With `live`, only those nodes and edges count."""
    slots = flow.variables[: flow.slot_count]
    gauges = {each: Gauge(values=[each.initial] if type(each.initial) is int else []) for each in slots}
    reader, guards = _Reader(gauges), dict[tuple[Expression, bool], None]()
    for node in (flow.order if live is None else live) if gauges else ():
        for op in flow.nodes[node].ops:
            reader.op(op)
        for guard, _, choice, _ in flow.nodes[node].edges if live is None else live[node]:
            if guard is not None and flow.reads(guard) & (1 << flow.slot_count) - 1:
                guards[guard, choice is not None] = None
    for guard, is_offer in guards:
        reader.condition(guard)
        reader.wants(guard, is_offer)
    for gauge in gauges.values():
        gauge.cuts = sorted(set(gauge.cuts))
    return list(gauges.values())


def gauges_in(flow: Flow, condition: Expression) -> dict[int, Gauge]:
    """How one condition tests each slot that it reads."""
    gauges = {each: Gauge() for each in variables_in(condition) if flow.levels[each] < flow.slot_count}
    _Reader(gauges).condition(condition)
    return {flow.levels[variable]: gauge for variable, gauge in gauges.items()}


class _Reader:
    def __init__(self, gauges: dict[Variable, Gauge]) -> None:
        self._gauges = gauges

    def op(self, op: Op) -> None:
        match op:
            case Assign(variable, value) if variable in self._gauges:
                self._assigned(variable, value)
            case Draw(_, variable, low, high):
                self._gauges[variable].is_computed = True
                self._exact(low, high)
            case Havoc(writes, reads, None):
                self._exact(*reads)
                for gauge in filter(None, map(self._gauges.get, writes)):
                    gauge.is_computed = True
            case Site(_, keeps):
                for gauge in filter(None, map(self._gauges.get, keeps)):
                    gauge.is_kept = True

    def condition(self, expression: Expression) -> None:
        if isinstance(expression, Not | AllOf | AnyOf | If | Unknown):
            for operand in operands(expression):
                self.condition(operand)
        elif not (test := _threshold(expression)):
            self._exact(expression)
        elif gauge := self._gauges.get(test[0]):
            _, relation, value = test
            if type(value) is int:
                gauge.cuts += [value] * (relation not in ("<=", ">")) + [value + 1] * (relation not in (">=", "<"))
            else:
                gauge.is_read_exactly = True

    def wants(self, guard: Expression, is_offer: bool) -> None:
        for variable, relation, value in threshold_tests(guard):
            if (gauge := self._gauges.get(variable)) and type(value) is int:
                gauge.has_floor |= relation in (">=", ">", "==", "!=")
                if is_offer and relation in ("<=", "<", "=="):
                    gauge.ceiling = max(value + 1, value + 1 if gauge.ceiling is None else gauge.ceiling)

    def _assigned(self, variable: Variable, value: Expression) -> None:
        gauge = self._gauges[variable]
        if (shift := _shift(value, variable)) is not None:
            gauge.most_gained, gauge.most_lost = max(gauge.most_gained, shift), max(gauge.most_lost, -shift)
        elif isinstance(value, Const):
            gauge.values += [value.value] if type(value.value) is int else []
        elif isinstance(value, If):
            self.condition(value.test)
            self._assigned(variable, value.then)
            self._assigned(variable, value.otherwise)
        elif isinstance(value, Not | AllOf | AnyOf) or (isinstance(value, Apply) and _threshold(value)):
            gauge.is_computed = True
            self.condition(value)
        else:
            gauge.is_computed = True
            self._exact(value)
            for shift in filter(None, (_shift(part, variable) for part in subexpressions(value))):
                gauge.most_gained, gauge.most_lost = max(gauge.most_gained, shift), max(gauge.most_lost, -shift)

    def _exact(self, *expressions: Expression) -> None:
        for part in (part for expression in expressions for part in subexpressions(expression)):
            if isinstance(part, Variable) and part in self._gauges:
                self._gauges[part].is_read_exactly = True


def _shift(value: Expression, variable: Variable) -> int | None:
    match value:
        case Variable() if value is variable:
            return 0
        case Apply(operation, (left, Const(step))) if left is variable and type(step) is int:
            return step if operation.meaning == "+" else -step if operation.meaning == "-" else None
        case Apply(operation, (Const(step), right)) if right is variable and type(step) is int:
            return step if operation.meaning == "+" else None
    return None


def _threshold(expression: Expression) -> tuple[Variable, str, Value] | None:
    match expression:
        case Variable():
            return expression, "!=", 0
        case Apply(operation, (Variable() as variable,)) if operation.meaning == "truth":
            return variable, "!=", 0
        case Apply(operation, (Variable() as variable, Const(value))) if operation.meaning in COMPARISONS:
            return variable, operation.meaning, value
        case Apply(operation, (Const(value), Variable() as variable)) if operation.meaning in COMPARISONS:
            return variable, MIRRORED[operation.meaning], value
    return None
