"""Turns a count into a flag where the story only asks whether it is zero, as it does of most visit counts."""

from collections.abc import Iterator

from storylint.program.blocks import Assign, Block, Branch, Draw, Mark, Offer, tested_by
from storylint.program.expressions import AllOf, AnyOf, Apply, Const, Expression, If, Not, Variable, operands

_ONE = Const(1)
_ASKS_FOR_ZERO = {("==", 0), ("!=", 0), (">", 0), ("<=", 0), (">=", 1), ("<", 1)}


def cap_counts(blocks: list[Block]) -> set[Variable]:
    """Gives the variables that now stop at 1."""
    counts: set[Variable] = set()
    exact: set[Variable] = set()
    for block in blocks:
        for each in block.statements:
            if isinstance(each, Assign) and _is_increment(each):
                counts.add(each.variable)
            elif isinstance(each, Assign):
                exact.update(read_exactly(each.value, is_condition=False))
                if not (isinstance(each.value, Const) and _is_natural(each.value.value)):
                    exact.add(each.variable)
            elif isinstance(each, Offer):
                exact.update(read_exactly(each.guard))
            elif isinstance(each, Mark):
                exact.update(each.keeps)
        for tested in tested_by(block.exit):
            exact.update(read_exactly(tested, is_condition=isinstance(block.exit, Branch)))
        if isinstance(block.exit, Draw):
            exact.add(block.exit.variable)
    capped = {variable for variable in counts - exact if _is_natural(variable.initial)}
    for block in blocks:
        for position, each in enumerate(block.statements):
            if isinstance(each, Assign) and each.variable in capped and _is_increment(each):
                block.statements[position] = Assign(each.variable, _ONE, each.at)
    return capped


def read_exactly(expression: Expression, is_condition: bool = True) -> Iterator[Variable]:
    """The variables of which it asks more than whether they are zero."""
    match expression:
        case Variable() if not is_condition:
            yield expression
        case Apply(operation, (Variable(),)) if operation.meaning == "truth":
            return
        case Apply(operation, (Variable(), Const(value))) if (
            type(value) is int and (operation.meaning, value) in _ASKS_FOR_ZERO
        ):
            return
        case If(test, then, otherwise):
            yield from read_exactly(test)
            yield from read_exactly(then, is_condition)
            yield from read_exactly(otherwise, is_condition)
        case _:
            for operand in operands(expression):
                yield from read_exactly(operand, isinstance(expression, Not | AllOf | AnyOf))


def _is_increment(assign: Assign) -> bool:
    match assign.value:
        case Apply(operation, (variable, Const(step))) if operation.meaning == "+" and variable is assign.variable:
            return _is_natural(step) and step > 0
    return False


def _is_natural(value: object) -> bool:
    return type(value) is int and value >= 0
