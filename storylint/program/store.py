"""Where each variable is kept, and expressions compiled to read them there."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from typing import NamedTuple

from storylint.program.blocks import Assign, Block, Call, Draw, Mark, Offer, Thread, expressions_in
from storylint.program.expressions import (
    ANYTHING,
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
from storylint.program.values import UNKNOWN, Value, tagged


class Store:
    """The values of all variables."""

    __slots__ = ("bits", "slots", "vague")

    def __init__(self, bits: int, slots: list[Value], vague: int = 0) -> None:
        self.bits = bits
        self.slots = slots
        self.vague = vague
        """The flags whose value is unknown."""


class Flag(NamedTuple):
    """A variable that only ever has two values is one bit, since a long story has thousands of them."""

    mask: int
    off: Value
    """The initial value."""
    on: Value


Evaluate = Callable[[Store], Value]


class Layout:
    def __init__(self, blocks: Sequence[Block], feared: Container[str] = ()) -> None:
        """`feared` are the kinds of doubt for which no usual value is assumed."""
        self.feared = feared
        self.flags: dict[Variable, Flag] = {}
        self.slots: dict[Variable, int] = {}
        self._compiled: dict[Expression, Evaluate] = {}
        for variable, values in _constant_values(blocks).items():
            others = values and [value for key, value in values.items() if key != tagged(variable.initial)]
            if others and len(others) == 1 and others[0] is not UNKNOWN and variable.initial is not UNKNOWN:
                self.flags[variable] = Flag(1 << len(self.flags), variable.initial, others[0])
            else:
                self.slots[variable] = len(self.slots)

    def reserve(self, variables: Iterable[Variable]) -> None:
        """Adds slots for variables that the program does not have. It must come before any play."""
        for variable in variables:
            self.slots[variable] = len(self.slots)

    def initial(self) -> Store:
        return Store(0, [variable.initial for variable in self.slots])

    def assumed(self, unknown: Unknown) -> Expression:
        return ANYTHING if unknown.usual is None or unknown.doubt.kind in self.feared else unknown.usual

    def evaluator(self, expression: Expression) -> Evaluate:
        if (found := self._compiled.get(expression)) is None:
            found = self._compiled[expression] = self._compile(expression)
        return found

    def sets_flag(self, assign: Assign) -> bool:
        """Whether it turns a flag on, and not off."""
        flag = self.flags.get(assign.variable)
        return flag is not None and isinstance(assign.value, Const) and tagged(assign.value.value) == tagged(flag.on)

    def assigner(self, assign: Assign) -> Callable[[Store], None]:
        if flag := self.flags.get(assign.variable):
            kept, on = ~flag.mask, flag.mask if self.sets_flag(assign) else 0

            def assign_flag(store: Store) -> None:
                store.bits = store.bits & kept | on
                if store.vague:
                    store.vague &= kept

            return assign_flag
        slot, evaluate = self.slots[assign.variable], self.evaluator(assign.value)

        def assign_slot(store: Store) -> None:
            store.slots[slot] = evaluate(store)

        return assign_slot

    def forget(self, store: Store, variables: Iterable[Variable]) -> None:
        for variable in variables:
            if flag := self.flags.get(variable):
                store.vague |= flag.mask
            else:
                store.slots[self.slots[variable]] = UNKNOWN

    def _flag_test(self, test: Expression) -> tuple[int, bool] | None:
        """The mask of a flag that is tested, and whether it must be on."""
        variable = test.operand if isinstance(test, Not) else test
        flag = self.flags.get(variable) if isinstance(variable, Variable) else None
        return (flag.mask, bool(flag.on) is (test is variable)) if flag and bool(flag.on) != bool(flag.off) else None

    def _compile(self, expression: Expression) -> Evaluate:
        match expression:
            case Variable() if expression in self.flags:
                return _flag_reader(*self.flags[expression])
            case Not(Variable() as variable) if variable in self.flags:
                mask, off, on = self.flags[variable]
                return _flag_reader(mask, not off, not on)
            case Variable() if expression in self.slots:
                slot = self.slots[expression]
                return lambda store: store.slots[slot]
            case Const(constant) | Variable(initial=constant):
                return lambda store: constant
            case Apply(operation, (Variable() as variable, Const(constant))) if (
                variable in self.slots and constant is not UNKNOWN
            ):
                slot, function = self.slots[variable], operation.function
                return lambda store: UNKNOWN if (left := store.slots[slot]) is UNKNOWN else function(left, constant)
            case Apply(operation, arguments):
                return _applier(operation.function, [self.evaluator(each) for each in arguments])
            case Not(operand):
                evaluate = self.evaluator(operand)
                return lambda store: UNKNOWN if (value := evaluate(store)) is UNKNOWN else not value
            case AllOf(parts) if all(tests := [self._flag_test(each) for each in parts]):
                return _all_flags([*filter(None, tests)], _junction([*map(self.evaluator, parts)], decisive=False))
            case AllOf(parts) | AnyOf(parts):
                return _junction([self.evaluator(each) for each in parts], decisive=isinstance(expression, AnyOf))
            case If(test, then, otherwise):
                return _conditional(self.evaluator(test), self.evaluator(then), self.evaluator(otherwise))
            case Written(inner):
                return self.evaluator(inner)
            case Unknown():
                return self.evaluator(self.assumed(expression))


def _constant_values(blocks: Sequence[Block]) -> dict[Variable, dict[Hashable, Value] | None]:
    """For each variable, the constants that it is assigned; None if it is assigned anything else.

    They come in the order of assignment. That keeps together the flags that are set together, such as an item and
    the note that it was taken: a decision diagram doubles with each such pair that is kept apart.
    """
    found: dict[Variable, dict[Hashable, Value] | None] = defaultdict(dict)
    for block in blocks:
        for each in (*block.statements, block.exit):
            match each:
                case Assign(variable, Const(value)):
                    if (values := found[variable]) is not None:
                        values[tagged(value)] = value
                case Assign(variable) | Draw(variable=variable):
                    found[variable] = None
                case Offer(captures=kept) | Call(saves=kept) | Thread(saves=kept):
                    found.update(dict.fromkeys(kept))
                case Mark(keeps=kept):
                    for variable in kept:
                        found.setdefault(variable, {})
    read = (variable for block in blocks for each in expressions_in(block) for variable in variables_in(each))
    return found | {variable: None for variable in read if variable not in found}


def _flag_reader(mask: int, off: Value, on: Value) -> Evaluate:
    return lambda store: UNKNOWN if store.vague & mask else on if store.bits & mask else off


def _all_flags(tests: list[tuple[int, bool]], in_general: Evaluate) -> Evaluate:
    on, off = (sum({mask for mask, is_on in tests if is_on is wanted}) for wanted in (True, False))
    return lambda store: in_general(store) if store.vague else store.bits & on == on and not store.bits & off


def _applier(function: Callable[..., Value], arguments: list[Evaluate]) -> Evaluate:
    def apply(store: Store) -> Value:
        values = []
        for argument in arguments:
            if (value := argument(store)) is UNKNOWN:
                return UNKNOWN
            values.append(value)
        return function(*values)

    return apply


def _junction(parts: list[Evaluate], decisive: bool) -> Evaluate:
    def combine(store: Store) -> Value:
        result: Value = not decisive
        for part in parts:
            if (value := part(store)) is UNKNOWN:
                result = UNKNOWN
            elif bool(value) is decisive:
                return decisive
        return result

    return combine


def _conditional(test: Evaluate, then: Evaluate, otherwise: Evaluate) -> Evaluate:
    return lambda store: UNKNOWN if (value := test(store)) is UNKNOWN else then(store) if value else otherwise(store)
