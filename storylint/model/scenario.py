"""A Kleene scenario, in whichever dialect it was written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from storylint.model.fault import Outcome
from storylint.model.logic import Condition, Datum, Effect, Schedule, Variable
from storylint.source.text import Span


class Named(NamedTuple):
    """A word and the place where it is written."""

    text: str
    span: Span


@dataclass(frozen=True, slots=True)
class Link:
    """The id of a node or an ending, as written. It may name nothing."""

    target: str
    span: Span
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True)
class Improvisation:
    theme: str | None
    permits: tuple[Named, ...]
    blocks: tuple[Named, ...]
    has_fallback: bool


@dataclass(frozen=True, slots=True)
class Option:
    id: str
    """`#1`, `#2` by position when the author gave none."""
    span: Span
    text: str
    links: tuple[Link, ...]
    """One link; or one for each improvised outcome that has a target; or none, which stays put."""
    guard: Condition | None = None
    effects: tuple[Effect, ...] = ()
    cell: str | None = None
    improvisation: Improvisation | None = None
    narrative: str = ""
    automatic: bool = False
    """The node simply goes on to the next: the player is offered no choice."""


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    span: Span
    """Its key."""
    extent: Span
    options: tuple[Option, ...] = ()
    title: str | None = None
    narrative: str = ""
    gate: Condition | None = None
    redirect: Link | None = None
    """Where a player goes when the gate is shut."""
    has_blocked_narrative: bool = False
    on_enter: tuple[Effect, ...] = ()
    elapsed: int | float = 0
    """Seconds that pass on arrival, before the gate is tested."""
    scene_break: bool = False


@dataclass(frozen=True, slots=True)
class Ending:
    id: str
    span: Span
    extent: Span
    type: str | None = None
    title: str | None = None
    narrative: str = ""


@dataclass(frozen=True, slots=True)
class Connection:
    target: str
    span: Span
    minutes: int | float | None = None
    detailed: bool = False
    """Written as a block, which could have given minutes."""


@dataclass(frozen=True, slots=True)
class Location:
    id: str
    span: Span
    connections: tuple[Connection, ...] = ()
    gate: Condition | None = None


@dataclass(frozen=True, slots=True)
class Travel:
    span: Span
    default_minutes: int | float | None
    """None when the author gave none."""
    charged_on_move: bool
    improvisation_minutes: Mapping[str, int | float]

    @property
    def usual_minutes(self) -> int | float:
        """What play charges for a journey that has no figure of its own."""
        return 30 if self.default_minutes is None else self.default_minutes


class Initial(NamedTuple):
    """A starting value. Where a variable has several, the first holds."""

    variable: Variable
    value: Datum
    span: Span
    of_world: bool = False
    """A flag declared for the world rather than for the character."""


@dataclass(frozen=True, eq=False)
class Scenario:
    name: str
    span: Span
    """Where findings about the whole scenario point."""
    start: Link | None
    nodes: Mapping[str, Node]
    endings: Mapping[str, Ending]
    """Where a node has the same id, the ending wins."""
    initial: tuple[Initial, ...] = ()
    events: tuple[Schedule, ...] = ()
    """Queued from the start."""
    locations: Mapping[str, Location] = field(default_factory=dict)
    travel: Travel | None = None
    provided: frozenset[Variable] = frozenset()
    """Flags and items that something outside the file may supply."""
    entries: tuple[Link, ...] = ()
    """Nodes at which something outside the file may start a player."""
    has_conditions: bool = True
    """False for the dialect of typed nodes, which cannot test its variables."""

    def place(self, target: str) -> Node | Ending | None:
        return self.endings.get(target) or self.nodes.get(target)

    def starting_values(self) -> dict[Variable, Datum]:
        return {initial.variable: initial.value for initial in reversed(self.initial)}
