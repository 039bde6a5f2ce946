"""The control-flow graph: blocks of statements, each with one exit.

A turn runs from a choice to the next `Ask`. On the way, each `Offer` whose guard holds is put on the menu.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from storylint.program.expressions import TRUE, Const, Doubt, Expression, Unknown, Variable, subexpressions
from storylint.program.values import Value
from storylint.source.text import Span

TEXT = Variable("text", (), hidden=True)
"""All that has been said in this turn, as a tuple. A lowering may read and assign it, to capture output."""


@dataclass(frozen=True, eq=False, slots=True)
class Place:
    """A point of the story that gets a verdict."""

    name: str
    at: Span | None = None
    kind: Literal["node", "ending", "text", "probe"] = "node"
    """A node, knot, stitch or passage; an ending; a branch of a conditional; a point that only a question names."""


@dataclass(frozen=True, eq=False, slots=True)
class Choice:
    """An option, choice or link as it is written. It gets one verdict, however many statements offer it."""

    node: str
    name: str
    """Its id or label, or else its text."""
    at: Span | None = None
    hidden: bool = False
    """The lowering made it up, as for a timer that fires. It is a step of play, but its verdict is not shown."""


@dataclass(frozen=True, eq=False, slots=True)
class Failure:
    """A runtime error. It gets a verdict, too."""

    message: str
    at: Span | None = None
    help: str | None = None


Goal = Place | Choice | Failure


@dataclass(frozen=True, eq=False, slots=True)
class Luck:
    """One place where something is drawn."""

    at: Span | None = None
    by_player: bool = False
    """The player decides it, as with a text box or a timer, so it takes no luck."""


@dataclass(frozen=True, eq=False, slots=True)
class Assign:
    variable: Variable
    value: Expression
    at: Span | None = None


@dataclass(frozen=True, eq=False, slots=True)
class Offer:
    """Puts a choice on the menu if its guard holds here. Taking it resumes with the calls that are open here."""

    choice: Choice
    guard: Expression
    target: Block
    text: Expression = TRUE
    """As the player sees it. Where this is no text, the choice's name stands for it."""
    captures: tuple[Variable, ...] = ()
    """When it is taken, these get back the values that they have here."""
    is_fallback: bool = False
    """It is never shown. The first such is taken, within the same turn, if nothing else is on the menu."""
    variant: Hashable = None
    """Tells apart the ways in which one choice can be taken, such as the outcomes of an improvisation."""


@dataclass(frozen=True, eq=False, slots=True)
class Mark:
    """Play has come to the place."""

    place: Place
    keeps: tuple[Variable, ...] = ()
    """Variables about which the prover will be asked here, although the story may never test them again."""


@dataclass(frozen=True, eq=False, slots=True)
class Abandon:
    """Forgets the open calls and threads, the menu so far, or both, as a jump to another passage does."""

    calls: bool = True
    menu: bool = True


Statement = Assign | Offer | Mark | Abandon


@dataclass(frozen=True, eq=False, slots=True)
class Goto:
    target: Block


@dataclass(frozen=True, eq=False, slots=True)
class Branch:
    test: Expression
    then: Block
    otherwise: Block


@dataclass(frozen=True, eq=False, slots=True)
class Switch:
    """A computed jump. The value is looked up by Python's equality."""

    value: Expression
    cases: Mapping[Value, Block]
    otherwise: Block


@dataclass(frozen=True, eq=False, slots=True)
class Chance:
    """Goes to any one of the targets."""

    luck: Luck
    targets: tuple[Block, ...]


@dataclass(frozen=True, eq=False, slots=True)
class Draw:
    """Assigns any whole number from `low` to `high`; UNKNOWN if there is none, or they are no whole numbers."""

    luck: Luck
    variable: Variable
    low: Expression
    high: Expression
    then: Block


@dataclass(frozen=True, eq=False, slots=True)
class Call:
    """A function, tunnel or included passage. Arguments and results pass through variables."""

    target: Block
    then: Block
    saves: tuple[Variable, ...] = ()
    """On return, these get back the values that they have here."""


@dataclass(frozen=True, eq=False, slots=True)
class Return:
    otherwise: Block | None = None
    """Where to go if no call is open. Without it, play ends."""
    instead: Block | None = None
    """Closes the call, but goes on here."""


@dataclass(frozen=True, eq=False, slots=True)
class Thread:
    """Runs the target as far as an `Ask`, keeps its offers, and goes on at `then` with the calls that are open here."""

    target: Block
    then: Block
    saves: tuple[Variable, ...] = ()


@dataclass(frozen=True, eq=False, slots=True)
class Ask:
    """Presents the menu. Within a thread it only ends that thread."""

    otherwise: Block | None = None
    """Where to go if there is neither a choice nor a fallback. Without it the player is stuck, which is a soft-lock."""
    place: Place | None = None
    """Where the player is, if that is the same whenever play waits here."""


@dataclass(frozen=True, eq=False, slots=True)
class End:
    """Play is over. The menu is thrown away."""

    place: Place | None = None
    """Where it stops."""


@dataclass(frozen=True, eq=False, slots=True)
class Fail:
    failure: Failure


Exit = Goto | Branch | Switch | Chance | Draw | Call | Return | Thread | Ask | End | Fail
UNFINISHED = End()


@dataclass(eq=False, slots=True, repr=False)
class Block:
    statements: list[Statement] = field(default_factory=list)
    exit: Exit = UNFINISHED
    at: Span | None = None
    """Where a loop through this block is reported if it never offers a choice."""


class Entry(NamedTuple):
    block: Block
    name: str | None = None
    """The place at which a host game starts play; None for the story's own start."""


@dataclass(frozen=True, eq=False)
class Program:
    entries: tuple[Entry, ...]
    blocks: tuple[Block, ...]
    """All of them, also those that nothing leads to."""

    @cached_property
    def goals(self) -> list[Goal]:
        return list(dict.fromkeys(goal for block in self.blocks for goal in goals_in(block)))

    @cached_property
    def doubts(self) -> list[Doubt]:
        written = (each for block in self.blocks for each in expressions_in(block) if type(each) is not Const)
        parts = (part for each in written for part in subexpressions(each))
        return list(dict.fromkeys(part.doubt for part in parts if type(part) is Unknown))


def goals_in(block: Block) -> Iterator[Goal]:
    for statement in block.statements:
        if isinstance(statement, Mark):
            yield statement.place
        elif isinstance(statement, Offer):
            yield statement.choice
    if isinstance(block.exit, Fail):
        yield block.exit.failure


def expressions_in(block: Block) -> Iterator[Expression]:
    for statement in block.statements:
        if isinstance(statement, Assign):
            yield statement.value
        elif isinstance(statement, Offer):
            yield statement.guard
            yield statement.text
    yield from tested_by(block.exit)


def tested_by(exit: Exit) -> tuple[Expression, ...]:
    match exit:
        case Branch():
            return (exit.test,)
        case Switch():
            return (exit.value,)
        case Draw():
            return exit.low, exit.high
    return ()


def targets_of(exit: Exit) -> tuple[Block, ...]:
    """The blocks that the exit names."""
    match exit:
        case Goto():
            return (exit.target,)
        case Branch():
            return exit.then, exit.otherwise
        case Switch():
            return *exit.cases.values(), exit.otherwise
        case Chance():
            return exit.targets
        case Draw():
            return (exit.then,)
        case Call() | Thread():
            return exit.target, exit.then
        case Return():
            return tuple(filter(None, (exit.otherwise, exit.instead)))
        case Ask() if exit.otherwise:
            return (exit.otherwise,)
    return ()


def successors(block: Block) -> list[Block]:
    """The targets of its offers and of its exit. A call stands for its return too."""
    return [*(each.target for each in block.statements if isinstance(each, Offer)), *targets_of(block.exit)]
