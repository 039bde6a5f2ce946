"""Conditions, taken apart into the pieces that their author wrote."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from storylint.program.expressions import (
    COMPARISONS,
    AllOf,
    AnyOf,
    Apply,
    Const,
    Expression,
    Not,
    Variable,
    Written,
    rewritten,
    subexpressions,
    variables_in,
)
from storylint.program.store import Layout

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


class Bound(NamedTuple):
    """The least and the most that a variable may be. None is no limit."""

    variable: Variable
    low: int | None
    high: int | None


class Need(NamedTuple):
    """A condition, and whether it has to hold or to fail."""

    condition: Expression
    wanted: bool = True

    @property
    def written(self) -> Written | None:
        """None for a condition that the lowering made up."""
        return self.condition if isinstance(self.condition, Written) else None

    @property
    def expression(self) -> Expression:
        return self.condition if self.wanted else Not(self.condition)

    @property
    def variables(self) -> list[Variable]:
        return list(dict.fromkeys(variables_in(self.condition)))

    @property
    def core(self) -> Need:
        """The same need, without the negations and wrappers around it."""
        match self.condition:
            case Written(inner) | AllOf((inner,)) | AnyOf((inner,)):
                return Need(inner, self.wanted).core
            case Apply(operation, (inner,)) if operation.meaning == "truth":
                return Need(inner, self.wanted).core
            case Not(inner):
                return Need(inner, not self.wanted).core
        return self

    @property
    def bound(self) -> Bound | None:
        """If it compares a variable with a whole number."""
        test, wanted = self.core
        if not isinstance(test, Apply) or test.operation.meaning not in COMPARISONS:
            return None
        meaning: str = test.operation.meaning
        left, right = (_bare(each) for each in test.arguments)
        if isinstance(left, Const):
            left, right, meaning = right, left, _MIRRORED[meaning]
        if not (isinstance(left, Variable) and isinstance(right, Const) and type(right.value) is int):
            return None
        meaning, limit = meaning if wanted else _NEGATED[meaning], right.value
        low = {">": limit + 1, ">=": limit, "==": limit}.get(meaning)
        high = {"<": limit - 1, "<=": limit, "==": limit}.get(meaning)
        return None if meaning == "!=" else Bound(left, low, high)

    def split(self) -> Iterator[Need]:
        """The needs that must all be met for this one to be."""
        return self._parts(through_alternatives=False)

    def leaves(self) -> Iterator[Need]:
        """The smallest written pieces, each of which can help to meet it."""
        return self._parts(through_alternatives=True)

    def _parts(self, through_alternatives: bool) -> Iterator[Need]:
        test, wanted = self.core
        if isinstance(test, AllOf | AnyOf) and (through_alternatives or wanted == isinstance(test, AllOf)):
            parts = test.parts
        else:
            parts = ()
        if parts and (not self.written or any(map(_holds_written, parts))):
            for part in parts:
                yield from Need(part, wanted)._parts(through_alternatives)
        else:
            yield self._innermost_written() or self

    def _innermost_written(self) -> Need | None:
        match self.condition:
            case Written(inner):
                return Need(inner, self.wanted)._innermost_written() or self
            case AllOf((inner,)) | AnyOf((inner,)):
                return Need(inner, self.wanted)._innermost_written()
            case Apply(operation, (inner,)) if operation.meaning == "truth":
                return Need(inner, self.wanted)._innermost_written()
            case Not(inner):
                return Need(inner, not self.wanted)._innermost_written()
        return None


def helps_to_meet(need: Need, variable: Variable) -> Callable[[Expression | None], bool]:
    """Tells whether assigning a value to the variable can bring the need nearer to being met."""
    is_alone, bound, layout = need.variables == [variable], need.bound, Layout(())

    def helps(value: Expression | None) -> bool:
        match value and _bare(value):
            case Const() as constant if is_alone:
                test = rewritten(need.expression, lambda part: constant if part is variable else part)
                return bool(layout.evaluator(test)(layout.initial()))
            case Apply(operation, (left, Const(int(step)))) if bound and operation.meaning in ("+", "-"):
                is_rise = (step > 0) == (operation.meaning == "+")
                return _bare(left) is not variable or (bound.low if is_rise else bound.high) is not None
        return True

    return helps


def _bare(expression: Expression) -> Expression:
    return _bare(expression.expression) if isinstance(expression, Written) else expression


def _holds_written(expression: Expression) -> bool:
    return any(isinstance(each, Written) for each in subexpressions(expression))
