"""What lies outside scripted play, or outside what storylint can read: tests that may come out either way."""

from collections.abc import Iterable
from typing import NamedTuple

from storylint.formats.kleene.play.guards import Leeway
from storylint.formats.kleene.play.layout import conditions_of, effects_of
from storylint.formats.kleene.prover.results import Doubt
from storylint.formats.kleene.structure.graph import edges_from, ways_in
from storylint.formats.kleene.structure.usage import is_improvised, needs_true, written_by
from storylint.model.logic import (
    CLOCK,
    HERE,
    LOCATION,
    Add,
    Assign,
    Compare,
    Effect,
    Kind,
    Move,
    Schedule,
    UnknownCondition,
    UnknownEffect,
    Variable,
    leaves,
    with_event_bodies,
)
from storylint.model.scenario import Scenario

_WORDS_OF_TIME = frozenset({"time", "seconds", "minutes", "hours", "days", "weeks", "months", "years"})


class Reading(NamedTuple):
    doubt: Doubt
    leeway: Leeway


def doubtful_readings(scenario: Scenario) -> list[Reading]:
    """The readings that allow more than the plain one. Each allows all that the one before does."""
    readings = []
    from_outside = _beyond(scenario, [link.target for link in scenario.entries])
    if from_outside and scenario.start:
        from_outside -= _beyond(scenario, [scenario.start.target])

    def external(node: str, test: Compare | UnknownCondition, wanted: bool) -> bool:
        is_provided = isinstance(test, Compare) and test.variable in scenario.provided and needs_true(test, wanted)
        return is_provided or node in from_outside

    if scenario.provided or from_outside:
        readings.append(Reading("external", external))
    fog = _fog(scenario)

    def not_understood(node: str, test: Compare | UnknownCondition, wanted: bool) -> bool:
        if isinstance(test, UnknownCondition) or external(node, test, wanted):
            return True
        is_of_here = test.variable.place is HERE or test.value is HERE
        return node in fog.get(_name(test.variable), ()) or (is_of_here and node in fog.get(_name(LOCATION), ()))

    if fog or any(isinstance(test, UnknownCondition) for each in conditions_of(scenario) for test, _ in leaves(each)):
        readings.append(Reading("not understood", not_understood))
    return readings


def with_free_text(scenario: Scenario, leeway: Leeway) -> Leeway:
    """Free text shifts traits and relationships, sets `improv_` flags and, where travel is timed, spends time."""
    events = [effect for effect in effects_of(scenario) if isinstance(effect, Schedule)] if scenario.travel else []
    brought: dict[str, list[Effect]] = {}
    for event in events:
        brought.setdefault(event.event, []).append(event)
        for effect in event.effects:
            if isinstance(effect, Assign | Add | Move):
                brought.setdefault(_name(written_by(effect)), []).append(effect)

    def free_text(node: str, test: Compare | UnknownCondition, wanted: bool) -> bool:
        if leeway(node, test, wanted):
            return True
        if isinstance(test, UnknownCondition):
            return False
        variable = test.variable
        if variable.kind in (Kind.TRAIT, Kind.RELATIONSHIP):
            return True
        if is_improvised(variable):
            return needs_true(test, wanted)
        if variable == CLOCK:
            return scenario.travel is not None and (test.operator == ">=") == wanted
        return any(helps(effect, test, wanted) for effect in brought.get(_name(variable), ()))

    return free_text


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


def _name(variable: Variable) -> str:
    return variable.name or f"({variable.kind})"


def _fog(scenario: Scenario) -> dict[str, set[str]]:
    """For each name that an effect which is not understood may change, the nodes at which it may have done so."""
    sources: dict[str, list[str]] = {}
    sites: list[tuple[str, tuple[Effect, ...]]] = [(link.target, scenario.events) for link in ways_in(scenario)]
    for node in scenario.nodes.values():
        sites += [(node.id, node.on_enter), *((node.id, option.effects) for option in node.options)]
    unknown = [(at, each) for at, all_ in sites for each in with_event_bodies(all_) if isinstance(each, UnknownEffect)]
    if not unknown:
        return {}
    effects = list(effects_of(scenario))
    places = {*scenario.locations, *(effect.location for effect in effects if isinstance(effect, Move))}
    events = [effect for effect in effects if isinstance(effect, Schedule)]
    for at, effect in unknown:
        for name in _touched(effect, places, events):
            sources.setdefault(name, []).append(at)
    tests = (test for condition in conditions_of(scenario) for test, _ in leaves(condition))
    tested = {_name(LOCATION), *(_name(test.variable) for test in tests if isinstance(test, Compare))}
    return {name: _beyond(scenario, nodes) for name, nodes in sources.items() if name in tested}


def _touched(effect: UnknownEffect, places: set[str], events: list[Schedule]) -> set[str]:
    names = set(effect.names)
    if names & places:
        names.add(_name(LOCATION))
    if is_timed := any(_WORDS_OF_TIME.intersection(name.split("_")) for name in names):
        names.add(_name(CLOCK))
    for event in events:
        if is_timed or event.event in effect.names:
            changes = (each for each in with_event_bodies([event]) if not isinstance(each, UnknownEffect))
            names.update(_name(written_by(each)) for each in changes)
    return names


def _beyond(scenario: Scenario, starts: Iterable[str]) -> set[str]:
    """The starts and all that links lead to from them."""
    found = set(starts)
    pending = list(found)
    while pending:
        if node := scenario.nodes.get(pending.pop()):
            fresh = {edge.link.target for edge in edges_from(node)} - found
            found |= fresh
            pending += fresh
    return found
