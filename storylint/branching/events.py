"""Events that are queued twice over, or that set each other off for longer than play allows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from typing import TYPE_CHECKING, NamedTuple

from storylint.branching.certainty import Certainty, demands, may_stay
from storylint.branching.usage import Site, Usage, Write
from storylint.model.logic import CLOCK, Add, Cancel, Condition, Effect, Kind, Move, Schedule, Trigger, Variable
from storylint.model.scenario import Link, Node, Scenario

if TYPE_CHECKING:
    import networkx as nx

LONGEST_CHAIN = 10
_DEFAULT_TRAVEL_MINUTES = 30


class Rescheduling(NamedTuple):
    event: str
    first: Write
    again: Write


def idle_events(usage: Usage) -> Iterator[Schedule]:
    """The first booking of each event that has no effects, and that nothing tests."""
    for event in usage.variables(Kind.EVENT):
        bookings = [write.effect for write in usage.writes_of(event) if isinstance(write.effect, Schedule)]
        is_tested = event in usage.reads or event.name in usage.maybe_read
        if bookings and not is_tested and not any(booking.effects for booking in bookings):
            yield bookings[0]


def long_chains(usage: Usage) -> Iterator[list[Schedule]]:
    """For each event that begins too long a chain, the chain as far as the first event that is cut off."""
    bookings: dict[str, list[Schedule]] = {}
    for variable in usage.variables(Kind.EVENT):
        bookings[variable.name] = [w.effect for w in usage.writes_of(variable) if isinstance(w.effect, Schedule)]
    every = [booking for each in bookings.values() for booking in each]
    onward = {id(booking): list(_set_off(booking, bookings)) for booking in every}
    chains = {id(booking): [booking] for booking in every}
    for _ in range(LONGEST_CHAIN):
        for booking in every:
            # An event that has fired is out of the queue, so a trigger cannot bring the chain back to it.
            tails = (chains[id(each)] for each in onward[id(booking)])
            tail = max((each for each in tails if not any(link is booking for link in each)), key=len, default=[])
            chains[id(booking)] = max(chains[id(booking)], [booking, *tail[:LONGEST_CHAIN]], key=len)
    overlong = [booking for booking in every if len(chains[id(booking)]) > LONGEST_CHAIN]
    inner = {id(chains[id(booking)][1]) for booking in overlong}
    heads = [booking for booking in overlong if id(booking) not in inner] or overlong[:1]
    return (chains[id(booking)] for booking in heads)


def _set_off(booking: Schedule, bookings: dict[str, list[Schedule]]) -> Iterator[Schedule]:
    for effect in booking.effects:
        if isinstance(effect, Schedule) and effect.delay == 0:
            yield effect
        elif isinstance(effect, Trigger):
            yield from bookings[effect.event]


class Reschedulings:
    """Follows the links on from each place that schedules an event, for as long as the event is still waiting."""

    def __init__(self, scenario: Scenario, usage: Usage, certainty: Certainty, graph: nx.MultiDiGraph[str]) -> None:
        import networkx as nx

        self._scenario = scenario
        self._usage = usage
        self._certainty = certainty
        groups = nx.condensation(graph)
        ranks = {group: rank for rank, group in enumerate(nx.topological_sort(groups))}
        self._rank: dict[str, int] = {name: ranks[group] for name, group in groups.graph["mapping"].items()}
        self._longest_trip: dict[str, float] = {}
        for location in scenario.locations.values():
            for road in location.connections:
                if road.minutes is not None:
                    self._longest_trip[road.target] = max(road.minutes, self._longest_trip.get(road.target, 0))

    def __iter__(self) -> Iterator[Rescheduling]:
        for event in self._usage.variables(Kind.EVENT):
            writes = [write for write in self._usage.writes_of(event) if write.makes_true and not write.site.event]
            for first in writes:
                if again := self._again(event, first, writes):
                    yield Rescheduling(event.name, first, again)
                    break

    def _again(self, event: Variable, first: Write, writes: list[Write]) -> Write | None:
        assert isinstance(first.effect, Schedule)
        known = self._certainty.lasting_after(first.site)

        def is_open(condition: Condition | None) -> bool:
            return (event, True) not in demands(condition) and not self._certainty.shuts(known, condition)

        goals = {id(write.effect): write for write in writes if is_open(_condition_at(write.site))}
        last = max((self._rank[write.site.node.id] for write in goals.values() if write.site.node), default=-1)
        effects = _effects_at(first.site) or self._scenario.events
        rest = effects[next(index for index, each in enumerate(effects) if each is first.effect) + 1 :]
        start = self._usage.starting.get(CLOCK) if first.site.node is None else 0
        pending = [(start if isinstance(start, int | float) else 0, 0, first.site, tuple(rest))]
        seen: set[tuple[str, int]] = set()
        while pending:
            time, _, site, effects = heappop(pending)
            for effect in effects:
                if id(effect) in goals:
                    return goals[id(effect)]
                if isinstance(effect, Cancel | Trigger) and effect.event == event.name:
                    time = first.effect.delay
                    break
                time += self._duration(effect)
            for following, wait in self._following(site, is_open) if time < first.effect.delay else ():
                assert following.node
                key = following.node.id, following.option.span.start if following.option else -1
                if key not in seen and self._rank[key[0]] <= last and time + wait < first.effect.delay:
                    seen.add(key)
                    heappush(pending, (time + wait, len(seen), following, _effects_at(following)))
        return None

    def _following(self, site: Site, is_open: Callable[[Condition | None], bool]) -> Iterator[tuple[Site, float]]:
        """What may run next, and how long after."""
        scenario = self._scenario
        if site.node and (site.option is None or may_stay(site.option, scenario)):
            yield from ((Site(site.node, option), 0) for option in site.node.options if is_open(option.guard))
        links: Iterable[Link | None] = site.option.links if site.option else () if site.node else (scenario.start,)
        for link in links:
            node = scenario.place(link.target) if link else None
            if isinstance(node, Node) and not is_open(node.gate):
                node = scenario.place(node.redirect.target) if node.redirect else None
            if isinstance(node, Node) and is_open(node.gate):
                yield Site(node), node.elapsed

    def _duration(self, effect: Effect) -> float:
        """A trip is taken at its longest, so that an event that may have fired on the way raises no alarm."""
        travel = self._scenario.travel
        if isinstance(effect, Move) and travel and travel.charged_on_move and not effect.instant:
            default = _DEFAULT_TRAVEL_MINUTES if travel.default_minutes is None else travel.default_minutes
            return 60 * self._longest_trip.get(effect.location, default)
        return effect.amount if isinstance(effect, Add) and effect.variable == CLOCK else 0


def _condition_at(site: Site) -> Condition | None:
    return site.option.guard if site.option else site.node.gate if site.node else None


def _effects_at(site: Site) -> tuple[Effect, ...]:
    return site.option.effects if site.option else site.node.on_enter if site.node else ()
