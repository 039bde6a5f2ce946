"""Where each variable is read and written."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from storylint.branching.needs import Need, helps_to_meet
from storylint.program.blocks import Assign, Block, Draw, Offer, Program, tested_by
from storylint.program.expressions import Const, Expression, Unknown, Variable, Written, operands
from storylint.source.text import Span


class Use(NamedTuple):
    at: Span | None
    block: Block
    value: Expression | None = None
    """What a write assigns; None for a read or a draw."""


class Uses:
    """To compute a variable from itself, as in `x = x + 1`, is not to read it."""

    def __init__(self, program: Program, read_unseen: Collection[Variable] = ()) -> None:
        self._read_unseen = read_unseen
        self.reads: dict[Variable, list[Use]] = {}
        self.writes: dict[Variable, list[Use]] = {}
        for block in program.blocks:
            for statement in block.statements:
                if isinstance(statement, Assign):
                    self.writes.setdefault(statement.variable, []).append(Use(statement.at, block, statement.value))
                    self._read(statement.value, statement.at, block, but_for=statement.variable)
                elif isinstance(statement, Offer):
                    self._read(statement.guard, statement.choice.at, block)
                    self._read(statement.text, statement.choice.at, block)
            for test in tested_by(block.exit):
                self._read(test, None, block)
            if isinstance(block.exit, Draw):
                self.writes.setdefault(block.exit.variable, []).append(Use(block.exit.luck.at, block))

    @property
    def variables(self) -> list[Variable]:
        """Those that the author knows by name."""
        return [variable for variable in {**self.writes, **self.reads} if not variable.hidden]

    def read_at(self, variable: Variable) -> list[Span]:
        return _named_in(self.reads.get(variable, []), variable)

    def written_at(self, variable: Variable) -> list[Span]:
        """Not counting unknown code, which only may."""
        writes = self.writes.get(variable, ())
        return _named_in(
            [each for each in writes if not (isinstance(each.value, Unknown) and each.at == each.value.doubt.at)],
            variable,
        )

    def helping(self, need: Need, variable: Variable) -> Iterator[Use]:
        """The writes of the variable that can bring the need nearer to being met."""
        helps = helps_to_meet(need, variable)
        return (write for write in self.writes.get(variable, ()) if helps(write.value))

    def is_unset(self, variable: Variable) -> bool:
        """Neither declared nor assigned."""
        return not (variable.hidden or variable.at or variable in self.writes)

    def is_unread(self, variable: Variable) -> bool:
        return variable not in self.reads and variable not in self._read_unseen

    def is_switch(self, variable: Variable) -> bool:
        """It is declared and never assigned, or only ever switched off."""
        values = [write.value for write in self.writes.get(variable, ())]
        is_off = not variable.initial and all(isinstance(value, Const) and not value.value for value in values)
        return not variable.hidden and (is_off if values else variable.at is not None)

    def _read(self, expression: Expression, at: Span | None, block: Block, but_for: Variable | None = None) -> None:
        for variable, span in _variables(expression, at):
            if variable is not but_for:
                self.reads.setdefault(variable, []).append(Use(span, block))


def _variables(expression: Expression, at: Span | None) -> Iterator[tuple[Variable, Span | None]]:
    if isinstance(expression, Variable):
        yield expression, at
    else:
        for operand in operands(expression):
            yield from _variables(operand, expression.at if isinstance(expression, Written) else at)


def _named_in(uses: list[Use], variable: Variable) -> list[Span]:
    """The places of the uses, each narrowed to the variable's name if it is written there."""
    name = re.compile(rf"(?<![\w$]){re.escape(variable.name)}(?!\w)")
    spans = []
    for at in dict.fromkeys(use.at for use in uses if use.at):
        found = name.search(at.source.text, at.start, at.end)
        spans.append(at.source.span(*found.span()) if found else at)
    return list(dict.fromkeys(spans))
