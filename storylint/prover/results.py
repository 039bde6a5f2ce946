"""What the prover answers."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from storylint.program.blocks import Block, Choice, Entry, Place
from storylint.program.expressions import Expression
from storylint.program.states import Drawn, State
from storylint.program.values import Value

Why = Literal["budget", "not understood", "external"]
"""Why something is undecided."""


class Verdict(StrEnum):
    REACHABLE = "reachable"
    IMPOSSIBLE = "impossible"
    UNDECIDED = "undecided"


@dataclass(frozen=True, slots=True)
class Move:
    """One choice of a playthrough."""

    choice: Choice
    variant: Hashable
    text: Value
    index: int
    """Its position on the menu, from 0."""
    draws: tuple[Drawn, ...]
    """How the draws fell in the turn that it begins."""
    needs_luck: bool
    """Other draws would have led elsewhere."""


@dataclass(frozen=True)
class Playthrough:
    """It has been replayed in the interpreter."""

    entry: Entry
    draws: tuple[Drawn, ...]
    needs_luck: bool
    """These two are of the turn before the first choice."""
    moves: tuple[Move, ...]
    state: State
    """Where it ends. For the witness of a choice, that is just before the last move."""
    value: Callable[[Expression], Value] = field(repr=False, compare=False)
    """What an expression comes to there."""


@dataclass(frozen=True)
class Trap:
    """States that a player can get into, and from which play never stops."""

    playthrough: Playthrough
    """It ends inside the trap."""
    point_of_no_return: int | None
    """The position of the last move before which the player could still have finished."""
    asks: tuple[Block, ...]
    """The blocks at which play waits there. The playthrough ends at the first."""
    usable: tuple[Choice, ...]
    """What can still be chosen, though to no end. With none, the player faces an empty menu."""
    shut: tuple[Choice, ...]
    """The choices whose guards are judged there, and never hold."""
    passed: tuple[Place, ...]
    """The places that the player can still come to."""


@dataclass(frozen=True)
class SoftLocks:
    found: tuple[Trap, ...] = ()
    why: Why | None = None
    """Why there may be traps beyond those found."""
    unsettled: tuple[Block, ...] = ()
    """The blocks that ask, where they would be."""


class Extreme(NamedTuple):
    """No player has more of a number, or less."""

    value: int
    is_attained: bool
    """Some player has just that."""
