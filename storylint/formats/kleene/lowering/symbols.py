"""The goals and variables that all lowerings of one scenario share. Only what some condition tests is kept."""

from collections.abc import Iterator
from fractions import Fraction
from math import gcd, isfinite, lcm

from storylint.formats.kleene.structure.gates import gains_before_gates, redirect_circles
from storylint.formats.kleene.structure.graph import all_edges, played_nodes
from storylint.formats.kleene.structure.usage import conditions_of, effects_of
from storylint.model import logic
from storylint.model.logic import ALIVE, CLOCK, HERE, LOCATION, Add, Assign, Compare, Kind, Move
from storylint.model.scenario import Scenario
from storylint.program.blocks import Choice, Place
from storylint.program.expressions import Variable
from storylint.program.values import Value

_NUMBERS = (Kind.TRAIT, Kind.RELATIONSHIP, Kind.LOCATION_PROPERTY, Kind.CLOCK)
NAMES = (Kind.LOCATION, Kind.NPC, Kind.ENVIRONMENT)
A_NUMBER = ("number",)
"""The state of an environment that holds a number, and no text."""
Number = int | float


class Symbols:
    def __init__(self, scenario: Scenario, also_tested: tuple[Compare, ...] = ()) -> None:
        """`also_tested` keeps variables for a question, although the scenario may never test them."""
        self.scenario = scenario
        self.places = {name: Place(name, node.span) for name, node in scenario.nodes.items()}
        self.places |= {name: Place(name, ending.span, "ending") for name, ending in scenario.endings.items()}
        targets = (edge.link.target for edge in all_edges(scenario))
        self.missing = {name: Place(name, None, "probe") for name in targets if name not in self.places}
        """What broken links name."""
        self.choices = {
            node.id: [Choice(node.id, option.id, option.span) for option in node.options]
            for node in played_nodes(scenario)
        }
        self.circles = {probe(): circle for circle in redirect_circles(scenario)}
        """Probes that are passed when all the gates of a circle have turned a player away."""
        self.gains = {probe(): gain for gain in gains_before_gates(scenario)}
        """Probes that are passed when a player is turned back, and the option is still open."""
        self.tests = [
            leaf for each in conditions_of(scenario) for leaf, _ in logic.leaves(each) if type(leaf) is Compare
        ]
        self.tests += also_tested
        self.effects = list(effects_of(scenario))
        self._start = start = scenario.starting_values()
        moves = (effect.location for effect in self.effects if isinstance(effect, Move))
        self.locations = list(dict.fromkeys([*([str(start[LOCATION])] if start.get(LOCATION) else []), *moves]))
        """Everywhere that the player may be."""
        self.start_time = exact(now) if isinstance(now := start.get(CLOCK), Number) else 0
        self.tick = _greatest_common_divisor(list(self._spans_of_time()))
        """The seconds in the unit of all timers, and of the clock, which counts from the start of play."""
        self._names: dict[logic.Variable, set[str]] = {}
        self._scales: dict[logic.Variable, int] = {}
        self.states: dict[logic.Variable, Variable] = {}
        """Each holds a bool, a name that some test asks for, None, or `A_NUMBER`."""
        self.numbers: dict[logic.Variable, Variable] = {}
        self._declare()

    def meanings(self, variable: logic.Variable) -> list[logic.Variable]:
        """What a variable of "here" may stand for."""
        if variable.place is not HERE:
            return [variable]
        return [variable._replace(place=place) for place in (*self.locations, None)]

    def is_kept(self, variable: logic.Variable) -> bool:
        """Whether the program has it, in any of its meanings."""
        return any(each in self.states or each in self.numbers for each in self.meanings(variable))

    def state_for(self, variable: logic.Variable, value: logic.Datum) -> Value:
        if variable.kind not in NAMES:
            return value is True
        if variable.kind is Kind.ENVIRONMENT and is_number(value):
            return A_NUMBER
        return str(value) if value is not None and str(value) in self._names[variable] else None

    def scaled(self, variable: logic.Variable, number: Number) -> int | Fraction:
        """It is whole, except for a time of day that the clock never shows exactly."""
        if variable == CLOCK:
            return (exact(number) - self.start_time) / self.tick
        return int(exact(number) * self._scales[variable])

    def unscaled(self, variable: logic.Variable, number: int) -> Fraction:
        return self.start_time + number * self.tick if variable == CLOCK else Fraction(number, self._scales[variable])

    def ticks(self, seconds: Number | Fraction) -> int:
        return int((exact(seconds) if isinstance(seconds, float) else seconds) / self.tick)

    def _declare(self) -> None:
        changes = [effect for effect in self.effects if isinstance(effect, Assign | Add)]
        written: list[Compare | Assign | Add] = [*self.tests, *changes]
        is_timed = any(type(each) is logic.Schedule for each in self.effects) or any(
            test.variable == CLOCK for test in self.tests
        )
        if (is_timed and self.scenario.travel) or any(map(depends_on_location, written)):
            self._names[LOCATION] = set(self.locations)
        if self._start.get(ALIVE) is False or any(change.variable == ALIVE for change in changes):
            self._names[ALIVE] = set()
        for test in self.tests:
            for variable in self.meanings(test.variable):
                if variable.kind in _NUMBERS or (variable.kind is Kind.ENVIRONMENT and is_number(test.value)):
                    self._scales[variable] = 1
                if variable.kind not in _NUMBERS:
                    names = self.locations if test.value is HERE else [str(test.value)]
                    self._names.setdefault(variable, set()).update(names)
        figures = ((each.variable, each.amount if isinstance(each, Add) else each.value) for each in written)
        for figured, number in (*self._start.items(), *figures):
            for variable in self.meanings(figured) if isinstance(number, float) else ():
                if variable in self._scales and isinstance(number, float):
                    self._scales[variable] = lcm(self._scales[variable], exact(number).denominator)
        for variable in self._names:
            state = self.state_for(variable, self._start.get(variable, variable.default))
            self.states[variable] = Variable(_label(variable), state, hidden=True)
        for variable in self._scales:
            first = self._start.get(variable)
            whole = int(self.scaled(variable, first)) if isinstance(first, Number) and is_number(first) else 0
            self.numbers[variable] = Variable(_label(variable), whole, hidden=True)

    def _spans_of_time(self) -> Iterator[int | Fraction]:
        scenario, initial = self.scenario, set(map(id, self.scenario.events))
        yield from (exact(node.elapsed) for node in scenario.nodes.values())
        for effect in self.effects:
            if isinstance(effect, logic.Schedule):
                yield exact(effect.delay) - (self.start_time if id(effect) in initial else 0)
            elif isinstance(effect, Add) and effect.variable == CLOCK:
                yield exact(effect.amount)
        if scenario.travel:
            ways = (way for location in scenario.locations.values() for way in location.connections)
            minutes = (scenario.travel.usual_minutes, *(way.minutes for way in ways if way.minutes is not None))
            yield from (60 * exact(each) for each in minutes)


def probe() -> Place:
    return Place("", None, "probe")


def is_number(value: object) -> bool:
    return isinstance(value, Number) and not isinstance(value, bool)


def exact(number: Number) -> int | Fraction:
    """The number as its author wrote it, so that 0.1 + 0.2 is 0.3."""
    if isinstance(number, int):
        return number
    return Fraction(repr(number)) if isfinite(number) else -(10**400) if number < 0 else 10**400


def depends_on_location(written: Compare | Assign | Add) -> bool:
    return written.variable.place is HERE or (not isinstance(written, Add) and written.value is HERE)


def _greatest_common_divisor(numbers: list[int | Fraction]) -> Fraction:
    return Fraction(gcd(*(each.numerator for each in numbers)) or 1, lcm(*(each.denominator for each in numbers)))


def _label(variable: logic.Variable) -> str:
    return " ".join(filter(None, (variable.kind, variable.name, variable.place and f"of {variable.place}")))
