"""Builds the parts of a tree that both story formats spell out alike."""

from storylint.formats.twine.tree import (
    Assignment,
    Body,
    Constant,
    Evaluate,
    Expression,
    Loop,
    Operation,
    Variable,
    unknown,
)
from storylint.source.text import Span


def assign(
    target: Expression, value: Expression, at: Span, in_place: bool = False, is_whole: bool = False
) -> Assignment | None:
    """None where `target` is no variable, nor a part of one. `is_whole` is for a method that changes its array."""
    keys: tuple[Expression, ...] = ()
    while isinstance(target, Operation) and target.operands:
        if target.operator == "item":
            keys, target = (target.operands[1], *keys), target.operands[0]
        else:
            target, keys, value = target.operands[0], (), unknown(at, value)
    if not isinstance(target, Variable):
        return None
    return Assignment(target, keys, value, at, in_place and (is_whole or bool(keys)))


def for_each(items: Expression, key: Variable | None, value: Variable, body: Body, copies: bool = False) -> Body:
    """A loop over an array or map. With `copies`, the variable is given a copy of each member."""
    at = items.at
    array, index = Variable(f"_#items{at.start}", at), Variable(f"_#index{at.start}", at)

    def let(variable: Variable, expression: Expression) -> Evaluate:
        return Evaluate(Assignment(variable, (), expression, at))

    member = Operation("element", (array, index), at)
    current: Body = (let(value, Operation("copy", (member,), at) if copies else member),)
    if key:
        current += (let(key, Operation("item", (Operation("keys", (items,), at), index), at)),)
    more = Operation("<", (index, Operation("item", (array, Constant("length", at)), at)), at)
    step = let(index, Operation("+", (index, Constant(1.0, at)), at))
    start = let(array, Operation("values", (items,), at)), let(index, Constant(0.0, at))
    return (*start, Loop(more, current + body, (step,)))
