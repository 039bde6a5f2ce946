"""Splits a set into one flag for each member, where the story only adds and removes members that it names."""

from collections import defaultdict
from itertools import compress

from storylint.program.blocks import Assign, Block, Call, Draw, Offer, Statement, Thread
from storylint.program.expressions import (
    FALSE,
    TRUE,
    AllOf,
    Apply,
    Const,
    Expression,
    Operation,
    Variable,
    operands,
    with_operands,
)
from storylint.program.passes.editing import rewrite_expressions
from storylint.program.values import Value

Members = dict[Value, Variable]
_FEW = 4
"""A set with no more members than this is simple enough as one value."""


def split_sets(blocks: list[Block]) -> dict[Variable, Members]:
    named: dict[Variable, set[Value]] = defaultdict(set)
    whole: set[Variable] = set()
    changed: set[Variable] = set()
    for block in blocks:
        for each in (*block.statements, block.exit):
            match each:
                case Assign(variable) if type(variable.initial) is frozenset and (change := _change(each)):
                    named[variable] |= variable.initial | change[1]
                    changed.update([variable] if change[0] != "=" else [])
                case Assign(variable) | Draw(variable=variable):
                    whole.add(variable)
                case Offer(captures=kept) | Call(saves=kept) | Thread(saves=kept):
                    whole.update(kept)
    split = {
        variable: {
            member: Variable(f"{variable.name} has {member!r}", member in variable.initial, hidden=True)
            for member in sorted(members, key=repr)
        }
        for variable, members in named.items()
        if variable in changed - whole and len(members) > _FEW
    }
    for block in blocks if split else ():
        block.statements = [part for each in block.statements for part in _split_statement(each, split)]
        rewrite_expressions(block, lambda expression: over_members(expression, split))
    return split


def over_members(expression: Expression, split: dict[Variable, Members]) -> Expression:
    match expression:
        case Apply(operation, (Variable() as variable, Const(frozenset() as wanted))) if (
            operation.meaning == "superset" and variable in split and wanted
        ):
            return AllOf(tuple(split[variable].get(member, FALSE) for member in sorted(wanted, key=repr)))
        case Variable() if expression in split:
            members = split[expression]
            gather = Operation(expression.name, lambda *held: frozenset(compress(members, held)))
            return Apply(gather, tuple(members.values()))
    return with_operands(expression, tuple([over_members(each, split) for each in operands(expression)]))


def _change(assign: Assign) -> tuple[str, frozenset[Value]] | None:
    match assign.value:
        case Const(frozenset() as members):
            return "=", members
        case Apply(operation, (variable, Const(frozenset() as members))) if variable is assign.variable:
            return (operation.meaning, members) if operation.meaning in ("union", "difference") else None
    return None


def _split_statement(statement: Statement, split: dict[Variable, Members]) -> list[Statement]:
    if not isinstance(statement, Assign) or statement.variable not in split or not (change := _change(statement)):
        return [statement]
    how, named = change
    return [
        Assign(flag, TRUE if member in named and how != "difference" else FALSE, statement.at)
        for member, flag in split[statement.variable].items()
        if how == "=" or member in named
    ]
