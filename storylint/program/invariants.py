"""Checks that a program is well formed. A lowering's tests run it."""

from collections.abc import Hashable, Iterator

from storylint.program.blocks import UNFINISHED, Assign, Block, Chance, Draw, Program, expressions_in, successors
from storylint.program.expressions import Apply, Const, Expression, Variable, operands

DEEPEST_EXPRESSION = 120
"""Passes recurse over expressions, so a lowering splits deeper ones or refuses them."""


def violations(program: Program) -> Iterator[str]:
    listed = set(program.blocks)
    if len(listed) < len(program.blocks):
        yield "a block is listed twice"
    if any(entry.block not in listed for entry in program.entries):
        yield "the block of an entry is not listed"
    if any(entry.name is None for entry in program.entries[1:]):
        yield "only the first entry may be the story's own start"
    lucks = [block.exit.luck for block in program.blocks if isinstance(block.exit, Chance | Draw)]
    if len(set(lucks)) < len(lucks):
        yield "two exits share a luck"
    for number, block in enumerate(program.blocks):
        for violation in _in_block(block, listed):
            yield f"b{number}: {violation}"


def _in_block(block: Block, listed: set[Block]) -> Iterator[str]:
    if block.exit is UNFINISHED:
        yield "it has no exit"
    if not listed.issuperset(successors(block)):
        yield "it leads to a block that is not listed"
    if isinstance(block.exit, Chance) and not block.exit.targets:
        yield "its chance has no outcome"
    assigned = (each.variable for each in block.statements if isinstance(each, Assign))
    for expression in (*expressions_in(block), *assigned):
        yield from _in_expression(expression, 1)


def _in_expression(expression: Expression, depth: int) -> Iterator[str]:
    if depth > DEEPEST_EXPRESSION:
        yield "an expression is nested too deeply"
        return
    match expression:
        case Const(value) | Variable(initial=value) if not isinstance(value, Hashable):
            yield f"the value {value!r} is not hashable"
        case Apply(operation, arguments) if operation.meaning:
            if len(arguments) != (1 if operation.meaning == "truth" else 2):
                yield f"`{operation.name}` has {len(arguments)} arguments, which does not fit its meaning"
    for operand in operands(expression):
        yield from _in_expression(operand, depth + 1)
