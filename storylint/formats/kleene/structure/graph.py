"""A scenario's links as a graph, with no regard to conditions."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from storylint.formats.kleene.prover.components import components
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


def places_after(scenario: Scenario, name: str, may_stay: Callable[[Option], bool]) -> set[str]:
    """All that links lead to from a node. It is among them itself if a player may face its options again."""
    found = {name} if any(map(may_stay, scenario.nodes[name].options)) else set()
    pending = [name]
    while pending:
        if isinstance(node := scenario.place(pending.pop()), Node):
            fresh = {edge.link.target for edge in edges_from(node)} - found
            found |= fresh
            pending.extend(fresh)
    return found


def rings(vertices: Iterable[_Vertex], arcs: Iterable[tuple[_Vertex, _Vertex]]) -> list[list[_Vertex]]:
    """Groups whose members all lead to each other, each before those it leads to. Members keep the order given."""
    numbers = {vertex: number for number, vertex in enumerate(dict.fromkeys(vertices))}
    onward: dict[int, list[int]] = {}
    for tail, head in arcs:
        onward.setdefault(numbers.setdefault(tail, len(numbers)), []).append(numbers.setdefault(head, len(numbers)))
    every = list(numbers)
    groups = components(reversed(range(len(every))), lambda number: onward.get(number, ()))
    return [[every[number] for number in sorted(group)] for group in groups]


def build_graph(scenario: Scenario) -> nx.MultiDiGraph[str]:
    """A vertex for each node and ending, with its `place`; an arc for each usable link, with its `edge`."""
    import networkx as nx

    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.add_nodes_from((name, {"place": scenario.place(name)}) for name in (*scenario.nodes, *scenario.endings))
    for node in played_nodes(scenario):
        for edge in edges_from(node):
            if edge.link.target in graph and (edge.option or node.gate):
                graph.add_edge(node.id, edge.link.target, edge=edge)
    return graph
