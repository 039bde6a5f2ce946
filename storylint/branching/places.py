"""Where a scenario names locations."""

from collections.abc import Iterator

from storylint.branching.usage import Usage
from storylint.model.logic import LOCATION, Assign, Kind, Move, Variable
from storylint.model.scenario import Scenario
from storylint.source.text import Span


def undefined_locations(scenario: Scenario, usage: Usage) -> dict[str, list[Span]]:
    """The places that use each name, in the order written. Empty for a scenario that lists no locations."""
    found: dict[str, list[Span]] = {}
    if scenario.locations:
        for name, span in sorted(dict.fromkeys(_named(scenario, usage)), key=lambda pair: pair[1].start):
            if name not in scenario.locations:
                found.setdefault(name, []).append(span)
    return found


def _named(scenario: Scenario, usage: Usage) -> Iterator[tuple[str, Span]]:
    for location in scenario.locations.values():
        yield from ((connection.target, connection.span) for connection in location.connections)
    for variable, value, span, _ in scenario.initial:
        yield from _locations_in(variable, value, span)
    for variable, reads in usage.reads.items():
        for read in reads:
            yield from _locations_in(variable, read.test.value, read.test.span)
    for variable, writes in usage.writes.items():
        for effect, _ in writes:
            given = (
                effect.value if isinstance(effect, Assign) else effect.location if isinstance(effect, Move) else None
            )
            yield from _locations_in(variable, given, effect.span)


def _locations_in(variable: Variable, value: object, span: Span) -> Iterator[tuple[str, Span]]:
    name = value if variable == LOCATION or variable.kind is Kind.NPC else variable.place
    if isinstance(name, str):
        yield name, span
