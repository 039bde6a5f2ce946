"""Where a scenario's nodes, endings, flags and items are named."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from storylint.model.logic import Assign, Compare, Kind, UnknownEffect, Variable, leaves, with_event_bodies
from storylint.model.scenario import Scenario
from storylint.source.text import Span
from storylint.source.yaml import parse_yaml

Sort = Literal["place", "flag", "item"]
"""Nodes and endings share one set of names."""
Role = Literal["declares", "gives", "takes", "uses"]
_SORTS: dict[Kind, Sort] = {Kind.FLAG: "flag", Kind.ITEM: "item"}


class Symbol(NamedTuple):
    sort: Sort
    text: str


class SymbolTable:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.mentions: dict[Symbol, dict[Span, Role]] = {}
        self.unread: dict[str, Span] = {}
        """The words of conditions and effects that could not be understood."""
        for name, span, role in (*self._places(), *self._variables()):
            self.mentions.setdefault(name, {}).setdefault(span, role)

    def at(self, offset: int) -> tuple[Symbol, Span] | None:
        found = ((name, span) for name, spans in self.mentions.items() for span in spans)
        return next(((name, span) for name, span in found if span.start <= offset <= span.end), None)

    def spans(self, name: Symbol, *roles: Role) -> list[Span]:
        """Those with these roles, or all, in the order written."""
        spans = (span for span, role in self.mentions.get(name, {}).items() if role in roles or not roles)
        return sorted(spans, key=lambda span: span.start)

    def definitions(self, name: Symbol) -> list[Span]:
        """A flag or an item that is not declared is defined by whatever gives it."""
        return self.spans(name, "declares") or self.spans(name, "gives")

    def noun(self, name: Symbol) -> str:
        if name.sort != "place":
            return name.sort
        return "ending" if name.text in self.scenario.endings else "node"

    def _places(self) -> Iterator[tuple[Symbol, Span, Role]]:
        scenario = self.scenario
        for places in (scenario.nodes, scenario.endings):
            yield from ((Symbol("place", name), place.span, "declares") for name, place in places.items())
        links = [scenario.start, *scenario.entries]
        for node in scenario.nodes.values():
            links += [node.redirect, *(link for option in node.options for link in option.links)]
        yield from ((Symbol("place", link.target), link.span, "uses") for link in links if link)

    def _variables(self) -> Iterator[tuple[Symbol, Span, Role]]:
        for variable, span, role in (*self._declarations(), *self._tests(), *self._changes()):
            if variable.kind in _SORTS:
                yield Symbol(_SORTS[variable.kind], variable.name), span, role

    def _declarations(self) -> Iterator[tuple[Variable, Span, Role]]:
        yield from ((initial.variable, initial.span, "declares") for initial in self.scenario.initial)
        if self.scenario.provided:  # The model keeps no spans of these.
            external = parse_yaml(self.scenario.span.source).top.mapping("external")
            for kind, sort in _SORTS.items():
                yield from ((Variable(kind, each.text), each.span, "declares") for each in external.scalars(f"{sort}s"))

    def _tests(self) -> Iterator[tuple[Variable, Span, Role]]:
        conditions = [location.gate for location in self.scenario.locations.values()]
        for node in self.scenario.nodes.values():
            conditions += [node.gate, *(option.guard for option in node.options)]
        for test, _ in (leaf for condition in conditions for leaf in leaves(condition)):
            if isinstance(test, Compare):
                yield test.variable, test.span, "uses"
            else:
                self.unread.update(dict.fromkeys(test.names, test.span))

    def _changes(self) -> Iterator[tuple[Variable, Span, Role]]:
        effects = [*with_event_bodies(self.scenario.events)]
        for node in self.scenario.nodes.values():
            for written in (node.on_enter, *(option.effects for option in node.options)):
                effects += with_event_bodies(written)
        for effect in effects:
            if isinstance(effect, Assign):
                yield effect.variable, effect.span, "gives" if effect.value is True else "takes"
            elif isinstance(effect, UnknownEffect):
                self.unread.update(dict.fromkeys(effect.names, effect.span))


@lru_cache(maxsize=4)
def names_of(scenario: Scenario) -> SymbolTable:
    return SymbolTable(scenario)
