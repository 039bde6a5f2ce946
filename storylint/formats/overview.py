"""A story as places and the ways between them, which is what a graph or a map shows."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from storylint.branching.results import Proof
from storylint.branching.trails import Leg
from storylint.branching.verdicts import Verdicts
from storylint.model.fault import Step
from storylint.program.blocks import Place
from storylint.prover.results import Verdict
from storylint.source.text import Span

Mark = Literal["unreachable", "dead_end", "soft_lock", "runtime_error", "missing", "undecided"]
Stroke = Literal["plain", "conditional", "indirect", "dead"]
"""From the most open to the least."""


class Link(NamedTuple):
    target: str
    label: str
    stroke: Stroke


class Exit(NamedTuple):
    """A choice that is offered in a place."""

    text: str
    proof: Proof
    condition: str
    """What follows "needs", or nothing."""
    targets: tuple[str, ...]
    """With none, the player stays."""


@dataclass(frozen=True)
class Spot:
    name: str
    place: Place | None = None
    """None where a link leads to nothing."""
    extent: Span | None = None
    title: str | None = None
    text: str = ""
    """How it begins."""
    is_start: bool = False
    is_ending: bool = False
    ending_type: str | None = None
    is_dead_end: bool = False
    links: tuple[Link, ...] = ()
    exits: tuple[Exit, ...] = ()

    @property
    def onward(self) -> list[str]:
        """Where play may go from here, also by ways that are too many to draw."""
        exits = (each for each in self.exits if each.proof.verdict is not Verdict.IMPOSSIBLE)
        linked = (link.target for link in self.links if link.stroke != "dead")
        return list(dict.fromkeys((*linked, *(target for each in exits for target in each.targets))))


class Gate(NamedTuple):
    """A place that turned the player away."""

    name: str
    condition: str


class Overview(ABC):
    indirect: str
    """What a link of that stroke stands for."""

    def __init__(self, title: str, verdicts: Verdicts) -> None:
        self.title = title
        self.verdicts = verdicts

    @cached_property
    def spots(self) -> dict[str, Spot]:
        """By name. Those that links name, but that are not written, come last."""
        spots = {spot.name: spot for spot in self._written()}
        missing = (link.target for spot in spots.values() for link in spot.links if link.target not in spots)
        return spots | {name: Spot(name) for name in missing}

    @cached_property
    def marks(self) -> dict[str, Mark]:
        locks = self.verdicts.soft_locks
        marks = {name: mark for name, spot in self.spots.items() if (mark := self._mark(spot))}
        marks |= {place.name: "undecided" for place in locks.unsettled}
        marks |= {name: "runtime_error" for error in self.verdicts.errors() if (name := self.holding(error.at))}
        return marks | {place.name: "soft_lock" for lock in locks.found for place in (lock.place, *lock.others)}

    def holding(self, span: Span) -> str | None:
        """The place in whose text something lies; of two, the inner."""
        extents = self._extents
        index = bisect_right(extents, (str(span.path), span.start), key=lambda extent: extent[:2]) - 1
        if index < 0:
            return None
        path, _, end, name = extents[index]
        return name if path == str(span.path) and span.start < end else None

    def course(self, step: Step, leg: Leg) -> tuple[tuple[str, ...], tuple[Gate, ...]]:
        """The places to which a step takes the player, and those of them that do not let the player in."""
        return leg.places, ()

    @abstractmethod
    def _written(self) -> list[Spot]: ...

    def _mark(self, spot: Spot) -> Mark | None:
        if spot.place is None:
            return "missing"
        verdict = self.verdicts.of(spot.place).verdict
        if verdict is Verdict.IMPOSSIBLE:
            return "unreachable"
        return "dead_end" if spot.is_dead_end else "undecided" if verdict is Verdict.UNDECIDED else None

    @cached_property
    def _extents(self) -> list[tuple[str, int, int, str]]:
        return sorted(
            (str(at.path), min(at.start, extent.start), max(at.end, extent.end), name)
            for name, spot in self.spots.items()
            if spot.place and (at := spot.place.at) and (extent := spot.extent or at)
        )


def choice_link(target: str, label: str, choice: Proof, within: Proof, is_conditional: bool) -> Link:
    """`within` is the verdict on the place that offers the choice."""
    if choice.verdict is Verdict.IMPOSSIBLE:
        return Link(target, label if within.verdict is Verdict.IMPOSSIBLE else f"{label} (impossible)", "dead")
    return Link(target, f"{label} (if)", "conditional") if is_conditional else Link(target, label, "plain")
