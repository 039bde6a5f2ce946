"""The verdicts on a scenario, by its own nodes and options."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from storylint.branching.results import Proof, Uncertainty, Witness
from storylint.formats.kleene.structure.usage import Site
from storylint.formats.kleene.verdicts.verdicts import ScenarioVerdicts
from storylint.model.scenario import Ending, Node, Option
from storylint.prover.results import Verdict


class Trap(NamedTuple):
    node: Node
    witness: Witness
    finishing: Proof
    others: tuple[Node, ...]


class Traps(NamedTuple):
    verdict: Literal["none", "found", "undecided"]
    found: tuple[Trap, ...]
    doubt: Uncertainty | None
    unsettled: tuple[Node, ...]


class ScenarioProofs:
    def __init__(self, verdicts: ScenarioVerdicts) -> None:
        self.verdicts = verdicts
        self._scenario = verdicts.symbols.scenario

    def place(self, name: str) -> Proof:
        """The verdict on a node or an ending."""
        return self.verdicts.of(self.verdicts.symbols.places[name])

    def places(self) -> Iterator[tuple[Node | Ending, Proof]]:
        places: dict[str, Node | Ending] = {**self._scenario.nodes, **self._scenario.endings}
        return ((place, self.place(name)) for name, place in places.items())

    def option(self, node: Node, option: Option) -> Proof:
        goal = self.verdicts.goal_at(node, option)
        return self.verdicts.of(goal) if goal else Proof(Verdict.IMPOSSIBLE)

    def options(self) -> Iterator[tuple[Node, Option, Proof]]:
        nodes = self._scenario.nodes.values()
        return ((node, option, self.option(node, option)) for node in nodes for option in node.options)

    def at(self, site: Site) -> Proof | None:
        if site.node is None:
            return None
        return self.option(site.node, site.option) if site.option else self.place(site.node.id)

    @cached_property
    def soft_locks(self) -> Traps:
        locks, nodes = self.verdicts.soft_locks, self._scenario.nodes
        found = tuple(
            Trap(nodes[lock.place.name], lock.witness, lock.finishing, tuple(nodes[each.name] for each in lock.others))
            for lock in locks.found
        )
        return Traps(locks.verdict, found, locks.doubt, tuple(nodes[place.name] for place in locks.unsettled))
