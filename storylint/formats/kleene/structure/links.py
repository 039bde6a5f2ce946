"""Links that name nothing, and what they were probably meant to name."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from storylint.formats.kleene.structure.graph import Edge, all_edges
from storylint.formats.kleene.structure.twins import TwinIndex
from storylint.model.scenario import Link, Scenario
from storylint.source.spelling import near_twins
from storylint.source.typos import is_respelling, is_typo

_ENDING_PREFIX = "ending_"


class MissingTarget(NamedTuple):
    name: str
    edges: tuple[Edge, ...]
    twins: tuple[str, ...]
    """The ids that it is probably a slip for."""
    ids: TwinIndex

    @property
    def guess(self) -> str | None:
        """A looser guess than its twins, from which nothing is concluded."""
        return self.ids.closest(self.name)

    @property
    def is_unwritten(self) -> bool:
        """It reads as a place still to be written: it is no slip, and play does not begin there."""
        return not self.twins and all(edge.node for edge in self.edges)

    def is_surely(self, twin: str) -> bool:
        """Whether it can only be a slip for this id, and not a place of its own that is still to be written."""
        if is_respelling(*(name.removeprefix(_ENDING_PREFIX).removesuffix("_ending") for name in (self.name, twin))):
            return True
        # The options of one choice often lead to opposites that are named alike.
        options = (option for edge in self.edges if edge.node for option in edge.node.options)
        if any(link.target == twin for option in options for link in option.links):
            return False
        return is_typo(self.name, twin, self.edges[0].link.span.source.text)


def missing_targets(scenario: Scenario) -> dict[str, MissingTarget]:
    broken: dict[str, list[Edge]] = {}
    for edge in all_edges(scenario):
        if scenario.place(edge.link.target) is None:
            broken.setdefault(edge.link.target, []).append(edge)
    places = TwinIndex((*scenario.nodes, *scenario.endings) if broken else ())
    return {
        name: MissingTarget(name, tuple(edges), _twins(name, scenario, places), places)
        for name, edges in broken.items()
    }


def with_slips_mended(scenario: Scenario, missing: Mapping[str, MissingTarget]) -> Scenario:
    """The scenario as it would be if each misspelt link named its twin."""

    def mend(link: Link) -> Link:
        twins = missing[link.target].twins if link.target in missing else ()
        return replace(link, target=twins[0]) if twins else link

    nodes = {
        name: replace(
            node,
            redirect=node.redirect and mend(node.redirect),
            options=tuple(replace(option, links=tuple(map(mend, option.links))) for option in node.options),
        )
        for name, node in scenario.nodes.items()
    }
    start = scenario.start and mend(scenario.start)
    return replace(scenario, nodes=nodes, start=start, entries=tuple(map(mend, scenario.entries)))


def _twins(name: str, scenario: Scenario, places: TwinIndex) -> tuple[str, ...]:
    for spelling in (_ENDING_PREFIX + name, name.removeprefix(_ENDING_PREFIX)):
        if spelling in scenario.endings:
            return (spelling,)
    return tuple(near_twins(name, places.like(name)))
