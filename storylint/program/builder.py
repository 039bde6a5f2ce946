"""Writes a program from top to bottom, as a lowering does."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from storylint.program.blocks import TEXT, Assign, Block, Branch, Call, Entry, Exit, Goto, Program, Statement
from storylint.program.expressions import Apply, Doubt, Expression, Operation, Unknown, Variable
from storylint.source.text import Span

_APPEND = Operation("append", lambda text, part: (*text, part))


class Builder:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.current: Block | None = None
        """None after an exit. What is added then goes into a block that nothing leads to."""

    def block(self, at: Span | None = None) -> Block:
        self.blocks.append(block := Block(at=at))
        return block

    def add(self, *statements: Statement) -> None:
        self._open().statements += statements

    def assign(self, variable: Variable, value: Expression, at: Span | None = None) -> None:
        self.add(Assign(variable, value, at))

    def say(self, part: Expression) -> None:
        """A part may be any value; the format makes text of them. An unknown part makes the turn's text unknown."""
        self.assign(TEXT, Apply(_APPEND, (TEXT, part)))

    def havoc(self, variables: Iterable[Variable], doubt: Doubt, *, may_leave_alone: bool) -> None:
        """Unknown code runs here. `may_leave_alone` lets a witness count on its changing nothing."""
        self.add(*(Assign(each, Unknown(doubt, each if may_leave_alone else None), doubt.at) for each in variables))

    def leave(self, exit: Exit, then: Block | None = None) -> None:
        """Ends the current block, and goes on writing in `then`."""
        self._open().exit = exit
        self.current = then

    def goto(self, target: Block) -> None:
        """Does nothing where flow has already left."""
        if self.current:
            self.leave(Goto(target))

    def enter(self, block: Block) -> None:
        """Goes on writing in the block. Flow that has not left falls through to it."""
        self.goto(block)
        self.current = block

    def call(self, target: Block, saves: tuple[Variable, ...] = ()) -> None:
        self.leave(Call(target, then := self.block(), saves), then)

    @contextmanager
    def only_if(self, test: Expression) -> Iterator[None]:
        then, after = self.block(), self.block()
        self.leave(Branch(test, then, after), then)
        yield
        self.enter(after)

    @contextmanager
    def within(self, block: Block) -> Iterator[None]:
        """Writes in another block for a while."""
        outer, self.current = self.current, block
        yield
        self.current = outer

    def program(self, *entries: Entry) -> Program:
        return Program(entries, tuple(self.blocks))

    def _open(self) -> Block:
        if self.current is None:
            self.current = self.block()
        return self.current
