"""Which of the conditions and effects that are not understood an open question waits on."""

from collections.abc import Iterable, Iterator

from storylint.formats.kleene.play.compiler import conditions_for
from storylint.formats.kleene.play.layout import conditions_of, effects_of
from storylint.model.logic import Compare, Condition, UnknownCondition, UnknownEffect, leaves
from storylint.model.scenario import Ending, Node, Option, Scenario
from storylint.source.text import Span


class Unknowns:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        effects = [effect for effect in effects_of(scenario) if isinstance(effect, UnknownEffect)]
        self._naming = {name: effect.span for effect in reversed(effects) for name in effect.names}
        anywhere = (*self._in(conditions_of(scenario)), *(effect.span for effect in effects))
        self._first = anywhere[0]

    def behind(self, place: Node | Ending, option: Option | None) -> Span:
        """For whether the option can be chosen or, without one, the place entered."""
        gates = [place.gate] if isinstance(place, Node) else []
        return next(self._in(conditions_for(self._scenario, option) if option else gates), self._first)

    def around(self, nodes: Iterable[Node]) -> Span:
        """For whether a player can get out of the nodes."""
        scenario = self._scenario
        options = [option for node in nodes for option in node.options]
        guards = (each for option in options for each in conditions_for(scenario, option))
        targets = (scenario.nodes.get(link.target) for option in options for link in option.links)
        return next(self._in((*guards, *(node.gate for node in targets if node))), self._first)

    def _in(self, conditions: Iterable[Condition | None]) -> Iterator[Span]:
        """The unknowns that the conditions hold, or that name what they test."""
        for test, _ in (leaf for condition in conditions for leaf in leaves(condition)):
            if isinstance(test, UnknownCondition):
                yield test.span
            elif isinstance(test, Compare) and test.variable.name in self._naming:
                yield self._naming[test.variable.name]
