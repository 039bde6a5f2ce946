"""Everything that any play at all might come to, free text included. What lies outside it is out of reach for certain.

Only flags, items and events are followed, and only as far as "may have become true". Any other test may hold.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from storylint.formats.kleene.arrival import conditions_for, route_to
from storylint.formats.kleene.structure.usage import Usage, needs_true, written_by
from storylint.model.logic import (
    Assign,
    Combine,
    Compare,
    Condition,
    Effect,
    Schedule,
    Variable,
    leaves,
    with_event_bodies,
)
from storylint.model.scenario import Link, Node, Option, Scenario

Because = tuple[str, ...]
"""Names from `causes`, nearest first. Empty for what play can reach as the scenario stands."""


class Door(NamedTuple):
    """A way on that conditions may shut: an option, or the entrance of a node."""

    node: Node
    option: Option | None = None

    @property
    def key(self) -> tuple[str, int | None]:
        return self.node.id, self.option.span.start if self.option else None


def _conditions_at(door: Door, scenario: Scenario) -> list[Condition]:
    if door.option is None:
        return [door.node.gate] if door.node.gate else []
    return conditions_for(scenario, door.option)


def supplied_by(effects: Iterable[Effect]) -> Iterator[Variable]:
    for effect in with_event_bodies(effects):
        if isinstance(effect, Schedule) or (isinstance(effect, Assign) and effect.value is True):
            yield written_by(effect)


class Possibilities:
    """It only grows. Each thing in it is marked with the repair, if any, without which it would not be there."""

    def __init__(self, scenario: Scenario, usage: Usage) -> None:
        self._scenario = scenario
        self._usage = usage
        self.arrived: dict[str, Because] = {}
        self.opened: dict[tuple[str, int | None], Because] = {}
        self.supplied: dict[Variable, Because] = {}
        self.waiting: dict[Variable, list[Door]] = {}
        """The doors met so far that wait for each variable."""
        self.newly_wanted: deque[Variable] = deque()
        self.loose_links: deque[tuple[Link, Node]] = deque()
        """Links met that play does not follow: they name nothing, or are a redirect without a gate."""
        self._doors: deque[Door] = deque()
        self._because: Because = ()

    def grow(self, because: Because, places: Iterable[str] = (), variables: Iterable[Variable] = ()) -> None:
        self._because = because
        for variable in variables:
            self._supply(variable)
        for place in places:
            self._arrive(place)
        while self._doors:
            self._try(self._doors.popleft())

    def lacking(self, door: Door) -> Iterator[Variable]:
        """The variables that could help to open the door, and are not yet supplied."""
        for condition in _conditions_at(door, self._scenario):
            for test, wanted in leaves(condition):
                if isinstance(test, Compare) and not self._may_be(test, wanted):
                    yield test.variable

    def _may_be(self, condition: Condition, wanted: bool) -> bool:
        if isinstance(condition, Combine):
            parts_wanted = wanted != (condition.mode == "none")
            needs_every_part = wanted != (condition.mode == "any")
            return (all if needs_every_part else any)(self._may_be(part, parts_wanted) for part in condition.parts)
        if isinstance(condition, Compare) and self._usage.is_followed(condition.variable):
            return condition.variable in self.supplied or not needs_true(condition, wanted)
        return True

    def _try(self, door: Door) -> None:
        if door.key in self.opened:
            return
        # A door that lacks nothing and is shut all the same, as by an empty `any_of`, is the prover's to explain.
        lacking = dict.fromkeys(self.lacking(door))
        if lacking and not all(self._may_be(each, True) for each in _conditions_at(door, self._scenario)):
            for variable in lacking:
                self.waiting.setdefault(variable, []).append(door)
                self.newly_wanted.append(variable)
            return
        self.opened[door.key] = self._because
        for variable in supplied_by(door.option.effects if door.option else door.node.on_enter):
            self._supply(variable)
        if door.option:
            for link in door.option.links:
                self._follow(link, door.node)
        else:
            self._doors.extend(Door(door.node, option) for option in door.node.options)

    def _supply(self, variable: Variable) -> None:
        if variable not in self.supplied:
            self.supplied[variable] = self._because
            self._doors.extend({door.key: door for door in self.waiting.pop(variable, ())}.values())

    def _follow(self, link: Link, node: Node) -> None:
        if self._scenario.place(link.target):
            self._arrive(link.target)
        else:
            self.loose_links.append((link, node))

    def _arrive(self, target: str) -> None:
        if target in self.arrived:
            return
        for name in route_to(self._scenario, target).places:
            if name in self.arrived or not (place := self._scenario.place(name)):
                return
            self.arrived[name] = self._because
            if isinstance(place, Node):
                self._doors.append(Door(place))
                if place.redirect and not (place.gate and self._scenario.place(place.redirect.target)):
                    self.loose_links.append((place.redirect, place))
