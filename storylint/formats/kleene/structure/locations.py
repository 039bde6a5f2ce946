"""Where a scenario names locations."""

from collections.abc import Iterator
from typing import NamedTuple

from storylint.formats.kleene.structure.usage import Usage
from storylint.model.logic import LOCATION, Add, Assign, Kind, Move, Variable
from storylint.model.scenario import Scenario
from storylint.source.text import Span


class LocationMention(NamedTuple):
    location: str
    span: Span
    variable: Variable | None = None
    """What is tested or changed there."""


def undefined_locations(scenario: Scenario, usage: Usage) -> dict[str, list[LocationMention]]:
    """The mentions of each name, in the order written. Empty for a scenario that lists no locations."""
    found: dict[str, list[LocationMention]] = {}
    if scenario.locations:
        for mention in sorted(dict.fromkeys(_mentions(scenario, usage)), key=lambda each: each.span.start):
            if mention.location not in scenario.locations:
                found.setdefault(mention.location, []).append(mention)
    return found


def _mentions(scenario: Scenario, usage: Usage) -> Iterator[LocationMention]:
    for location in scenario.locations.values():
        yield from (LocationMention(connection.target, connection.span) for connection in location.connections)
    for variable, value, span, _ in scenario.initial:
        yield from _mention(variable, value, span)
    for variable, reads in usage.reads.items():
        for test, _, _ in reads:
            yield from _mention(variable, test.value, test.place_span or test.span)
    for variable, writes in usage.writes.items():
        for effect, _ in writes:
            if isinstance(effect, Move):
                yield LocationMention(effect.location, effect.span, variable)
            elif isinstance(effect, Assign | Add):
                given = effect.value if isinstance(effect, Assign) else None
                yield from _mention(variable, given, effect.place_span or effect.span)


def _mention(variable: Variable, value: object, span: Span) -> Iterator[LocationMention]:
    name = value if variable == LOCATION or variable.kind is Kind.NPC else variable.place
    if isinstance(name, str):
        yield LocationMention(name, span, variable)
