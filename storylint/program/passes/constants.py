"""Constant folding. A variable that nothing assigns is a constant."""

from collections.abc import Container

from storylint.program.expressions import (
    ANYTHING,
    FALSE,
    TRUE,
    AllOf,
    AnyOf,
    Apply,
    Const,
    Expression,
    If,
    Not,
    Variable,
    Written,
    rewritten,
)
from storylint.program.values import UNKNOWN


def folded(expression: Expression, assigned: Container[Variable]) -> Expression:
    """It also sheds `Written`."""

    def fold(part: Expression) -> Expression:
        match part:
            case Variable() if part not in assigned:
                return Const(part.initial)
            case Written(inner):
                return inner
            case Apply(operation, arguments) if all(type(each) is Const for each in arguments):
                values = [each.value for each in arguments if isinstance(each, Const)]
                return ANYTHING if any(each is UNKNOWN for each in values) else Const(operation.function(*values))
            case Not(Const(value)) if value is not UNKNOWN:
                return FALSE if value else TRUE
            case If(Const(value), then, otherwise) if value is not UNKNOWN:
                return then if value else otherwise
            case AllOf() | AnyOf():
                return _folded_junction(part)
        return part

    return rewritten(expression, fold)


def known_truth(expression: Expression) -> bool | None:
    return bool(expression.value) if isinstance(expression, Const) and expression.value is not UNKNOWN else None


def _folded_junction(junction: AllOf | AnyOf) -> Expression:
    decisive = isinstance(junction, AnyOf)
    truths = [known_truth(part) for part in junction.parts]
    if decisive in truths:
        return TRUE if decisive else FALSE
    parts = tuple(part for part, truth in zip(junction.parts, truths, strict=True) if truth is None)
    if not parts:
        return FALSE if decisive else TRUE
    return junction if parts == junction.parts else type(junction)(parts)
