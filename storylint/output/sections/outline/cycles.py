"""Where the story can go round."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from storylint.output.section import Data
from storylint.output.sections.lists import group, loop_line
from storylint.output.sections.outline.common import open_graph, section

if TYPE_CHECKING:
    from storylint.formats.overview import Overview


def _measure(overview: Overview) -> Data:
    import networkx as nx

    graph = open_graph(overview)
    position = {name: number for number, name in enumerate(graph)}
    groups = (sorted(each, key=position.__getitem__) for each in nx.strongly_connected_components(graph))
    loops = []
    for members in sorted((each for each in groups if len(each) > 1), key=lambda each: position[each[0]]):
        first, paths = members[0], nx.single_source_shortest_path(graph, members[0])
        round_trip = min((paths[name] for name in members[1:] if graph.has_edge(name, first)), key=len)
        # Whether it can be left is for the soft-locks to say: a return from a tunnel, for one, is no link.
        loops.append({"nodes": members, "example": [*round_trip, first]})
    return {"loops": loops}


def _tell(cycles: Data) -> Iterator[str]:
    yield from group("Loops", (loop_line(loop["nodes"], loop["example"], "places") for loop in cycles["loops"]))


SECTION = section("cycles", "Cycles", 240, _measure, _tell)
