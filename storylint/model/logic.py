"""Conditions and effects over variables: the part of a Kleene scenario that is a small program."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import Literal, NamedTuple

from storylint.source.text import Span


class Here(Enum):
    """Wherever the player is at that moment. It stands for a value, or for a variable's place."""

    HERE = "here"


HERE = Here.HERE
Datum = bool | int | float | str | None


class Kind(StrEnum):
    FLAG = "flag"
    ITEM = "item"
    """True while the item is held."""
    TRAIT = "trait"
    RELATIONSHIP = "relationship"
    NPC = "npc"
    """Where a character is; None when untracked."""
    LOCATION_FLAG = "location flag"
    LOCATION_PROPERTY = "location property"
    ENVIRONMENT = "environment"
    """Text or a number. While it is None, every test of it fails."""
    EVENT = "event"
    """True once the event has fired."""
    LOCATION = "location"
    CLOCK = "clock"
    ALIVE = "alive"


class Variable(NamedTuple):
    kind: Kind
    name: str = ""
    place: str | Here | None = None

    @property
    def default(self) -> Datum:
        """Its value when the scenario gives it none."""
        if self.kind in (Kind.NPC, Kind.ENVIRONMENT, Kind.LOCATION):
            return None
        if self.kind in (Kind.TRAIT, Kind.RELATIONSHIP, Kind.LOCATION_PROPERTY, Kind.CLOCK):
            return 0
        return self.kind is Kind.ALIVE


LOCATION = Variable(Kind.LOCATION)
CLOCK = Variable(Kind.CLOCK)
"""In seconds."""
ALIVE = Variable(Kind.ALIVE)


@dataclass(frozen=True, slots=True)
class Compare:
    variable: Variable
    operator: Literal["==", "!=", ">=", "<="]
    value: Datum | Here
    span: Span
    """The variable's name, where one is written."""
    place_span: Span | None = None
    """The name of a location, where one is written."""


@dataclass(frozen=True, slots=True)
class Combine:
    mode: Literal["all", "any", "none"]
    parts: tuple[Condition, ...]
    span: Span


@dataclass(frozen=True, slots=True)
class UnknownCondition:
    """A condition that storylint cannot evaluate. It may hold or not."""

    span: Span
    names: frozenset[str] = frozenset()
    """The words in it, any of which may be a variable that it tests."""


Condition = Compare | Combine | UnknownCondition


@dataclass(frozen=True, slots=True)
class Assign:
    variable: Variable
    value: Datum | Here
    span: Span
    reason: Literal["death", "departure"] | None = None
    """Why the character is no longer alive."""
    place_span: Span | None = None


@dataclass(frozen=True, slots=True)
class Add:
    variable: Variable
    amount: int | float
    span: Span
    place_span: Span | None = None


@dataclass(frozen=True, slots=True)
class Move:
    """Takes the player to a location, and charges travel time unless it is instant."""

    location: str
    instant: bool
    span: Span


@dataclass(frozen=True, slots=True)
class Schedule:
    event: str
    delay: int | float
    """In seconds. For an event queued from the start, the time on the clock at which it is due."""
    effects: tuple[Effect, ...]
    span: Span


@dataclass(frozen=True, slots=True)
class Trigger:
    event: str
    span: Span


@dataclass(frozen=True, slots=True)
class Cancel:
    event: str
    span: Span


@dataclass(frozen=True, slots=True)
class UnknownEffect:
    """An effect that storylint cannot apply. It may change any variable that it names."""

    span: Span
    names: frozenset[str] = frozenset()


Effect = Assign | Add | Move | Schedule | Trigger | Cancel | UnknownEffect


def leaves(condition: Condition | None, wanted: bool = True) -> Iterator[tuple[Compare | UnknownCondition, bool]]:
    """Each test in a condition, and whether it has to hold (rather than fail) for the whole to be `wanted`."""
    if isinstance(condition, Combine):
        for part in condition.parts:
            yield from leaves(part, wanted != (condition.mode == "none"))
    elif condition is not None:
        yield condition, wanted


def with_event_bodies(effects: Iterable[Effect]) -> Iterator[Effect]:
    """The effects, and those of every event that they schedule."""
    for effect in effects:
        yield effect
        if isinstance(effect, Schedule):
            yield from with_event_bodies(effect.effects)
