"""Prints a program for people who work on a lowering."""

from collections.abc import Callable

from storylint.program import blocks
from storylint.program.blocks import Block, Exit, Program, Statement
from storylint.program.expressions import AllOf, AnyOf, Apply, Const, Expression, If, Not, Unknown, Variable, Written

_Label = Callable[[Block | None], str]


def format_program(program: Program) -> str:
    numbers = {block: number for number, block in enumerate(program.blocks)}

    def label(block: Block | None) -> str:
        return f"b{numbers[block]}" if block else "-"

    lines = [f"entry {entry.name or '(start)'} {label(entry.block)}" for entry in program.entries]
    for block in program.blocks:
        lines.append(f"{label(block)}:")
        lines += [f"  {_statement(statement, label)}" for statement in block.statements]
        lines.append(f"  {_exit(block.exit, label)}")
    return "\n".join(lines)


def format_expression(expression: Expression) -> str:
    match expression:
        case Variable(name):
            return name
        case Const(frozenset() as members):
            return "{" + ", ".join(sorted(map(repr, members))) + "}"
        case Const(value):
            return repr(value)
        case Apply(operation, (left, right)) if not operation.name[0].isalpha():
            return f"({format_expression(left)} {operation.name} {format_expression(right)})"
        case Apply(operation, arguments):
            return f"{operation.name}({', '.join(map(format_expression, arguments))})"
        case Not(operand):
            return f"not {format_expression(operand)}"
        case AllOf(parts) | AnyOf(parts):
            return f"({(' and ' if isinstance(expression, AllOf) else ' or ').join(map(format_expression, parts))})"
        case If(test, then, otherwise):
            return f"({format_expression(then)} if {format_expression(test)} else {format_expression(otherwise)})"
        case Unknown(_, usual):
            return f"unknown({format_expression(usual) if usual else ''})"
        case Written(inner):
            return format_expression(inner)


def _statement(statement: Statement, label: _Label) -> str:
    match statement:
        case blocks.Assign(variable, value):
            return f"{variable.name} = {format_expression(value)}"
        case blocks.Offer(choice, guard, target):
            verb = "fall back on" if statement.is_fallback else "offer"
            return f"{verb} {choice.name!r} if {format_expression(guard)} -> {label(target)}{_kept(statement.captures)}"
        case blocks.Mark(place):
            return f"mark {place.name!r}"
        case blocks.Abandon(calls, menu):
            return "abandon" + " calls" * calls + " menu" * menu


def _exit(exit: Exit, label: _Label) -> str:
    match exit:
        case blocks.Goto(target):
            return f"goto {label(target)}"
        case blocks.Branch(test, then, otherwise):
            return f"if {format_expression(test)} {label(then)} else {label(otherwise)}"
        case blocks.Switch(value, cases, otherwise):
            listed = "".join(f"{case!r} {label(target)}, " for case, target in cases.items())
            return f"switch {format_expression(value)}: {listed}else {label(otherwise)}"
        case blocks.Chance(_, targets):
            return f"chance {' '.join(map(label, targets))}"
        case blocks.Draw(_, variable, low, high, then):
            return f"draw {variable.name} from {format_expression(low)} to {format_expression(high)} then {label(then)}"
        case blocks.Call(target, then, saves) | blocks.Thread(target, then, saves):
            return f"{type(exit).__name__.lower()} {label(target)} then {label(then)}{_kept(saves)}"
        case blocks.Return(otherwise, instead):
            return "return" + f" to {label(instead)}" * bool(instead) + f" else {label(otherwise)}" * bool(otherwise)
        case blocks.Ask(otherwise):
            return "ask" + f" else {label(otherwise)}" * bool(otherwise)
        case blocks.End():
            return "end"
        case blocks.Fail(failure):
            return f"fail {failure.message!r}"


def _kept(variables: tuple[Variable, ...]) -> str:
    return f" keeping {', '.join(each.name for each in variables)}" if variables else ""
