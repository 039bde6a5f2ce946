"""A story's shape as networkx graphs, with no regard to conditions."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from storylint.program.blocks import Ask, Block, Choice, Goal, Mark, Offer, Place, Program, targets_of

if TYPE_CHECKING:
    import networkx as nx

_START = Block()
"""Leads to every entry."""
_SOURCES = Block()
"""Stands for all the sources of a walk."""


class Outline:
    """The graph of places and the graph of blocks. Each is built on first use, since networkx is slow to import."""

    def __init__(self, program: Program) -> None:
        self._program = program

    @cached_property
    def places(self) -> list[Place]:
        """The nodes and endings."""
        return [goal for goal in self._program.goals if isinstance(goal, Place) and is_outlined(goal)]

    @cached_property
    def graph(self) -> nx.MultiDiGraph[Place]:
        """An arc leads from each place to those that play may come to next. Its `choice` is the last made, or None."""
        import networkx as nx

        graph: nx.MultiDiGraph[Place] = nx.MultiDiGraph()
        graph.add_nodes_from(self.places)
        arcs = (
            (statement.place, *arc)
            for block in self._program.blocks
            for position, statement in enumerate(block.statements, 1)
            if isinstance(statement, Mark) and is_outlined(statement.place)
            for arc in _next_places(block, position)
        )
        graph.add_edges_from((tail, head, {"choice": choice}) for tail, head, choice in dict.fromkeys(arcs))
        return graph

    @cached_property
    def starts(self) -> list[Place]:
        """The places that play may come to first."""
        return list(dict.fromkeys(place for each in self._program.entries for place, _ in _next_places(each.block, 0)))

    @cached_property
    def flow(self) -> nx.DiGraph[Block]:
        """The blocks. The `ways` of an arc are the offers that it stands for, and None for the exit."""
        import networkx as nx

        ways: dict[tuple[Block, Block], list[Offer | None]] = {}
        for block in self._program.blocks:
            for offer in offers_in(block):
                ways.setdefault((block, offer.target), []).append(offer)
            for target in targets_of(block.exit):
                ways.setdefault((block, target), []).append(None)
        flow: nx.DiGraph[Block] = nx.DiGraph()
        flow.add_nodes_from((_START, _SOURCES, *self._program.blocks))
        flow.add_edges_from((_START, entry.block, {"ways": []}) for entry in self._program.entries)
        flow.add_edges_from((*arc, {"ways": each}) for arc, each in ways.items())
        return flow

    def linked(self, avoided: Collection[Block] = (), shut: Collection[object] = ()) -> set[Block]:
        """The blocks that the entries lead to, without entering an avoided block or taking a shut choice."""

        def is_open(tail: Block, head: Block) -> bool:
            ways = self.flow[tail][head]["ways"]
            return head not in avoided and (not ways or any(way is None or way.choice not in shut for way in ways))

        return set(self.walk([_START], is_open)) - {_START}

    def walk(self, sources: Iterable[Block], may_pass: Callable[[Block, Block], bool]) -> Iterator[Block]:
        """The sources, then all that they lead to by arcs that may be passed, nearest first."""
        return _breadth_first(self.flow, sources, may_pass)

    def walk_back(self, sources: Iterable[Block], may_pass: Callable[[Block, Block], bool]) -> Iterator[Block]:
        return _breadth_first(self.flow.reverse(copy=False), sources, lambda head, tail: may_pass(tail, head))

    def turn(self, sources: Iterable[Block]) -> Iterator[Block]:
        """The blocks that may run before the next choice is made."""
        return self.walk(sources, self.is_within_turn)

    def is_within_turn(self, tail: Block, head: Block) -> bool:
        return None in self.flow[tail][head]["ways"]

    def islands(self, is_link: Callable[[Block, Block], bool]) -> list[list[Block]]:
        """Of the blocks that no entry leads to, the groups that lead to each other, and that nothing else leads to."""
        import networkx as nx

        linked = set(self.walk([_START], is_link))
        order = {block: position for position, block in enumerate(self._program.blocks) if block not in linked}
        groups = nx.condensation(nx.subgraph_view(self.flow, filter_node=order.__contains__, filter_edge=is_link))
        heads = (groups.nodes[group]["members"] for group, feeders in groups.in_degree if not feeders)
        return sorted((sorted(members, key=order.__getitem__) for members in heads), key=lambda each: order[each[0]])


def is_outlined(place: Place) -> bool:
    """A node or an ending, as opposed to a branch of text or a probe."""
    return place.kind in ("node", "ending")


def is_probe(goal: Goal) -> bool:
    """A mark that no author wrote. It is decided only when its own question is asked."""
    return isinstance(goal, Place) and goal.kind == "probe"


def is_authored(goal: Place | Choice) -> bool:
    """Whether the author wrote it, so that a finding may name it."""
    return not goal.hidden if isinstance(goal, Choice) else not is_probe(goal)


def offers_in(block: Block) -> Iterator[Offer]:
    return (statement for statement in block.statements if isinstance(statement, Offer))


def marks_in(block: Block) -> Iterator[Place]:
    return (statement.place for statement in block.statements if isinstance(statement, Mark))


def place_of(ask: Block) -> Place | None:
    return ask.exit.place if isinstance(ask.exit, Ask) else None


def _breadth_first(
    graph: nx.DiGraph[Block], sources: Iterable[Block], may_pass: Callable[[Block, Block], bool]
) -> Iterator[Block]:
    import networkx as nx

    first = list(sources)

    def following(block: Block) -> Iterator[Block]:
        return iter(first) if block is _SOURCES else (each for each in graph[block] if may_pass(block, each))

    return (block for _, block in nx.generic_bfs_edges(graph, _SOURCES, following))


def _next_places(first: Block, position: int) -> Iterator[tuple[Place, Choice | None]]:
    pending: list[tuple[Block, int, Choice | None]] = [(first, position, None)]
    seen = set(pending)
    for block, start, choice in pending:
        onward: list[tuple[Block, int, Choice | None]] = []
        for statement in block.statements[start:]:
            if isinstance(statement, Mark) and is_outlined(statement.place):
                yield statement.place, choice
                break
            if isinstance(statement, Offer):
                onward.append((statement.target, 0, statement.choice))
        else:
            onward += [(target, 0, choice) for target in targets_of(block.exit)]
        pending += [each for each in dict.fromkeys(onward) if each not in seen]
        seen.update(onward)
