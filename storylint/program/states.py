"""The states of play, and the turns between them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from storylint.program.blocks import Block, Luck, Offer
from storylint.program.store import Store
from storylint.program.values import Value

Saved = tuple[tuple[int, Value], ...]
"""Slots with the values that they are to get back."""


class Frame(NamedTuple):
    """An open call, by where it returns."""

    then: Block
    saved: Saved


class MenuItem(NamedTuple):
    offer: Offer
    calls: tuple[Frame, ...]
    captured: Saved
    text: Value
    is_certain: bool = True
    """False if its guard is unknown."""


class Status(Enum):
    WAITING = auto()
    ENDED = auto()
    FAILED = auto()
    STUCK = auto()
    """The menu is empty, and the story does not say what happens then."""
    LOOPING = auto()
    """Play goes round for ever without offering a choice."""
    LOST = auto()
    """It cannot be told how play goes on: that depends on something unknown, or the turn is too long."""


@dataclass(slots=True, eq=False)
class State:
    """Play waits for a choice, or has stopped. Nothing in a state is ever changed."""

    status: Status
    block: Block
    """The last one that ran."""
    menu: tuple[MenuItem, ...]
    store: Store


Drawn = tuple[Luck, int]
"""The number drawn, or the position of the target."""


@dataclass(slots=True, eq=False)
class Turn:
    state: State
    trail: list[Block | Offer]
    """The blocks that ran and the fallbacks that were taken."""
    draws: tuple[Drawn, ...]
    watched: bool
    """Whether the watched condition was met."""
    is_exact: bool
    """False if something that depends on the unknown was skipped, or the turn was given up."""
