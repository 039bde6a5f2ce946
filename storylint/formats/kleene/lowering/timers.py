"""Gives scheduled events their timers, and finds for which of them the order of firing can matter."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from storylint.formats.kleene.lowering.symbols import Symbols, depends_on_location, exact
from storylint.formats.kleene.structure.events import LONGEST_CHAIN
from storylint.formats.kleene.structure.graph import connected
from storylint.formats.kleene.structure.usage import written_by
from storylint.model import logic
from storylint.model.logic import CLOCK, HERE, LOCATION, Add, Assign, Cancel, Effect, Kind, Move, Schedule, Trigger
from storylint.program.expressions import Variable

_MOST_TRIGGERING = 6


@dataclass(eq=False)
class Timer:
    """One copy of an event in the queue. Each place that schedules the event has its own."""

    schedule: Schedule
    queued: Variable
    left: Variable
    """The time until it is due; 0 while it is not queued."""
    is_lasting: bool
    """To fire the event twice is the same as to fire it once, so one timer serves all its copies."""
    rivals: dict["Timer", "Order"] = field(default_factory=dict)
    """Those that must be seen to fire first if they are due first."""

    @property
    def event(self) -> str:
        return self.schedule.event


class Order(NamedTuple):
    """The flag is set while both of two timers are queued, and `first` is to fire first."""

    flag: Variable
    first: Timer


class Timers:
    def __init__(self, symbols: Symbols, watched: Collection[str], without: str | None) -> None:
        """Events that no test can notice are left out, unless they are watched. So is the event `without`."""
        self._symbols = symbols
        self._initial = set(map(id, symbols.scenario.events))
        self._schedules: dict[str, list[Schedule]] = {}
        cut_off = _too_deep(symbols.effects)
        for effect in symbols.effects:
            if isinstance(effect, Schedule) and effect.event != without and id(effect) not in cut_off:
                self._schedules.setdefault(effect.event, []).append(effect)
        self._by_schedule: dict[int, Timer] = {}
        self.of_event: dict[str, list[Timer]] = {}
        for event in self._noticed(watched):
            self._add(event)
        self.all = [timer for timers in self.of_event.values() for timer in timers]
        self.groups = self._group()
        """Timers that can affect each other, in an order in which no group makes an earlier one due."""

    @cached_property
    def fire_once(self) -> frozenset[Timer]:
        """Those that trigger others, and that nothing which they set off can queue again. Empty if they are many."""
        triggers = {
            timer: [each.event for each in timer.schedule.effects if type(each) is Trigger] for timer in self.all
        }
        bodies = (
            each.effects for events in triggers.values() for event in events for each in self._schedules.get(event, ())
        )
        requeued = {id(effect) for body in bodies for effect in body}
        found = frozenset(timer for timer, events in triggers.items() if events and id(timer.schedule) not in requeued)
        return found if len(found) <= _MOST_TRIGGERING else frozenset()

    @cached_property
    def instant(self) -> list[Timer]:
        """Those with rivals that are due as soon as they are queued."""
        return [timer for timer in self.all if timer.rivals and self.delay_of(timer.schedule) <= 0]

    def of(self, schedule: Schedule) -> Timer | None:
        return self._by_schedule.get(id(schedule))

    def delay_of(self, schedule: Schedule) -> int:
        since = self._symbols.start_time if id(schedule) in self._initial else 0
        return self._symbols.ticks(exact(schedule.delay) - since)

    def takes_time(self, effect: Effect) -> bool:
        travel = self._symbols.scenario.travel
        if isinstance(effect, Move):
            return bool(travel and travel.charged_on_move and not effect.instant)
        return isinstance(effect, Add) and effect.variable == CLOCK and effect.amount > 0

    def _noticed(self, watched: Collection[str]) -> list[str]:
        noticed = {
            name
            for name in self._schedules
            if name in watched or self._symbols.is_kept(logic.Variable(Kind.EVENT, name))
        }
        while fresh := {
            name
            for name, schedules in self._schedules.items()
            if name not in noticed and any(self._matters(each, noticed) for one in schedules for each in one.effects)
        }:
            noticed |= fresh
        return [name for name in self._schedules if name in noticed]

    def _matters(self, effect: Effect, noticed: Collection[str]) -> bool:
        if isinstance(effect, Schedule | Trigger | Cancel):
            return effect.event in noticed
        if self.takes_time(effect) and noticed:
            return True
        if isinstance(effect, Move):
            return self._symbols.is_kept(LOCATION)
        return isinstance(effect, Assign | Add) and self._symbols.is_kept(effect.variable)

    def _add(self, event: str) -> None:
        is_lasting = self._is_lasting(event)
        timers = self.of_event[event] = []
        for schedule in self._schedules[event]:
            if not (is_lasting and timers):
                queued, left = Variable(f"{event} queued", False, hidden=True), Variable(f"{event} in", 0, hidden=True)
                timers.append(Timer(schedule, queued, left, is_lasting))
            self._by_schedule[id(schedule)] = timers[-1]

    def _is_lasting(self, event: str) -> bool:
        """Whether all its copies make the same changes, which nothing else undoes."""
        bodies = [
            [each for each in one.effects if self._matters(each, self._schedules)] for one in self._schedules[event]
        ]
        if not all(type(each) is Assign and not depends_on_location(each) for body in bodies for each in body):
            return False
        changes = [{each.variable: each.value for each in body if isinstance(each, Assign)} for body in bodies]
        if any(each != changes[0] for each in changes):
            return False
        made = {variable[:2]: value for variable, value in changes[0].items()}
        for effect in self._symbols.effects:
            if isinstance(effect, Schedule) and any(type(e) is Cancel and e.event == event for e in effect.effects):
                return False
            if isinstance(effect, Assign | Add) and made.get(effect.variable[:2], _value(effect)) != _value(effect):
                return False
        return True

    def _group(self) -> list[list[Timer]]:
        fleeting = [timer for timer in self.all if not timer.is_lasting]
        prints = {timer: self._footprint(timer) for timer in fleeting}
        triggered = {effect.event for effect in self._symbols.effects if isinstance(effect, Trigger)}
        clashes = [
            (one, other)
            for one, other in combinations(fleeting, 2)
            if prints[one].clashes_with(prints[other])
            or prints[other].clashes_with(prints[one])
            or (one.event == other.event and one.event in triggered)
        ]
        groups = connected(fleeting, clashes)
        for group in groups:
            for one, other in combinations(group, 2):
                if not (self._precedes(one, other) or self._precedes(other, one)):
                    order = Order(Variable(f"{one.event} before {other.event}", False, hidden=True), one)
                    one.rivals[other] = other.rivals[one] = order
        groups.sort(key=lambda group: not any(prints[timer].waits for timer in group))
        return [*groups, *([timer] for timer in self.all if timer.is_lasting)]

    def _precedes(self, one: Timer, other: Timer) -> bool:
        """Whether `one` fires at most once, and `other` is queued only after that."""
        inner = logic.with_event_bodies(one.schedule.effects) if id(one.schedule) in self._initial else ()
        return any(each is other.schedule for each in inner)

    def _footprint(self, timer: Timer) -> "_Footprint":
        found = _Footprint(timer.event)
        for effect in self._done_by(timer.schedule.effects, {timer.event}):
            if isinstance(effect, Schedule | Trigger | Cancel):
                found.events.add(effect.event)
                found.queues |= isinstance(effect, Schedule)
            elif isinstance(effect, Assign | Add | Move):
                found.waits |= self.takes_time(effect)
                found.reads_location |= (
                    self.takes_time(effect) if isinstance(effect, Move) else depends_on_location(effect)
                )
                found.writes.setdefault(written_by(effect)[:2], set()).add(_value(effect))
        return found

    def _done_by(self, effects: Iterable[Effect], seen: set[str]) -> Iterator[Effect]:
        """The effects that matter, and those of the events that they trigger."""
        for effect in effects:
            if self._matters(effect, self.of_event):
                yield effect
                if isinstance(effect, Trigger) and effect.event not in seen:
                    seen.add(effect.event)
                    for schedule in self._schedules[effect.event]:
                        yield from self._done_by(schedule.effects, seen)


def _too_deep(effects: list[Effect]) -> set[int]:
    """The `id`s of the schedules at which a chain of events without delay is cut off. Parents are listed first."""
    depths: dict[int, int] = {}
    for schedule in (effect for effect in effects if isinstance(effect, Schedule)):
        at_once = (each for each in schedule.effects if isinstance(each, Schedule) and not each.delay)
        depths.update(dict.fromkeys(map(id, at_once), depths.get(id(schedule), 0) + 1))
    return {key for key, depth in depths.items() if depth >= LONGEST_CHAIN}


def _value(effect: Assign | Add | Move) -> object:
    """What it writes. All additions are alike, since their order makes no difference."""
    return effect.location if isinstance(effect, Move) else effect.value if isinstance(effect, Assign) else Add


@dataclass
class _Footprint:
    """All that an event may do when it fires."""

    event: str
    writes: dict[tuple[object, ...], set[object]] = field(default_factory=dict)
    events: set[str] = field(default_factory=set)
    """Those that it queues, fires or drops."""
    reads_location: bool = False
    waits: bool = False
    queues: bool = False

    def clashes_with(self, other: "_Footprint") -> bool:
        shared = (values | other.writes[name] for name, values in self.writes.items() if name in other.writes)
        return (
            any(len(values) > 1 or HERE in values for values in shared)
            or (self.reads_location and LOCATION[:2] in other.writes)
            or (self.waits and (other.waits or other.queues))
            or not self.events.isdisjoint((other.event, *other.events))
        )
