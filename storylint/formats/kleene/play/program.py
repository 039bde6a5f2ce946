"""A scenario as a small program. Whatever is true or false is a bit; every number is a whole one in a slot."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from storylint.model.logic import Condition, Variable
from storylint.model.scenario import Option, Outcome

INFINITY = float("inf")
Bound = int | float
"""A whole number, or an infinity."""
CHAIN_LIMIT = 10
"""How deep events may set each other off."""


@dataclass(slots=True, eq=False)
class Bit:
    mask: int
    wanted: bool
    slots: ClassVar[int] = 0

    @property
    def bits(self) -> int:
        return self.mask

    def holds(self, bits: int, values: Sequence[int]) -> bool:
        return bool(bits & self.mask) is self.wanted


@dataclass(slots=True, eq=False)
class Within:
    slot: int
    low: Bound
    high: Bound
    bits: ClassVar[int] = 0

    @property
    def slots(self) -> int:
        return 1 << self.slot

    def holds(self, bits: int, values: Sequence[int]) -> bool:
        return self.low <= values[self.slot] <= self.high


class _Combination:
    def __init__(self, parts: tuple[Guard, ...]) -> None:
        self.parts = parts
        self.bits = self.slots = 0
        """Masks of what it reads."""
        for part in parts:
            self.bits |= part.bits
            self.slots |= part.slots


class AllOf(_Combination):
    def holds(self, bits: int, values: Sequence[int]) -> bool:
        return all(part.holds(bits, values) for part in self.parts)


class AnyOf(_Combination):
    def holds(self, bits: int, values: Sequence[int]) -> bool:
        return any(part.holds(bits, values) for part in self.parts)


Guard = Bit | Within | AllOf | AnyOf
ALWAYS = AllOf(())
NEVER = AnyOf(())


def all_of(parts: Sequence[Guard]) -> Guard:
    if any(part is NEVER for part in parts):
        return NEVER
    flat = [inner for part in parts for inner in (part.parts if isinstance(part, AllOf) else (part,))]
    return ALWAYS if not flat else flat[0] if len(flat) == 1 else AllOf(tuple(flat))


def any_of(parts: Sequence[Guard]) -> Guard:
    if any(part is ALWAYS for part in parts):
        return ALWAYS
    flat = [inner for part in parts for inner in (part.parts if isinstance(part, AnyOf) else (part,))]
    return NEVER if not flat else flat[0] if len(flat) == 1 else AnyOf(tuple(flat))


def tests_in(guard: Guard) -> Iterator[Bit | Within]:
    if isinstance(guard, Bit | Within):
        yield guard
    else:
        for part in guard.parts:
            yield from tests_in(part)


class Flip(NamedTuple):
    """Clears some bits, then sets some."""

    off: int
    on: int


class Put(NamedTuple):
    slot: int
    value: int


class Shift(NamedTuple):
    slot: int
    amount: int


class Wait(NamedTuple):
    """Runs down the timer of every queued event."""

    time: int


class Cases(NamedTuple):
    """Does what goes with the first bit that is set."""

    cases: tuple[tuple[int, tuple[Op, ...]], ...]
    otherwise: tuple[Op, ...]


class Queue(NamedTuple):
    booking: int
    delay: int


class Fire(NamedTuple):
    event: int


class Drop(NamedTuple):
    event: int


Op = Flip | Put | Shift | Wait | Cases | Queue | Fire | Drop


def ops_in(ops: Sequence[Op]) -> Iterator[Op]:
    for op in ops:
        if isinstance(op, Cases):
            for branch in (*(branch for _, branch in op.cases), op.otherwise):
                yield from ops_in(branch)
        else:
            yield op


@dataclass(slots=True, eq=False)
class Event:
    name: str
    timer: int
    """The slot of the time left until it is due; 0 while it is not queued."""
    bookings: list[int] = field(default_factory=list)
    queued: int = 0
    """The bits of its bookings, of which at most one is set."""


class Booking(NamedTuple):
    """One of the things that an event may be queued to do."""

    event: int
    mask: int
    ops: tuple[Op, ...]


@dataclass(slots=True, eq=False)
class Choice:
    """An option with one of its outcomes."""

    place: int
    goal: int
    """The number of its option. Places and options are numbered in one series."""
    option: Option
    outcome: Outcome | None
    guard: Guard
    ops: tuple[Op, ...]
    target: int | None
    """None stays put."""


@dataclass(slots=True, eq=False)
class Place:
    """A node, an ending, or what a broken link names."""

    name: str
    is_node: bool = False
    elapse: tuple[Op, ...] = ()
    opens: Guard = ALWAYS
    shuts: Guard = NEVER
    """Where the gate is in doubt, it may both open and shut, or do neither."""
    redirect: int | None = None
    on_enter: tuple[Op, ...] = ()
    choices: tuple[Choice, ...] = ()


class State(NamedTuple):
    """A player facing the options of a place."""

    place: int
    bits: int
    values: tuple[int, ...]
    queue: tuple[int, ...]
    """Bookings, oldest first."""


DEATH = 0
"""The place of a player who arrives at a node without being alive."""


@dataclass(eq=False)
class Program:
    places: list[Place]
    numbers: dict[str, int]
    options: dict[tuple[str, int], int]
    """The goal of each option, by its node and position."""
    origins: list[State]
    """The start and the entries. Each is about to arrive at its place."""
    prologue: tuple[Op, ...]
    alive: Guard
    dead: Guard
    events: list[Event]
    bookings: list[Booking]
    slots: dict[Variable, int]
    scales: list[int]
    """For each slot, what its numbers were multiplied by to make them whole."""
    guard_of: Callable[[str, Condition, bool], Guard]
    """The guard that holds when, at a node, a condition comes out as wanted."""

    @property
    def goals(self) -> int:
        return len(self.places) + len(self.options)

    def all_ops(self) -> Iterator[tuple[Op, ...]]:
        """Each list of ops that is run after play has begun."""
        for place in self.places:
            yield from (place.elapse, place.on_enter, *(choice.ops for choice in place.choices))
        yield from (booking.ops for booking in self.bookings)

    def route(self, target: int) -> list[int]:
        """The places that a player bound for `target` is sent on to while gates are shut. A circle is run once."""
        route = {target: None}
        place = self.places[target]
        while place.redirect is not None and place.shuts is not NEVER and place.redirect not in route:
            route[place.redirect] = None
            place = self.places[place.redirect]
        return list(route)
