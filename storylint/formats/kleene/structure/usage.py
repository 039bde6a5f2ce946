"""Who sets and who tests each variable, wherever in the scenario that is written."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from storylint.formats.kleene.structure.graph import played_nodes
from storylint.model.logic import (
    HERE,
    LOCATION,
    Add,
    Assign,
    Cancel,
    Compare,
    Condition,
    Effect,
    Kind,
    Move,
    Schedule,
    Trigger,
    UnknownCondition,
    UnknownEffect,
    Variable,
    leaves,
    with_event_bodies,
)
from storylint.model.scenario import Location, Node, Option, Scenario
from storylint.source.text import Span

Change = Assign | Add | Move | Schedule | Trigger | Cancel
_SWITCHES = (Kind.FLAG, Kind.ITEM, Kind.LOCATION_FLAG, Kind.EVENT)


class Site(NamedTuple):
    """Where a condition or an effect is written. A node alone means its gate or its arrival."""

    node: Node | None = None
    option: Option | None = None
    location: Location | None = None
    event: str | None = None
    """The event in whose body it is. The node and the option are then those that schedule the event, if any do."""

    def __str__(self) -> str:
        if self.node:
            return f"{self.node.id}/{self.option.id}" if self.option else self.node.id
        return self.location.id if self.location else self.event or "start"


class Read(NamedTuple):
    test: Compare
    wanted: bool
    """False under `none_of`, where the test has to fail."""
    site: Site

    @property
    def needs_true(self) -> bool:
        """For a flag, an item or an event: whether the way opens by its being true."""
        return needs_true(self.test, self.wanted)


class Write(NamedTuple):
    effect: Change
    site: Site

    @property
    def makes_true(self) -> bool:
        """Sets a flag, gives an item or schedules an event."""
        return isinstance(self.effect, Schedule) or (isinstance(self.effect, Assign) and self.effect.value is True)


class Usage:
    """Lists are in the order written. A move writes `LOCATION`; to schedule, trigger or cancel writes the event."""

    def __init__(self, scenario: Scenario) -> None:
        self.reads: dict[Variable, list[Read]] = {}
        self.writes: dict[Variable, list[Write]] = {}
        self.maybe_read: set[str] = set()
        """The words in conditions that storylint does not understand."""
        self.maybe_written: set[str] = set()
        """The words in effects that storylint does not understand."""
        self.starting = scenario.starting_values()
        self._declared_at = {initial.variable: initial.span for initial in reversed(scenario.initial)}
        self._add_effects(scenario.events, Site())
        for location in scenario.locations.values():
            self._add_condition(location.gate, Site(location=location))
        for node in played_nodes(scenario):
            self._add_condition(node.gate, Site(node))
            self._add_effects(node.on_enter, Site(node))
            for option in node.options:
                self._add_condition(option.guard, Site(node, option))
                self._add_effects(option.effects, Site(node, option))
        self._provided = scenario.provided
        self._roaming = {(each.kind, each.name) for each in (*self.reads, *self.writes) if each.place is HERE}
        self._sourced = {each for each, writes in self.writes.items() if any(write.makes_true for write in writes)}

    def variables(self, *kinds: Kind) -> list[Variable]:
        """Those of these kinds that are declared, written or read."""
        return [each for each in {**self.starting, **self.writes, **self.reads} if each.kind in kinds]

    def reads_of(self, variable: Variable) -> list[Read]:
        return self.reads.get(variable, [])

    def writes_of(self, variable: Variable) -> list[Write]:
        return self.writes.get(variable, [])

    def spans_of(self, variable: Variable) -> list[Span]:
        """Every place that declares, tests or changes it, in the order written."""
        spans = {read.test.span for read in self.reads_of(variable)}
        spans |= {write.effect.span for write in self.writes_of(variable)}
        spans |= {self._declared_at[variable]} if variable in self._declared_at else set()
        return sorted(spans, key=lambda span: span.start)

    def names(self, kind: Kind) -> list[str]:
        return [variable.name for variable in self.variables(kind)]

    def valueless(self, *kinds: Kind) -> list[Variable]:
        """Those that are tested, and that neither start with a value nor are given one."""
        given = {*self.writes, *(each for each, value in self.starting.items() if value is not None)}
        given_anywhere = {(each.kind, each.name) for each in given}
        return [
            each
            for each in self.reads
            if each.kind in kinds
            and each.name not in self.maybe_written
            and each._replace(place=HERE) not in given
            and ((each.kind, each.name) not in given_anywhere if each.place is HERE else each not in given)
        ]

    def is_opaque(self, variable: Variable) -> bool:
        """Whether it may change, or be tested, in ways that this index does not list under it."""
        return (
            variable in self._provided
            or variable.name in self.maybe_written
            or (variable.kind, variable.name) in self._roaming
            or is_improvised(variable)
        )

    def is_followed(self, variable: Variable) -> bool:
        """Whether it is either true or false, and every way of making it true is known."""
        return variable.kind in _SWITCHES and not self.is_opaque(variable)

    def has_no_source(self, variable: Variable) -> bool:
        """Whether it starts false and nothing, in reach or not, makes it true."""
        return self.is_followed(variable) and self.starting.get(variable) is not True and variable not in self._sourced

    def _add_condition(self, condition: Condition | None, site: Site) -> None:
        for test, wanted in leaves(condition):
            if isinstance(test, UnknownCondition):
                self.maybe_read |= test.names
            else:
                self.reads.setdefault(test.variable, []).append(Read(test, wanted, site))

    def _add_effects(self, effects: Iterable[Effect], site: Site) -> None:
        for effect in effects:
            if isinstance(effect, UnknownEffect):
                self.maybe_written |= effect.names
                continue
            self.writes.setdefault(written_by(effect), []).append(Write(effect, site))
            if isinstance(effect, Schedule):
                self._add_effects(effect.effects, site._replace(event=effect.event))


def conditions_of(scenario: Scenario) -> Iterator[Condition | None]:
    for node in scenario.nodes.values():
        yield node.gate
        yield from (option.guard for option in node.options)
    yield from (location.gate for location in scenario.locations.values())


def effects_of(scenario: Scenario) -> Iterator[Effect]:
    """All that are written, those in the bodies of events too."""
    yield from with_event_bodies(scenario.events)
    for node in scenario.nodes.values():
        yield from with_event_bodies(node.on_enter)
        for option in node.options:
            yield from with_event_bodies(option.effects)


def written_by(effect: Change) -> Variable:
    if isinstance(effect, Assign | Add):
        return effect.variable
    return LOCATION if isinstance(effect, Move) else Variable(Kind.EVENT, effect.event)


def needs_true(test: Compare, wanted: bool) -> bool:
    return (bool(test.value) == (test.operator == "==")) == wanted


def helps(effect: Effect, test: Compare, wanted: bool) -> bool:
    """Whether the effect can bring the test nearer to coming out as wanted."""
    if not isinstance(effect, Assign | Add | Move | Schedule):
        return False
    written, tested = written_by(effect), test.variable
    if written[:2] != tested[:2] or (written.place != tested.place and HERE not in (written.place, tested.place)):
        return False
    is_bound = test.operator in (">=", "<=")
    if isinstance(effect, Add):
        return not is_bound or (effect.amount > 0) == ((test.operator == ">=") == wanted)
    value = effect.location if isinstance(effect, Move) else effect.value if isinstance(effect, Assign) else True
    if is_bound or HERE in (value, test.value):
        return True
    return (value == test.value) == ((test.operator == "==") == wanted)


def is_improvised(variable: Variable) -> bool:
    """Free text may set any flag whose name begins with `improv_`."""
    return variable.kind is Kind.FLAG and variable.name.startswith("improv_")


def needs_improvisation(option: Option) -> bool:
    """Its condition asks for a flag that free text is meant to set."""
    return any(
        isinstance(test, Compare) and is_improvised(test.variable) and test.value == wanted
        for test, wanted in leaves(option.guard)
    )
