"""Where a scenario names its nodes, endings, flags, items, traits, characters and events."""

from collections.abc import Iterator

from storylint.formats.kleene.structure.usage import conditions_of, effects_of
from storylint.formats.symbols import Role, Symbol
from storylint.model.logic import (
    Add,
    Assign,
    Cancel,
    Compare,
    Kind,
    Schedule,
    Trigger,
    UnknownCondition,
    UnknownEffect,
    Variable,
    leaves,
)
from storylint.model.scenario import Scenario
from storylint.source.text import Span
from storylint.source.yaml import parse_yaml

PLACE = "place"
"""Nodes and endings share one set of names."""
_SORTS = {
    Kind.FLAG: "flag",
    Kind.ITEM: "item",
    Kind.TRAIT: "trait",
    Kind.RELATIONSHIP: "character",
    Kind.NPC: "character",
    Kind.EVENT: "event",
}


def mentions_in(scenario: Scenario) -> Iterator[tuple[Symbol, Span, Role]]:
    for places in (scenario.nodes, scenario.endings):
        yield from ((Symbol(PLACE, name), place.span, "declares") for name, place in places.items())
    links = [scenario.start, *scenario.entries]
    for node in scenario.nodes.values():
        links += [node.redirect, *(link for option in node.options for link in option.links)]
    yield from ((Symbol(PLACE, link.target), link.span, "uses") for link in links if link)
    for variable, span, role in _variables(scenario):
        if variable.kind in _SORTS:
            yield Symbol(_SORTS[variable.kind], variable.name), span, role


def not_understood(scenario: Scenario) -> Iterator[UnknownCondition | UnknownEffect]:
    parts = (*_tests(scenario), *effects_of(scenario))
    return (each for each in parts if isinstance(each, UnknownCondition | UnknownEffect))


def _variables(scenario: Scenario) -> Iterator[tuple[Variable, Span, Role]]:
    yield from ((initial.variable, initial.span, "declares") for initial in scenario.initial)
    if scenario.provided:  # The model keeps no spans of these.
        external = parse_yaml(scenario.span.source).top.mapping("external")
        for kind, key in ((Kind.FLAG, "flags"), (Kind.ITEM, "items")):
            yield from ((Variable(kind, each.text), each.span, "declares") for each in external.scalars(key))
    yield from ((test.variable, test.span, "uses") for test in _tests(scenario) if isinstance(test, Compare))
    for effect in effects_of(scenario):
        match effect:
            case Assign(value=False):
                yield effect.variable, effect.span, "takes"
            case Assign() | Add():
                yield effect.variable, effect.span, "gives"
            case Schedule():
                yield Variable(Kind.EVENT, effect.event), effect.span, "declares"
            case Trigger() | Cancel():
                yield Variable(Kind.EVENT, effect.event), effect.span, "takes" if type(effect) is Cancel else "gives"


def _tests(scenario: Scenario) -> Iterator[Compare | UnknownCondition]:
    return (test for condition in conditions_of(scenario) for test, _ in leaves(condition))
