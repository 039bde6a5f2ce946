"""Compiles effects. One that is not understood does nothing here."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from storylint.formats.kleene.play.layout import A_NUMBER, DEFAULT_TRAVEL_MINUTES, NAMES, Layout, exact, is_number
from storylint.formats.kleene.play.program import (
    CHAIN_LIMIT,
    Booking,
    Cases,
    Drop,
    Event,
    Fire,
    Flip,
    Op,
    Put,
    Queue,
    Shift,
    Wait,
)
from storylint.model.logic import (
    CLOCK,
    HERE,
    LOCATION,
    Add,
    Assign,
    Cancel,
    Datum,
    Effect,
    Kind,
    Move,
    Schedule,
    Trigger,
    Variable,
)
from storylint.model.scenario import Scenario


class Twist(NamedTuple):
    """A change to one event, made to learn whether a verdict rests on it."""

    event: str
    change: Literal["never comes", "is put off when rescheduled"]


class Effects:
    def __init__(self, scenario: Scenario, layout: Layout, twist: Twist | None) -> None:
        self._twist = twist
        self.events: list[Event] = []
        self.bookings: list[Booking] = []
        self._layout = layout
        self._travel = scenario.travel
        self._numbers: dict[str, int] = {}
        self._booked: dict[tuple[int, str], int] = {}
        self._ways: dict[str, dict[str, int | float | None]] = {}
        for location in scenario.locations.values():
            for way in location.connections:
                self._ways.setdefault(way.target, {}).setdefault(location.id, way.minutes)

    def of(self, effects: Iterable[Effect], depth: int = 0) -> tuple[Op, ...]:
        return tuple(op for effect in effects for op in self._ops(effect, depth))

    def assignments(self, values: Mapping[Variable, Datum]) -> tuple[Op, ...]:
        return tuple(op for variable, value in values.items() for op in self._assign(variable, value))

    def passing(self, amount: int | float, unit: int = 1) -> tuple[Op, ...]:
        layout = self._layout
        time = int(exact(amount) * unit * layout.time_scale)
        if time <= 0:
            return ()
        clock = (Shift(layout.slots[CLOCK], time),) if CLOCK in layout.slots else ()
        return (*clock, Wait(time)) if layout.has_events else clock

    def queued(self, schedule: Schedule, since: int | float = 0, depth: int = 0) -> tuple[Op, ...]:
        if self._twist == (schedule.event, "never comes"):
            return ()
        event = self._event(schedule.event)
        ops = (*self._assign(Variable(Kind.EVENT, schedule.event), True), *self.of(schedule.effects, depth + 1))
        key = event, repr(ops)  # Not the ops themselves: as tuples, two kinds of op can be equal.
        if key not in self._booked:
            self._booked[key] = len(self.bookings)
            self.bookings.append(Booking(event, self._layout.new_mask(), ops))
            self.events[event].bookings.append(self._booked[key])
            self.events[event].queued |= self.bookings[-1].mask
        queue = Queue(self._booked[key], int((exact(schedule.delay) - exact(since)) * self._layout.time_scale))
        return (Drop(event), queue) if self._twist == (schedule.event, "is put off when rescheduled") else (queue,)

    def _ops(self, effect: Effect, depth: int) -> tuple[Op, ...]:
        if isinstance(effect, Assign | Add):
            if effect.variable.place is not HERE and (isinstance(effect, Add) or effect.value is not HERE):
                return self._change(effect, None)
            places = self._layout.locations
            return self._by_location(
                {place: self._change(effect, place) for place in places}, self._change(effect, None)
            )
        if isinstance(effect, Move):
            return (*self._journey(effect), *self._assign(LOCATION, effect.location))
        if isinstance(effect, Schedule):
            if effect.delay:
                return self.queued(effect)
            return self.queued(effect, depth=depth) if depth < CHAIN_LIMIT else ()
        if isinstance(effect, Trigger):
            return (Fire(self._event(effect.event)),)
        return (Drop(self._event(effect.event)),) if isinstance(effect, Cancel) else ()

    def _change(self, effect: Assign | Add, here: str | None) -> tuple[Op, ...]:
        variable = effect.variable._replace(place=here) if effect.variable.place is HERE else effect.variable
        if isinstance(effect, Assign):
            return self._assign(variable, here if effect.value is HERE else effect.value)
        if variable == CLOCK:
            return self.passing(effect.amount)
        slot = self._layout.slots.get(variable)
        shift = () if slot is None else (Shift(slot, self._layout.whole(slot, effect.amount)),)
        return (*self._flip(variable, A_NUMBER), *shift)

    def _assign(self, variable: Variable, value: Datum) -> tuple[Op, ...]:
        slot = self._layout.slots.get(variable)
        number = value if isinstance(value, int | float) and is_number(value) else None
        put = () if slot is None else (Put(slot, self._layout.whole(slot, number or 0)),)
        if variable.kind is Kind.ENVIRONMENT and number is not None:
            value = A_NUMBER
        elif variable.kind in NAMES and value is not None:
            value = str(value)
        return (*self._flip(variable, value), *put)

    def _flip(self, variable: Variable, value: Datum) -> tuple[Op, ...]:
        masks = self._layout.bits.get(variable)
        if not masks:
            return ()
        on = masks.get(value, 0)
        return (Flip(sum(masks.values()) & ~on, on),)

    def _journey(self, move: Move) -> tuple[Op, ...]:
        travel = self._travel
        if move.instant or not travel or not travel.charged_on_move:
            return ()
        usual = DEFAULT_TRAVEL_MINUTES if travel.default_minutes is None else travel.default_minutes
        ways = self._ways.get(move.location, {}).items()
        cases = {place: self.passing(minutes, 60) for place, minutes in ways if minutes is not None}
        return self._by_location(cases, self.passing(usual, 60))

    def _by_location(self, cases: dict[str, tuple[Op, ...]], otherwise: tuple[Op, ...]) -> tuple[Op, ...]:
        masks = ((self._layout.mask(LOCATION, place), ops) for place, ops in cases.items())
        differing = tuple((mask, ops) for mask, ops in masks if mask and repr(ops) != repr(otherwise))
        return (Cases(differing, otherwise),) if differing else otherwise

    def _event(self, name: str) -> int:
        if name not in self._numbers:
            self._numbers[name] = len(self.events)
            self.events.append(Event(name, self._layout.new_slot(self._layout.time_scale)))
        return self._numbers[name]
