"""Real play along the links: the shortest playthrough to each ending, and whether a path can be played."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from storylint.formats.kleene.design.flow import Flow, distances
from storylint.formats.kleene.play.compiler import compile_scenario
from storylint.formats.kleene.play.program import Choice, Program, State
from storylint.formats.kleene.play.turns import begin, choose, open_choices
from storylint.formats.kleene.prover.leeway import doubtful_readings
from storylint.model.fault import Step

_STEPS_IN_ALL = 60_000
_STEPS_FOR_ONE = 10_000


class Route(NamedTuple):
    steps: tuple[Step, ...]
    is_shortest: bool
    """Otherwise it is the shortest that was found."""


def shortest_routes(flow: Flow, known: Mapping[str, tuple[Step, ...]]) -> dict[str, Route]:
    """Tries to better the known playthrough to each ending, or to show that none is shorter."""
    by_links = distances(flow.onward, flow.starts)
    routes = {name: Route(steps, len(steps) == by_links.get(name)) for name, steps in known.items()}
    in_doubt = [name for name, route in routes.items() if not route.is_shortest and name in by_links]
    if in_doubt:
        program, is_understood = compile_scenario(flow.scenario), not doubtful_readings(flow.scenario)
        # Measuring the links to an ending costs a step for each place.
        affordable = in_doubt[: max(_STEPS_IN_ALL // len(flow.onward), 1)]
        steps = min(_STEPS_FOR_ONE, _STEPS_IN_ALL // len(affordable))
        for name in affordable:
            best, is_shortest = _improve(program, name, known[name], distances(flow.backward, [name]), steps)
            routes[name] = Route(best, len(best) == by_links[name] or (is_shortest and is_understood))
    return routes


def try_paths(flow: Flow, paths: Sequence[Sequence[str]]) -> Iterator[bool | None]:
    """Whether scripted play can follow each path as it stands, with no detour. None where that cannot be told."""
    program = compile_scenario(flow.scenario)
    failure = None if doubtful_readings(flow.scenario) else False
    steps = _STEPS_IN_ALL
    for path in paths:
        pending = [(state, 0) for state in _beginnings(program) if program.places[state.place].name == path[0]]
        seen = set(pending)
        floor = max(steps - _STEPS_FOR_ONE - 4 * len(path), 0)
        while pending and steps > floor and pending[-1][1] < len(path) - 1:
            state, position = pending.pop()
            for choice in open_choices(program, state):
                steps -= 1
                for after in choose(program, state, choice):
                    if program.places[after.place].name == path[position + 1] and (after, position + 1) not in seen:
                        seen.add((after, position + 1))
                        pending.append((after, position + 1))
        yield (pending[-1][1] == len(path) - 1 or None) if pending else failure


def _beginnings(program: Program) -> list[State]:
    return [state for origin in program.origins for state in begin(program, origin)]


def _improve(program: Program, ending: str, known: tuple[Step, ...], remaining: dict[str, int], steps: int) -> Route:
    """An A* search of real play, steered by the links that are still to go."""
    best: dict[State, tuple[int, State | None, Choice | None]] = {}
    frontier: list[tuple[int, int, int, State]] = []
    ticket = count()

    def reach(state: State, length: int, before: State | None, choice: Choice | None) -> None:
        at_best = length + remaining.get(program.places[state.place].name, len(known))
        if at_best < len(known) and (state not in best or length < best[state][0]):
            best[state] = length, before, choice
            heapq.heappush(frontier, (at_best, -length, next(ticket), state))

    for state in _beginnings(program):
        reach(state, 0, None, None)
    while frontier and steps > 0:
        state = heapq.heappop(frontier)[-1]
        length, before, last = best[state]
        if program.places[state.place].name == ending:
            taken = []
            while before is not None and last is not None:
                taken.append(Step(program.places[last.place].name, last.option.id, last.outcome, last.option.span))
                _, before, last = best[before]
            return Route(tuple(reversed(taken)), True)
        for choice in open_choices(program, state):
            steps -= 1
            for after in choose(program, state, choice):
                reach(after, length + 1, state, choice)
    return Route(known, not frontier)
