"""Events that can be scheduled again while they are still waiting."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from storylint.formats.kleene.structure.certainty import Certainty, demands, may_stay
from storylint.formats.kleene.structure.graph import edges_from, played_nodes, rings
from storylint.formats.kleene.structure.usage import Site, Usage, Write, written_by
from storylint.model.logic import CLOCK, Add, Cancel, Condition, Effect, Kind, Move, Schedule, Trigger
from storylint.model.scenario import Link, Node, Option, Scenario

_MOST_STEPS = 100_000


class Rescheduling(NamedTuple):
    event: str
    first: Write
    again: Write


class _Wait(NamedTuple):
    """The time between one scheduling of an event and its firing."""

    booking: Schedule
    site: Site
    known: int
    certainty: Certainty

    def allows(self, condition: Condition | None) -> bool:
        needs_it_fired = (written_by(self.booking), True) in demands(condition)
        return not needs_it_fired and not self.certainty.shuts(self.known, condition)

    def is_ended_by(self, effect: Effect) -> bool:
        return isinstance(effect, Cancel | Trigger) and effect.event == self.booking.event


class Reschedulings:
    """Follows the links on from each place that schedules an event, quickest first, until the event is due."""

    def __init__(
        self, scenario: Scenario, usage: Usage, certainty: Certainty, is_played: Callable[[Site], bool]
    ) -> None:
        self._scenario = scenario
        self._is_played = is_played
        edges = [edge for node in played_nodes(scenario) for edge in edges_from(node)]
        groups = rings(scenario.nodes, ((edge.node.id, edge.link.target) for edge in edges if edge.node))
        self._rank = {name: rank for rank, group in enumerate(groups) for name in group}
        self._ways_in: dict[str, list[Option | None]] = {}
        for edge in edges:
            self._ways_in.setdefault(edge.link.target, []).append(edge.option)
        self._longest_trip: dict[str, float] = {}
        for location in scenario.locations.values():
            for road in location.connections:
                if road.minutes is not None:
                    self._longest_trip[road.target] = max(road.minutes, self._longest_trip.get(road.target, 0))
        clock = usage.starting.get(CLOCK)
        self._starting_time = clock if isinstance(clock, int | float) else 0
        self._steps_left = _MOST_STEPS
        self.found: list[Rescheduling] = []
        self.unfollowed: list[str] = []
        """The events for which the steps ran out."""
        for event in usage.variables(Kind.EVENT):
            writes = [write for write in usage.writes_of(event) if write.makes_true and not write.site.event]
            self._follow([write for write in writes if is_played(write.site)], certainty)

    def _follow(self, writes: list[Write], certainty: Certainty) -> None:
        for first in writes:
            assert isinstance(first.effect, Schedule)
            wait = _Wait(first.effect, first.site, certainty.lasting_after(first.site), certainty)
            goals = {id(write.effect): write for write in writes if self._may_come_to(write, wait)}
            if goals and (again := self._search(wait, goals)):
                self.found.append(Rescheduling(first.effect.event, first, again))
                return
            if goals and self._steps_left < 0:
                self.unfollowed.append(first.effect.event)
                return

    def _may_come_to(self, write: Write, wait: _Wait) -> bool:
        """A quick test that spares most searches: the last step to it must be open."""
        node, option = write.site.node, write.site.option
        if node is None or not wait.allows(option.guard if option else node.gate):
            return False
        stays = write.effect is not wait.booking or (option is not None and may_stay(option, self._scenario))
        if wait.site.node is None or (node is wait.site.node and stays):
            return True
        return any(way is None or wait.allows(way.guard) for way in self._ways_in.get(node.id, ()))

    def _search(self, wait: _Wait, goals: dict[int, Write]) -> Write | None:
        last_rank = max(self._rank[write.site.node.id] for write in goals.values() if write.site.node)
        effects = self._effects_at(wait.site)
        rest = effects[next(index for index, each in enumerate(effects) if each is wait.booking) + 1 :]
        pending = [(0 if wait.site.node else self._starting_time, 0, wait.site, rest)]
        seen: set[tuple[str, int]] = set()
        while pending and self._steps_left >= 0:
            time, _, site, effects = heappop(pending)
            for effect in effects:
                if id(effect) in goals:
                    return goals[id(effect)]
                if wait.is_ended_by(effect):
                    break
                time += self._duration(effect)
            else:
                for node, following, later in self._next(site, wait, time):
                    self._steps_left -= 1
                    key = node.id, following.option.span.start if following.option else -1
                    is_in_time = self._rank[node.id] <= last_rank and later < wait.booking.delay
                    if key not in seen and is_in_time and self._is_played(following):
                        seen.add(key)
                        heappush(pending, (later, len(seen), following, self._effects_at(following)))
        return None

    def _next(self, site: Site, wait: _Wait, time: float) -> Iterator[tuple[Node, Site, float]]:
        """What may run next, and when."""
        scenario = self._scenario
        if site.node and (site.option is None or may_stay(site.option, scenario)):
            options = (option for option in site.node.options if wait.allows(option.guard))
            yield from ((site.node, Site(site.node, option), time) for option in options)
        links: Iterable[Link | None] = site.option.links if site.option else () if site.node else (scenario.start,)
        for link in links:
            node = scenario.place(link.target) if link else None
            if isinstance(node, Node) and not wait.allows(node.gate):
                node = scenario.place(node.redirect.target) if node.redirect else None
            if isinstance(node, Node) and wait.allows(node.gate):
                yield node, Site(node), time + node.elapsed

    def _effects_at(self, site: Site) -> tuple[Effect, ...]:
        return site.option.effects if site.option else site.node.on_enter if site.node else self._scenario.events

    def _duration(self, effect: Effect) -> float:
        """A trip is taken at its longest, so that an event that may have fired on the way raises no alarm."""
        travel = self._scenario.travel
        if isinstance(effect, Move) and travel and travel.charged_on_move and not effect.instant:
            return 60 * self._longest_trip.get(effect.location, travel.usual_minutes)
        return effect.amount if isinstance(effect, Add) and effect.variable == CLOCK else 0
