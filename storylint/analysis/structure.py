"""What holds of a scenario in all play: its graph, and what sets and tests each variable."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from storylint.branching.graph import Edge, all_edges, build_graph
from storylint.branching.usage import Usage

if TYPE_CHECKING:
    import networkx as nx

    from storylint.analysis.scenario import ScenarioAnalysis


class Structure:
    def __init__(self, story: ScenarioAnalysis) -> None:
        self._story = story
        self._scenario = story.scenario

    @cached_property
    def graph(self) -> nx.MultiDiGraph[str]:
        """Each vertex has its `place`, a node or an ending, and each arc its `edge`. Broken links are left out."""
        return build_graph(self._scenario)

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        """Every link, broken ones too."""
        return tuple(all_edges(self._scenario))

    @cached_property
    def usage(self) -> Usage:
        return Usage(self._scenario)
