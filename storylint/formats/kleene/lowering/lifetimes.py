"""Where each timer may still be running. In a long story, that spares most nodes the code for most events."""

from collections.abc import Iterator

from storylint.formats.kleene.arrival import may_stay
from storylint.formats.kleene.lowering.symbols import Symbols, exact
from storylint.formats.kleene.lowering.timers import Timer, Timers
from storylint.formats.kleene.structure.graph import edges_from, played_nodes, ways_in
from storylint.model.logic import CLOCK, Add, Effect, Schedule, with_event_bodies
from storylint.model.scenario import Scenario


def running_at(symbols: Symbols, timers: Timers) -> dict[str, frozenset[Timer]]:
    """By node: the timers that a player may bring there, which were set no further away than their delay."""
    import networkx as nx

    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.add_nodes_from((*symbols.places, *symbols.missing))
    for node in played_nodes(symbols.scenario):
        for link, _, option in edges_from(node):
            graph.add_edge(node.id, link.target, weight=_least_time(symbols, option.effects if option else ()))
    running: dict[str, set[Timer]] = {name: set() for name in graph}
    for effects, starts in _effects_with_next_places(symbols.scenario):
        for each in with_event_bodies(effects) if starts else ():
            if isinstance(each, Schedule) and (timer := timers.of(each)):
                # One that another event sets may be set at any later place.
                delay = max(timers.delay_of(each), 0) if any(each is own for own in effects) else None
                for name in nx.multi_source_dijkstra_path_length(graph, starts, delay):
                    running[name].add(timer)
    return {name: frozenset(each) for name, each in running.items()}


def _effects_with_next_places(scenario: Scenario) -> Iterator[tuple[tuple[Effect, ...], set[str]]]:
    """Time that an option takes may pass before it sets a timer, so its targets count as no distance away."""
    yield scenario.events, {link.target for link in ways_in(scenario)}
    for node in played_nodes(scenario):
        yield node.on_enter, {node.id}
        for option in node.options:
            stays = [node.id] if may_stay(scenario, option) else []
            yield option.effects, {*stays, *(link.target for link in option.links)}


def _least_time(symbols: Symbols, effects: tuple[Effect, ...]) -> int:
    waits = (each.amount for each in effects if isinstance(each, Add) and each.variable == CLOCK and each.amount > 0)
    return sum(symbols.ticks(exact(each)) for each in waits)
