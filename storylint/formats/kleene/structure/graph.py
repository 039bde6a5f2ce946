"""A scenario's links as a graph, with no regard to conditions."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from storylint.formats.kleene.arrival import redirect_of
from storylint.model.scenario import Link, Node, Option, Scenario

if TYPE_CHECKING:
    import networkx as nx

_Vertex = TypeVar("_Vertex", bound=Hashable)


class Edge(NamedTuple):
    """A link, and where it is written."""

    link: Link
    node: Node | None = None
    """None for the start and for an entry."""
    option: Option | None = None
    """None for a node's redirect."""


def played_nodes(scenario: Scenario) -> Iterator[Node]:
    """Every node but those whose id an ending has taken."""
    return (node for node in scenario.nodes.values() if node.id not in scenario.endings)


def ways_in(scenario: Scenario) -> tuple[Link, ...]:
    return (scenario.start, *scenario.entries) if scenario.start else scenario.entries


def edges_from(node: Node) -> Iterator[Edge]:
    if node.redirect:
        yield Edge(node.redirect, node)
    for option in node.options:
        for link in option.links:
            yield Edge(link, node, option)


def all_edges(scenario: Scenario) -> Iterator[Edge]:
    """Every link in the order written, broken ones too."""
    yield from map(Edge, ways_in(scenario))
    for node in played_nodes(scenario):
        yield from edges_from(node)


def linked_from(graph: nx.MultiDiGraph[str], starts: Iterable[str]) -> set[str]:
    """The starts and all that links lead to from them."""
    import networkx as nx

    return {name for layer in nx.bfs_layers(graph, [start for start in starts if start in graph]) for name in layer}


def rings(vertices: Iterable[_Vertex], arcs: Iterable[tuple[_Vertex, _Vertex]]) -> list[list[_Vertex]]:
    """Groups whose members all lead to each other, each before those it leads to. Members keep the order given."""
    import networkx as nx

    graph: nx.DiGraph[_Vertex] = nx.DiGraph()
    graph.add_nodes_from(vertices)
    graph.add_edges_from(arcs)
    position = {vertex: number for number, vertex in enumerate(graph)}
    condensed = nx.condensation(graph)
    groups = {group: sorted(condensed.nodes[group]["members"], key=position.__getitem__) for group in condensed}
    order = nx.lexicographical_topological_sort(condensed, key=lambda group: position[groups[group][0]])
    return [groups[group] for group in order]


def connected(vertices: list[_Vertex], pairs: list[tuple[_Vertex, _Vertex]]) -> list[list[_Vertex]]:
    """The groups that the pairs join."""
    return rings(vertices, [*pairs, *((b, a) for a, b in pairs)]) if pairs else [[vertex] for vertex in vertices]


def build_graph(scenario: Scenario) -> nx.MultiDiGraph[str]:
    """A vertex for each node and ending, with its `place`; an arc for each usable link, with its `edge`."""
    import networkx as nx

    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.add_nodes_from((name, {"place": scenario.place(name)}) for name in (*scenario.nodes, *scenario.endings))
    for node in played_nodes(scenario):
        for edge in edges_from(node):
            if edge.link.target in graph and (edge.option or redirect_of(node)):
                graph.add_edge(node.id, edge.link.target, edge=edge)
    return graph
