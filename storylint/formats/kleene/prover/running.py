"""Playing straight towards some places, guided by how many links away they are."""

from collections.abc import Callable, Container, Iterable, Mapping
from heapq import heappop, heappush

from storylint.formats.kleene.play.program import State
from storylint.formats.kleene.prover.ground import Ground
from storylint.formats.kleene.prover.visits import Visit, Visits, effort


def distances_to(ground: Ground, places: Iterable[int]) -> dict[int, int]:
    distances = dict.fromkeys(places, 0)
    queue = list(distances)
    for place in queue:
        for choice in ground.flow.incoming[place]:
            if choice.place not in distances and choice.goal not in ground.impossible:
                distances[choice.place] = distances[place] + 1
                queue.append(choice.place)
    return distances


def run_for_exit(
    ground: Ground, start: State, distances: Mapping[int, int], safe: Container[int], patience: int
) -> bool | None:
    """Whether an exit or a safe place can be reached. None once `patience` states in a row have come no nearer."""
    flow = ground.flow
    visits = Visits(flow, ground.meter, [start])
    agenda = [(0, 0, visits.starts[0])]
    seen = {flow.essence(start)}
    calls: dict[int, int] = {}
    nearest, idle = len(flow.order), 0
    while agenda:
        visit = heappop(agenda)[2]
        place = visit.state.place
        if place in safe or not (choices := ground.program.places[place].choices):
            return True
        distance = distances.get(place, nearest)
        nearest, idle = min(nearest, distance), 0 if distance < nearest else idle + effort(len(choices))
        if idle > patience:
            return None
        for after in visits.following(visit):
            place = after.state.place
            if place in distances and (essence := flow.essence(after.state)) not in seen:
                seen.add(essence)
                # A place loses appeal with each call there, so that no loop holds the search for ever.
                calls[place] = calls.get(place, 0) + 1
                heappush(agenda, (distances[place] + calls[place], len(seen), after))
    return False


def shortest_way(
    ground: Ground, distances: Mapping[int, int], will_do: Callable[[State], bool], states: int
) -> Visit | None:
    """A visit that will do, sought along the shortest ways first, among no more than so many states."""
    visits = Visits(ground.flow, ground.meter, ground.starts[:1])
    agenda = [(0, 0, 0, visit) for visit in visits.starts]
    seen = set()
    while agenda and states > 0:
        visit = heappop(agenda)[-1]
        states -= effort(len(ground.program.places[visit.state.place].choices))
        if will_do(visit.state):
            return visit
        for after in visits.following(visit):
            if after.state.place in distances and (essence := ground.flow.essence(after.state)) not in seen:
                seen.add(essence)
                distance = distances[after.state.place]
                heappush(agenda, (after.depth + distance, distance, len(seen), after))
    return None
