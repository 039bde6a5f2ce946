"""Where each timer may still be running. In a long story, that spares most nodes the code for most events."""

from storylint.formats.kleene.lowering.symbols import Symbols, exact
from storylint.formats.kleene.lowering.timers import Timer, Timers
from storylint.formats.kleene.structure.graph import edges_from, played_nodes, ways_in
from storylint.model.logic import CLOCK, Add, Effect, Schedule
from storylint.model.scenario import Node


def running_at(symbols: Symbols, timers: Timers) -> dict[str, frozenset[Timer]]:
    """By node: the timers that are set there, or no further away than their delay by the quickest links."""
    import networkx as nx

    scenario = symbols.scenario
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.add_nodes_from((*symbols.places, *symbols.missing))
    sources = {id(each): [link.target for link in ways_in(scenario)] for each in scenario.events}
    for node in played_nodes(scenario):
        for link, _, option in edges_from(node):
            graph.add_edge(node.id, link.target, weight=_least_time(symbols, option.effects if option else ()))
        for effect in (*node.on_enter, *(each for option in node.options for each in option.effects)):
            sources.setdefault(id(effect), []).extend(_around(node))
    running: dict[str, set[Timer]] = {name: set() for name in graph}
    for schedule in (effect for effect in symbols.effects if isinstance(effect, Schedule)):
        if timer := timers.of(schedule):
            # One that another event sets may be set anywhere.
            starts, delay = sources.get(id(schedule)), max(timers.delay_of(schedule), 0)
            for name in nx.multi_source_dijkstra_path_length(graph, set(starts), delay) if starts else graph:
                running[name].add(timer)
    return {name: frozenset(each) for name, each in running.items()}


def _around(node: Node) -> list[str]:
    """Time that an option takes may pass before it sets the timer, so its targets count as no distance away."""
    return [node.id, *(edge.link.target for edge in edges_from(node))]


def _least_time(symbols: Symbols, effects: tuple[Effect, ...]) -> int:
    waits = (each.amount for each in effects if isinstance(each, Add) and each.variable == CLOCK and each.amount > 0)
    return sum(symbols.ticks(exact(each)) for each in waits)
