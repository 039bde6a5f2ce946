"""Expressions. They are pure: whatever assigns, calls or draws is a statement or an exit."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from storylint.program.values import UNKNOWN, Value
from storylint.source.text import Span

Meaning = Literal[
    "+", "-", "*", "%", "min", "max", "<", "<=", ">", ">=", "==", "!=", "truth", "union", "difference", "superset"
]
DoubtKind = Literal["external", "not understood"]
DOUBTS: tuple[DoubtKind, ...] = ("external", "not understood")
COMPARISONS = frozenset({"<", "<=", ">", ">=", "==", "!="})


@dataclass(frozen=True, eq=False, slots=True)
class Variable:
    """All variables are global. `Call.saves` and `Offer.captures` make one local."""

    name: str
    initial: Value = None
    at: Span | None = None
    hidden: bool = False
    """The lowering made it up, so the author does not know it by this name."""


@dataclass(frozen=True, eq=False, slots=True)
class Const:
    value: Value


@dataclass(frozen=True, eq=False, slots=True)
class Operation:
    """One of a format's own operators or built-in functions."""

    name: str
    function: Callable[..., Value]
    """It is never given UNKNOWN and never raises. It returns UNKNOWN where it cannot tell, or the result grows vast.
    A runtime error is spelt out by the lowering, as a branch to `Fail`."""
    meaning: Meaning | None = None
    """What it does when all its arguments are `int`, or for the last three `frozenset`, which lets the prover reason
    about values that it has not seen. `truth` takes one argument and is `!= 0`; the others take two."""
    is_total: bool = False
    """It is an order that fails only where its opposite holds, as is not so for JavaScript's NaN."""


@dataclass(frozen=True, eq=False, slots=True)
class Apply:
    operation: Operation
    arguments: tuple[Expression, ...]


@dataclass(frozen=True, eq=False, slots=True)
class Not:
    operand: Expression


@dataclass(frozen=True, eq=False, slots=True)
class AllOf:
    """A bool. One false part decides it, even if another is unknown."""

    parts: tuple[Expression, ...]


@dataclass(frozen=True, eq=False, slots=True)
class AnyOf:
    parts: tuple[Expression, ...]


@dataclass(frozen=True, eq=False, slots=True)
class If:
    test: Expression
    then: Expression
    otherwise: Expression


@dataclass(frozen=True, eq=False, slots=True)
class Doubt:
    """Something beyond the story's own logic that may steer play."""

    kind: DoubtKind
    """A host game may step in; or the story holds code that storylint cannot follow."""
    at: Span | None = None
    what: str = ""


@dataclass(frozen=True, eq=False, slots=True)
class Unknown:
    """Any value. Nothing is called impossible that some value would allow."""

    doubt: Doubt
    usual: Expression | None = None
    """A value that it really can have, such as that of a variable which the host leaves alone. A witness may rest on
    this one. Without it, a witness must hold whatever the value is."""


@dataclass(frozen=True, eq=False, slots=True)
class Written:
    """An expression with the place where its author wrote it, so that a reason can quote it."""

    expression: Expression
    at: Span
    note: object = None
    """Whatever else the format needs to put it into words."""


Expression = Variable | Const | Apply | Not | AllOf | AnyOf | If | Unknown | Written

TRUE, FALSE, ANYTHING = Const(True), Const(False), Const(UNKNOWN)

_PLAIN: dict[Meaning, Callable[..., Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "min": min,
    "max": max,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "union": operator.or_,
    "difference": operator.sub,
    "superset": operator.ge,
}
PLAIN = {meaning: Operation(meaning, function, meaning) for meaning, function in _PLAIN.items()}
"""Python's own operators, for variables whose type the lowering knows."""


def plain(left: Expression, meaning: Meaning, right: Expression) -> Apply:
    return Apply(PLAIN[meaning], (left, right))


def all_of(parts: Iterable[Expression]) -> Expression:
    """For use as a condition: a single part is returned as it is, and may be no bool."""
    kept = tuple(part for part in parts if part is not TRUE)
    return TRUE if not kept else kept[0] if len(kept) == 1 else AllOf(kept)


def any_of(parts: Iterable[Expression]) -> Expression:
    """For use as a condition, like `all_of`."""
    kept = tuple(part for part in parts if part is not FALSE)
    return FALSE if not kept else kept[0] if len(kept) == 1 else AnyOf(kept)


def operands(expression: Expression) -> tuple[Expression, ...]:
    match expression:
        case Variable() | Const():
            return ()
        case Apply():
            return expression.arguments
        case Not():
            return (expression.operand,)
        case AllOf() | AnyOf():
            return expression.parts
        case If():
            return expression.test, expression.then, expression.otherwise
        case Written():
            return (expression.expression,)
        case Unknown():
            return () if expression.usual is None else (expression.usual,)


def with_operands(expression: Expression, new: tuple[Expression, ...]) -> Expression:
    if new == operands(expression):
        return expression
    match expression:
        case Apply():
            return Apply(expression.operation, new)
        case AllOf() | AnyOf():
            return type(expression)(new)
        case Not():
            return Not(*new)
        case If():
            return If(*new)
        case Written():
            return replace(expression, expression=new[0])
        case _:
            assert isinstance(expression, Unknown)
            return replace(expression, usual=new[0])


def subexpressions(expression: Expression) -> Iterator[Expression]:
    """The expression and all that it is made of, from left to right."""
    pending = [expression]
    while pending:
        yield (current := pending.pop())
        pending += operands(current)[::-1]


def variables_in(expression: Expression) -> list[Variable]:
    return [each for each in subexpressions(expression) if type(each) is Variable]


def rewritten(expression: Expression, rewrite: Callable[[Expression], Expression]) -> Expression:
    """Rewrites from the leaves up."""
    if parts := operands(expression):
        expression = with_operands(expression, tuple([rewritten(part, rewrite) for part in parts]))
    return rewrite(expression)
