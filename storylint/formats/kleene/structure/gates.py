"""What happens to a player who finds the gate of a node shut.

Each suspicion is put to the prover as a probe: an added node that a player can enter only if the suspicion is true.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from storylint.formats.kleene.play.compiler import compile_scenario
from storylint.formats.kleene.prover.prover import Prover
from storylint.formats.kleene.prover.steps import Budget
from storylint.formats.kleene.structure.closure import Door, conditions_of
from storylint.formats.kleene.structure.graph import played_nodes
from storylint.formats.kleene.structure.usage import Site
from storylint.model.logic import Add, Combine, Condition, Kind
from storylint.model.scenario import Link, Node, Option, Scenario

_GAINS = (Kind.TRAIT, Kind.RELATIONSHIP)
_NO_ID = "\0"
_BUDGET = Budget(listing=600)
"""The main proof has tried to list the states already, so here that is seldom worth its time."""


class RepeatableGain(NamedTuple):
    node: Node
    option: Option
    gain: Add
    gated: Node

    @property
    def site(self) -> Site:
        return Site(self.node, self.option)


class Probes:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._nodes = dict(scenario.nodes)
        self.cycles = {self._probe_ring(ring): ring for ring in _redirect_rings(scenario)}
        """Rings of redirects, by the probe that is entered when all their gates are shut at once."""
        self.gains = {self._probe_gain(each): each for each in _gains_before_gates(scenario)}
        """Options that pay out before a gate, by the probe that is entered when it is shut and they are still open."""

    def verdicts(self, checkpoint: Callable[[], None]) -> dict[str, bool | None]:
        """Whether a player can enter each probe. None when the steps ran out."""
        if not (names := [*self.cycles, *self.gains]):
            return {}
        prover = Prover(compile_scenario(replace(self._scenario, nodes=self._nodes)), _BUDGET, checkpoint)
        goals = {name: prover.program.numbers[name] for name in names}
        prover.settle(goals.values())
        return {name: prover.verdict(goal) for name, goal in goals.items()}

    def _probe_ring(self, ring: list[Node]) -> str:
        first, last = ring[0], ring[-1]
        all_shut = Combine("none", tuple(node.gate for node in ring if node.gate), first.span)
        probe = self._add(replace(first, elapsed=0, redirect=last.redirect), all_shut)
        self._nodes[last.id] = replace(self._nodes[last.id], redirect=probe)
        return probe.target

    def _probe_gain(self, suspect: RepeatableGain) -> str:
        node, option, _, gated = suspect
        is_shut = Combine("none", tuple(conditions_of(Door(gated), self._scenario)), gated.span)
        is_offered = conditions_of(Door(node, option), self._scenario)
        # A player who fails the probe leaves the story, since to turn them back would add a way to play.
        leave = Link(_NO_ID, gated.span)
        probe = self._add(replace(gated, redirect=leave), Combine("all", (is_shut, *is_offered), gated.span))
        options = self._nodes[node.id].options
        twin = replace(option, links=(probe,), improvisation=None)
        self._nodes[node.id] = replace(self._nodes[node.id], options=(*options, twin))
        return probe.target

    def _add(self, like: Node, gate: Condition) -> Link:
        name = f"{_NO_ID}{len(self._nodes)}"
        self._nodes[name] = replace(like, id=name, gate=gate, options=(), on_enter=())
        return Link(name, like.span)


def _redirect_rings(scenario: Scenario) -> Iterator[list[Node]]:
    """Each begins at the node that is written first."""
    onward = {node.id: node.redirect.target for node in played_nodes(scenario) if node.gate and node.redirect}
    seen: set[str] = set()
    for name in onward:
        trail = []
        while name in onward and name not in seen:
            seen.add(name)
            trail.append(name)
            name = onward[name]
        if name in trail:
            ring = [scenario.nodes[each] for each in trail[trail.index(name) :]]
            first = ring.index(min(ring, key=lambda node: node.span.start))
            yield ring[first:] + ring[:first]


def _gains_before_gates(scenario: Scenario) -> Iterator[RepeatableGain]:
    for node in played_nodes(scenario):
        for option in node.options:
            adds = (effect for effect in option.effects if isinstance(effect, Add))
            if gain := next((add for add in adds if add.variable.kind in _GAINS and add.amount > 0), None):
                for place in map(scenario.place, dict.fromkeys(link.target for link in option.links)):
                    if isinstance(place, Node) and place.gate and not place.redirect:
                        yield RepeatableGain(node, option, gain, place)
