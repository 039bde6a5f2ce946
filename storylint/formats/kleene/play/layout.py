"""Which bit or slot holds each variable. Only what some condition tests is kept."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import isfinite, lcm

from storylint.model.logic import (
    ALIVE,
    CLOCK,
    HERE,
    LOCATION,
    Add,
    Assign,
    Compare,
    Condition,
    Datum,
    Effect,
    Kind,
    Move,
    Schedule,
    Variable,
    leaves,
    with_event_bodies,
)
from storylint.model.scenario import Scenario

NUMBERS = (Kind.TRAIT, Kind.RELATIONSHIP, Kind.LOCATION_PROPERTY, Kind.CLOCK)
NAMES = (Kind.LOCATION, Kind.NPC, Kind.ENVIRONMENT)
"""These have a bit for each value that is tested."""
A_NUMBER = 0
"""Stands for every number among the values of an environment, whose slot says which."""
DEFAULT_TRAVEL_MINUTES = 30
_FEW = 4


def conditions_of(scenario: Scenario) -> Iterator[Condition | None]:
    for node in scenario.nodes.values():
        yield node.gate
        yield from (option.guard for option in node.options)
    yield from (location.gate for location in scenario.locations.values())


def effects_of(scenario: Scenario) -> Iterator[Effect]:
    yield from with_event_bodies(scenario.events)
    for node in scenario.nodes.values():
        yield from with_event_bodies(node.on_enter)
        for option in node.options:
            yield from with_event_bodies(option.effects)


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def exact(number: int | float) -> int | Fraction:
    """The number as its author wrote it, so that 0.1 + 0.2 is 0.3."""
    if isinstance(number, int):
        return number
    return Fraction(repr(number)) if isfinite(number) else -(10**400) if number < 0 else 10**400


class Layout:
    def __init__(self, scenario: Scenario) -> None:
        self.bits: dict[Variable, dict[Datum, int]] = {}
        self.slots: dict[Variable, int] = {}
        self.scales: list[int] = []
        self._bit_count = 0
        tests = [leaf for each in conditions_of(scenario) for leaf, _ in leaves(each) if isinstance(leaf, Compare)]
        effects = list(effects_of(scenario))
        start = scenario.starting_values()
        moves = (effect.location for effect in effects if isinstance(effect, Move))
        self.locations = list(dict.fromkeys([*([str(start[LOCATION])] if start.get(LOCATION) else []), *moves]))
        """Everywhere that the player may be."""
        self.has_events = any(isinstance(effect, Schedule) for effect in effects)
        changes = [effect for effect in effects if isinstance(effect, Assign | Add)]
        is_timed = self.has_events or any(test.variable == CLOCK for test in tests)
        written: list[Compare | Assign | Add] = [*tests, *changes]
        if (is_timed and scenario.travel) or any(map(_depends_on_location, written)):
            for location in self.locations:
                self._add_bit(LOCATION, location)
        if start.get(ALIVE) is False or any(change.variable == ALIVE for change in changes):
            self._add_bit(ALIVE, True)
        for test in _companions_together(scenario, tests):
            for variable in self.meanings(test.variable):
                self._hold(variable, test)
        self.time_scale = lcm(*(exact(time).denominator for time in _times(scenario, effects, tests)))
        numbers = [
            *start.items(),
            *((each.variable, each.amount if isinstance(each, Add) else each.value) for each in written),
        ]
        for variable, number in numbers:
            if isinstance(number, float):
                for slot in (self.slots[each] for each in self.meanings(variable) if each in self.slots):
                    self.scales[slot] = lcm(self.scales[slot], exact(number).denominator)
        if CLOCK in self.slots:
            self.scales[self.slots[CLOCK]] = self.time_scale

    def meanings(self, variable: Variable) -> list[Variable]:
        """What a variable of "here" may stand for."""
        if variable.place is not HERE:
            return [variable]
        return [variable._replace(place=place) for place in (*self.locations, None)]

    def mask(self, variable: Variable, value: Datum = True) -> int:
        return self.bits.get(variable, {}).get(value, 0)

    def whole(self, slot: int, number: int | float) -> int:
        return int(exact(number) * self.scales[slot])

    def new_mask(self) -> int:
        self._bit_count += 1
        return 1 << self._bit_count - 1

    def new_slot(self, scale: int = 1) -> int:
        self.scales.append(scale)
        return len(self.scales) - 1

    def _hold(self, variable: Variable, test: Compare) -> None:
        if variable.kind in NUMBERS or (variable.kind is Kind.ENVIRONMENT and is_number(test.value)):
            if variable not in self.slots:
                self.slots[variable] = self.new_slot()
            if variable.kind is Kind.ENVIRONMENT:
                self._add_bit(variable, A_NUMBER)
        elif variable.kind in NAMES:
            for value in self.locations if test.value is HERE else [test.value]:
                self._add_bit(variable, str(value))
        else:
            self._add_bit(variable, True)

    def _add_bit(self, variable: Variable, value: Datum) -> None:
        masks = self.bits.setdefault(variable, {})
        if value not in masks:
            masks[value] = self.new_mask()


def _companions_together(scenario: Scenario, tests: list[Compare]) -> list[Compare]:
    """Puts variables that are set together, such as an item and the flag that says it was taken, next to each other.

    A decision diagram over many such pairs is small in this order, and doubles with each pair that is kept apart.
    """
    ranks: dict[Variable, int] = {}
    for test in tests:
        ranks.setdefault(test.variable, len(ranks))
    inside = {
        name: _assigned(node.on_enter, *(o.effects for o in node.options)) for name, node in scenario.nodes.items()
    }
    # What is set all over the story belongs with nothing in particular, and neither does all that a hub sets.
    times_set = Counter(variable for variables in inside.values() for variable in variables)
    rooms = {name: variables for name, variables in inside.items() if len(variables) <= _FEW}
    for option in (option for node in scenario.nodes.values() for option in node.options):
        group = _assigned(option.effects).union(*(rooms.get(link.target, ()) for link in option.links))
        own = [variable for variable in group if variable in ranks and times_set[variable] <= _FEW]
        if len(own) > 1:
            ranks.update(dict.fromkeys(own, min(map(ranks.__getitem__, own))))
    return sorted(tests, key=lambda test: ranks[test.variable])


def _assigned(*lists: tuple[Effect, ...]) -> set[Variable]:
    return {effect.variable for effects in lists for effect in effects if isinstance(effect, Assign)}


def _depends_on_location(written: Compare | Assign | Add) -> bool:
    return written.variable.place is HERE or (not isinstance(written, Add) and written.value is HERE)


def _times(scenario: Scenario, effects: list[Effect], tests: list[Compare]) -> Iterator[int | float]:
    """Every span or point of time in the scenario. Minutes are whole in any unit that makes as many seconds whole."""
    yield from (node.elapsed for node in scenario.nodes.values())
    yield from (effect.delay for effect in effects if isinstance(effect, Schedule))
    yield from (effect.amount for effect in effects if isinstance(effect, Add) and effect.variable == CLOCK)
    others = [
        scenario.starting_values().get(CLOCK),
        scenario.travel and scenario.travel.default_minutes,
        *(test.value for test in tests if test.variable == CLOCK),
        *(way.minutes for location in scenario.locations.values() for way in location.connections),
    ]
    yield from (time for time in others if isinstance(time, float))
