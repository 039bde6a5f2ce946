"""Playing forwards: the states that have been reached, and how."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import heapify, heappop, heappush

from storylint.formats.kleene.play.program import Choice, State
from storylint.formats.kleene.play.turns import choose, open_choices
from storylint.formats.kleene.prover.flow import Flow
from storylint.formats.kleene.prover.steps import Meter
from storylint.formats.kleene.prover.wishes import Granted, Wish

_STEPS_PER_TURN = 2
_WIDE_MENU = 32


def effort(options: int) -> int:
    """How many states it counts for to play on from one. A node with a great many options counts for several."""
    return 1 + options // _WIDE_MENU


class Visit:
    __slots__ = ("choice", "depth", "parent", "state")

    def __init__(self, state: State, parent: Visit | None = None, choice: Choice | None = None) -> None:
        self.state = state
        self.parent = parent
        self.choice = choice
        self.depth: int = parent.depth + 1 if parent else 0

    def lineage(self) -> list[Visit]:
        """From the start of play to this visit."""
        found = [self]
        while parent := found[-1].parent:
            found.append(parent)
        return found[::-1]


class Visits:
    def __init__(self, flow: Flow, meter: Meter, starts: Iterable[State]) -> None:
        self._flow = flow
        self._meter = meter
        self.starts = [Visit(state) for state in starts]
        self.at: defaultdict[int, list[Visit]] = defaultdict(list)
        """A varied few for each place. The starts are among them."""
        self.first: dict[int, Visit] = {}
        """For each goal reached, the nearest visit that is at the place, or at which the option is open."""
        for visit in self.starts:
            self.keep(visit)

    def keep(self, visit: Visit) -> None:
        self.at[visit.state.place].append(visit)
        self.credit(visit.state.place, visit)

    def credit(self, goal: int, visit: Visit) -> None:
        if goal not in self.first or visit.depth < self.first[goal].depth:
            self.first[goal] = visit

    def following(self, visit: Visit) -> Iterator[Visit]:
        program = self._flow.program
        for choice in open_choices(program, visit.state):
            self._meter.note(_STEPS_PER_TURN)
            self.credit(choice.goal, visit)
            for state in choose(program, visit.state, choice):
                self.credit(state.place, after := Visit(state, visit, choice))
                yield after

    def spread(self, seeds: Iterable[Visit], wishes: list[Wish], width: int, patience: int) -> None:
        """Plays on from the seeds, place by place in the order of the story, keeping what best grants the wishes.

        At most `width` visits are kept at a place. It stops when `patience` in a row have reached no new goal.
        """
        rank = self._flow.rank
        waiting: dict[int, list[Visit]] = {}
        agenda: list[tuple[int, int, int]] = []
        granted: dict[int, Granted] = {}
        room: dict[int, int] = {}

        def play_on(visit: Visit, lap: int, position: int) -> None:
            for after in self.following(visit):
                place = after.state.place
                if place in waiting:
                    waiting[place].append(after)
                elif room.setdefault(place, width):
                    waiting[place] = [after]
                    heappush(agenda, (lap + (rank[place] <= position), rank[place], place))

        for seed in seeds:
            play_on(seed, 0, -1)
        idle = 0
        while agenda:
            lap, position, place = heappop(agenda)
            candidates = sorted(waiting.pop(place), key=lambda visit: visit.depth)
            if idle >= patience and place in self.at:
                continue
            is_first = place not in granted
            if is_first:
                granted[place] = Granted(wishes[place], [visit.state for visit in candidates])
            picked = _pick(candidates, granted[place], room[place], is_first, nearest_too=place not in self.at)
            room[place] -= len(picked)
            for visit in picked:
                reached = len(self.first)
                self.keep(visit)
                play_on(visit, lap, position)
                idle = 0 if len(self.first) > reached else idle + 1


def _pick(candidates: list[Visit], granted: Granted, most: int, at_least_one: bool, nearest_too: bool) -> list[Visit]:
    picked = candidates[:1] if nearest_too else []
    for visit in picked:
        granted.add(visit.state)
    # A gain only falls, so one worked out before the last pick is looked at again only when it comes to the top.
    gains = [(-gain, at, len(picked)) for at, visit in enumerate(candidates) if (gain := granted.gain(visit.state))]
    heapify(gains)
    while gains and len(picked) < most:
        _, at, picks_then = heappop(gains)
        if picks_then == len(picked):
            picked.append(candidates[at])
            granted.add(candidates[at].state)
        elif gain := granted.gain(candidates[at].state):
            heappush(gains, (-gain, at, len(picked)))
    return picked or candidates[:at_least_one]


class Listing:
    """Breadth-first play that lists each essentially different state once."""

    def __init__(self, flow: Flow, visits: Visits, starts: Iterable[Visit]) -> None:
        self._flow = flow
        self._played = visits
        self._effort = 0
        self._numbers: dict[State, int] = {}
        self.visits: list[Visit] = []
        self.successors: list[list[int]] = []
        """For as many of the visits as have been played on from."""
        for visit in starts:
            self._number(visit)

    @property
    def is_complete(self) -> bool:
        return len(self.successors) == len(self.visits)

    def extend(self, states: int) -> bool:
        while not self.is_complete and self._effort < states:
            following = self._played.following(self.visits[len(self.successors)])
            self.successors.append([self._number(visit) for visit in following])
            self._effort += effort(len(self.successors[-1]))
        return self.is_complete

    def _number(self, visit: Visit) -> int:
        number = self._numbers.setdefault(self._flow.essence(visit.state), len(self.visits))
        if number == len(self.visits):
            self.visits.append(visit)
        return number
