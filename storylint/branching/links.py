"""Links that name nothing, and what they were probably meant to name."""

from typing import NamedTuple

from storylint.branching.graph import Edge, all_edges
from storylint.model.scenario import Scenario
from storylint.source.spelling import near_twins

_ENDING_PREFIX = "ending_"


class MissingTarget(NamedTuple):
    name: str
    edges: tuple[Edge, ...]
    twins: tuple[str, ...]
    """The ids that it is probably a slip for."""

    @property
    def is_unwritten(self) -> bool:
        """It reads as a place still to be written: it is no slip, and play does not begin there."""
        return not self.twins and all(edge.node for edge in self.edges)


def missing_targets(scenario: Scenario) -> dict[str, MissingTarget]:
    broken: dict[str, list[Edge]] = {}
    for edge in all_edges(scenario):
        if scenario.place(edge.link.target) is None:
            broken.setdefault(edge.link.target, []).append(edge)
    return {name: MissingTarget(name, tuple(edges), _twins(name, scenario)) for name, edges in broken.items()}


def _twins(name: str, scenario: Scenario) -> tuple[str, ...]:
    for spelling in (_ENDING_PREFIX + name, name.removeprefix(_ENDING_PREFIX)):
        if spelling in scenario.endings:
            return (spelling,)
    return tuple(near_twins(name, (*scenario.nodes, *scenario.endings)))
