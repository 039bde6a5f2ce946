"""Suspicions about gates and events. Each is put to the prover as a probe, which a player passes only if it is true."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from storylint.formats.kleene.arrival import redirect_of
from storylint.formats.kleene.lowering.nodes import lower
from storylint.formats.kleene.lowering.variants import RescheduleWatch
from storylint.formats.kleene.structure.graph import played_nodes, rings
from storylint.formats.kleene.structure.usage import Site, Usage, Write
from storylint.formats.kleene.verdicts.counterfactuals import Counterfactuals
from storylint.model.logic import Add, Kind
from storylint.model.scenario import Node, Option, Scenario
from storylint.program.blocks import Place
from storylint.program.expressions import Variable
from storylint.prover.proofs import Proofs
from storylint.prover.results import Verdict

_GAINS = (Kind.TRAIT, Kind.RELATIONSHIP)
_Found = TypeVar("_Found")
_Open = TypeVar("_Open")


class Answers(NamedTuple, Generic[_Found, _Open]):
    found: list[_Found]
    unsettled: list[_Open]
    """Those for which the steps ran out."""


class RepeatableGain(NamedTuple):
    node: Node
    option: Option
    gain: Add
    gated: Node

    @property
    def site(self) -> Site:
        return Site(self.node, self.option)


class Rescheduling(NamedTuple):
    event: str
    first: Write
    again: Write


class Probes:
    def __init__(self, counterfactuals: Counterfactuals, usage: Usage) -> None:
        self._counterfactuals = counterfactuals
        scenario = counterfactuals.symbols.scenario
        self._circles = {_probe(): circle for circle in _circles(scenario)}
        self._gains = {_probe(): gain for gain in _gains_before_gates(scenario)}
        self._schedules = {
            event.name: {id(write.effect): write for write in usage.writes_of(event) if write.makes_true}
            for event in usage.variables(Kind.EVENT)
        }
        self._watches = {
            event: RescheduleWatch(_probe(), Variable("latest", hidden=True), Variable("clash", hidden=True))
            for event, writes in self._schedules.items()
            if any(write.site.node and not write.site.event for write in writes.values())
        }

    def redirect_cycles(self) -> Answers[list[Node], list[Node]]:
        """Circles of redirects round which a player can be sent. Each begins at the node that is written first."""
        return self._answers(self._circles)

    def repeatable_gains(self) -> Answers[list[RepeatableGain], RepeatableGain]:
        """Options that pay out before a gate, and are still open when it is shut. Grouped by that gate's node."""
        found, unsettled = self._answers(self._gains)
        groups: dict[str, list[RepeatableGain]] = {}
        for gain in found:
            groups.setdefault(gain.gated.id, []).append(gain)
        return Answers(list(groups.values()), unsettled)

    def reschedulings(self) -> Answers[Rescheduling, str]:
        """Events that can be scheduled again while they are still waiting."""
        events, unsettled = self._answers({watch.probe: event for event, watch in self._watches.items()})
        found = []
        for event in events:
            watch, writes = self._watches[event], self._schedules[event]
            first, again = self._proofs.witness(watch.probe).value(watch.clash)
            found.append(Rescheduling(event, writes[first], writes[again]))
        return Answers(found, unsettled)

    def _answers(self, suspects: dict[Place, _Found]) -> Answers[_Found, _Found]:
        if not suspects:
            return Answers([], [])
        proofs, marked = self._proofs, set(self._proofs.program.goals)
        proofs.settle(probes := [probe for probe in suspects if probe in marked])
        undecided = (probe for probe in probes if proofs.verdict(probe) is Verdict.UNDECIDED)
        return Answers(
            [suspects[probe] for probe in probes if proofs.verdict(probe) is Verdict.REACHABLE],
            [suspects[probe] for probe in undecided if proofs.why(probe) == "budget"],
        )

    @cached_property
    def _proofs(self) -> Proofs:
        variant = replace(
            self._counterfactuals.plain,
            circles={frozenset(node.id for node in circle): probe for probe, circle in self._circles.items()},
            rebuffs={(id(gain.option), gain.gated.id): probe for probe, gain in self._gains.items()},
            reschedulings=self._watches,
        )
        return self._counterfactuals.prove(lower(self._counterfactuals.symbols, variant))


def _probe() -> Place:
    return Place("", None, "probe")


def _circles(scenario: Scenario) -> Iterator[list[Node]]:
    onward = {node.id: link.target for node in played_nodes(scenario) if (link := redirect_of(node))}
    for first, *others in rings(onward, onward.items()) if onward.keys() & onward.values() else ():
        if others or onward.get(first) == first:
            circle = [first]
            circle += (onward[circle[-1]] for _ in others)
            yield [scenario.nodes[name] for name in circle]


def _gains_before_gates(scenario: Scenario) -> Iterator[RepeatableGain]:
    for node in played_nodes(scenario):
        for option in node.options:
            adds = (effect for effect in option.effects if isinstance(effect, Add))
            if gain := next((add for add in adds if add.variable.kind in _GAINS and add.amount > 0), None):
                for place in map(scenario.place, dict.fromkeys(link.target for link in option.links)):
                    if isinstance(place, Node) and place.gate and not place.redirect:
                        yield RepeatableGain(node, option, gain, place)
