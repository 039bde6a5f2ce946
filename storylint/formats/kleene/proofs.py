"""The verdicts on a scenario, by its own nodes and options. This is what a plug-in gets as `story.proofs`."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from storylint.branching.results import Proof, SoftLock, Uncertainty, Witness
from storylint.formats.kleene.structure.usage import Site
from storylint.formats.kleene.verdicts.verdicts import ScenarioVerdicts
from storylint.model.scenario import Ending, Node, Option
from storylint.program.blocks import Choice, Place
from storylint.prover.results import Verdict


class Trap(NamedTuple):
    node: Node
    witness: Witness
    finishing: Proof
    others: tuple[Node, ...]
    has_options: bool
    state: str
    shut: tuple[Option, ...]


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

    def undecided(self) -> Iterator[tuple[Node | Ending, Option | None, Proof]]:
        """What is undecided although a player can come right up to it. All else that is undecided lies behind these."""
        for goal in self.verdicts.frontier:
            if isinstance(goal, Choice):
                yield self._scenario.nodes[goal.node], self.verdicts.option_of(goal), self.verdicts.of(goal)
            elif isinstance(goal, Place) and (place := self._scenario.place(goal.name)):
                yield place, None, self.verdicts.of(goal)

    def at(self, site: Site) -> Proof | None:
        if site.node is None:
            return None
        return self.option(site.node, site.option) if site.option else self.place(site.node.id)

    @cached_property
    def soft_locks(self) -> Traps:
        locks, nodes = self.verdicts.soft_locks, self._scenario.nodes
        found = tuple(map(self._trap, locks.found))
        return Traps(locks.verdict, found, locks.doubt, tuple(nodes[place.name] for place in locks.unsettled))

    def _trap(self, lock: SoftLock) -> Trap:
        node, *others = (self._scenario.nodes[each.name] for each in (lock.place, *lock.others))
        shut = tuple(map(self.verdicts.option_of, lock.shut))
        return Trap(node, lock.witness, lock.finishing, tuple(others), lock.has_options, lock.state, shut)
