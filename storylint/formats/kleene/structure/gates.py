"""Gates that may misbehave, as far as the links tell. The prover says whether a player can really meet them."""

from collections.abc import Iterator
from typing import NamedTuple

from storylint.formats.kleene.arrival import redirect_of
from storylint.formats.kleene.structure.graph import played_nodes, rings
from storylint.formats.kleene.structure.usage import Site
from storylint.model.logic import Add, Kind
from storylint.model.scenario import Node, Option, Scenario

_GAINS = (Kind.TRAIT, Kind.RELATIONSHIP)


class RepeatableGain(NamedTuple):
    node: Node
    option: Option
    gain: Add
    gated: Node

    @property
    def site(self) -> Site:
        return Site(self.node, self.option)


def redirect_circles(scenario: Scenario) -> Iterator[list[Node]]:
    """Each begins at the node that is written first."""
    onward = {node.id: link.target for node in played_nodes(scenario) if (link := redirect_of(node))}
    for first, *others in rings(onward, onward.items()) if onward.keys() & onward.values() else ():
        if others or onward.get(first) == first:
            circle = [first]
            while len(circle) <= len(others):
                circle.append(onward[circle[-1]])
            yield [scenario.nodes[name] for name in circle]


def gains_before_gates(scenario: Scenario) -> Iterator[RepeatableGain]:
    for node in played_nodes(scenario):
        for option in node.options:
            adds = (effect for effect in option.effects if isinstance(effect, Add))
            if gain := next((add for add in adds if add.variable.kind in _GAINS and add.amount > 0), None):
                for place in map(scenario.place, dict.fromkeys(link.target for link in option.links)):
                    if isinstance(place, Node) and place.gate and not place.redirect:
                        yield RepeatableGain(node, option, gain, place)
