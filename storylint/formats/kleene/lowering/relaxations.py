"""What lies outside scripted play, or outside what storylint can read: tests that may come out either way."""

from collections.abc import Callable, Iterable

from storylint.formats.kleene.lowering.conditions import Relaxation
from storylint.formats.kleene.lowering.symbols import Symbols, depends_on_location
from storylint.formats.kleene.structure.graph import build_graph, linked_from, ways_in
from storylint.formats.kleene.structure.usage import helps, is_improvised, needs_true, written_by
from storylint.model import logic
from storylint.model.logic import (
    CLOCK,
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
    with_event_bodies,
)
from storylint.program.expressions import FALSE, TRUE, AllOf, AnyOf, Doubt, Expression, Not, Unknown, all_of

_WORDS_OF_TIME = frozenset({"time", "seconds", "minutes", "hours", "days", "weeks", "months", "years"})
_OUTSIDE = Doubt("external", None, "something outside this file")


class BaseRelaxation:
    """The relaxation that every lowering allows: for what is listed under `external`, and what is not understood."""

    def __init__(self, symbols: Symbols) -> None:
        self._scenario = scenario = symbols.scenario
        self._from_outside: set[str] = set()
        if scenario.entries:
            graph, start = build_graph(scenario), [scenario.start.target] if scenario.start else []
            self._from_outside = linked_from(graph, [each.target for each in scenario.entries]) - linked_from(
                graph, start
            )
        self._doubts: dict[UnknownCondition | UnknownEffect, Doubt] = {}
        self._unknown_changes = _unknown_changes(symbols)

    def __call__(self, node: str, test: Compare | UnknownCondition, scripted: Expression) -> Expression:
        if isinstance(test, UnknownCondition):
            return Unknown(_OUTSIDE if node in self._from_outside else self._doubt(test))
        if node in self._from_outside:
            return Unknown(_OUTSIDE, scripted)
        if test.variable in self._scenario.provided:
            scripted = loosened(scripted, lambda wanted: needs_true(test, wanted))
        for name in (_name(test.variable), *[_name(LOCATION)] * depends_on_location(test)):
            if effect := self._unknown_changes.get(name, {}).get(node):
                return Unknown(self._doubt(effect), scripted)
        return scripted

    def _doubt(self, unknown: UnknownCondition | UnknownEffect) -> Doubt:
        return self._doubts.setdefault(unknown, Doubt("not understood", unknown.span))


def loosened(test: Expression, may_be: Callable[[bool], bool], provided: Expression = TRUE) -> Expression:
    """`may_be` tells whether something outside scripted play can make the test true, and whether false."""
    helped = all_of([provided, Unknown(_OUTSIDE, FALSE)])
    test = AnyOf((test, helped)) if may_be(True) else test
    return AllOf((test, Not(helped))) if may_be(False) else test


def with_free_text(symbols: Symbols, relaxation: Relaxation) -> Relaxation | None:
    """Free text shifts traits and relationships, sets `improv_` flags and, where travel is timed, spends time.

    None if that bears on no test.
    """
    is_timed = symbols.scenario.travel is not None
    brought: dict[str, list[Effect]] = {}
    for event in (effect for effect in symbols.effects if is_timed and isinstance(effect, Schedule)):
        for effect in (event, *(each for each in event.effects if isinstance(each, Assign | Add | Move))):
            brought.setdefault(_name(written_by(effect)), []).append(effect)

    def may_be(test: Compare, wanted: bool) -> bool:
        variable = test.variable
        if variable.kind in (Kind.TRAIT, Kind.RELATIONSHIP):
            return True
        if is_improvised(variable):
            return needs_true(test, wanted)
        if variable == CLOCK:
            return is_timed and (test.operator == ">=") == wanted
        return any(helps(effect, test, wanted) for effect in brought.get(_name(variable), ()))

    def free_text(node: str, test: Compare | UnknownCondition, scripted: Expression) -> Expression:
        allowed = relaxation(node, test, scripted)
        if isinstance(test, UnknownCondition):
            return allowed
        if may_be(test, True) and may_be(test, False):
            return Unknown(_OUTSIDE, allowed)
        return loosened(allowed, lambda wanted: may_be(test, wanted))

    return free_text if any(may_be(test, wanted) for test in symbols.tests for wanted in (True, False)) else None


def _name(variable: logic.Variable) -> str:
    return variable.name or f"({variable.kind})"


def _unknown_changes(symbols: Symbols) -> dict[str, dict[str, UnknownEffect]]:
    """For each name that an effect which is not understood may change, the nodes at which it may have done so."""
    scenario = symbols.scenario
    if not any(isinstance(effect, UnknownEffect) for effect in symbols.effects):
        return {}
    sites: list[tuple[str, Iterable[Effect]]] = [(link.target, scenario.events) for link in ways_in(scenario)]
    for node in scenario.nodes.values():
        sites += [(node.id, node.on_enter), *((node.id, option.effects) for option in node.options)]
    tested = {_name(LOCATION), *(_name(test.variable) for test in symbols.tests)}
    events = [effect for effect in symbols.effects if isinstance(effect, Schedule)]
    graph = build_graph(scenario)
    found: dict[str, dict[str, UnknownEffect]] = {}
    for at, effect in ((at, each) for at, effects in sites for each in with_event_bodies(effects)):
        if isinstance(effect, UnknownEffect):
            for name in _touched(effect, {*scenario.locations, *symbols.locations}, events) & tested:
                if at not in (nodes := found.setdefault(name, {})):
                    found[name] = dict.fromkeys(linked_from(graph, [at]), effect) | nodes
    return found


def _touched(effect: UnknownEffect, locations: set[str], events: list[Schedule]) -> set[str]:
    names = set(effect.names)
    if names & locations:
        names.add(_name(LOCATION))
    if is_timed := any(_WORDS_OF_TIME.intersection(name.split("_")) for name in names):
        names.add(_name(CLOCK))
    for event in events:
        if is_timed or event.event in effect.names:
            changes = (each for each in with_event_bodies([event]) if not isinstance(each, UnknownEffect))
            names.update(_name(written_by(each)) for each in changes)
    return names
