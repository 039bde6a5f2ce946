"""Playing forwards: the states that have been reached, and how."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush

from storylint.branching.play.program import Choice, State
from storylint.branching.play.turns import choose, open_choices
from storylint.branching.prover.flow import Flow
from storylint.branching.prover.steps import Meter

_STEPS_PER_TURN = 2
_WEIGHT_OF_A_RECORD = 3
"""A new highest or lowest number counts for as much as this many new bits."""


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


class _Records:
    """The values that have been seen at one place."""

    __slots__ = ("highs", "lows", "off", "on", "slots")

    def __init__(self, state: State, live_bits: int, slots: tuple[int, ...]) -> None:
        self.on, self.off = state.bits | ~live_bits, ~state.bits | ~live_bits
        self.slots = slots
        self.lows = self.highs = state.values

    def novelty(self, state: State) -> int:
        _, bits, values, _ = state
        lows, highs = self.lows, self.highs
        records = sum([not lows[slot] <= values[slot] <= highs[slot] for slot in self.slots])
        return (bits & ~self.on | ~bits & ~self.off).bit_count() + _WEIGHT_OF_A_RECORD * records

    def add(self, state: State) -> None:
        self.on |= state.bits
        self.off |= ~state.bits
        self.lows = tuple(map(min, self.lows, state.values))
        self.highs = tuple(map(max, self.highs, state.values))


class Visits:
    def __init__(self, flow: Flow, meter: Meter, starts: Iterable[State]) -> None:
        self._flow = flow
        self._meter = meter
        self.starts = [Visit(state) for state in starts]
        self.at: defaultdict[int, list[Visit]] = defaultdict(list)
        """A varied few for each place. The starts are among them."""
        self.first: dict[int, Visit] = {}
        """For each goal reached, the nearest visit that is at the place, or at which the option is open."""
        self._records: dict[int, _Records] = {}
        for visit in self.starts:
            self.keep(visit)

    def keep(self, visit: Visit) -> None:
        state = visit.state
        self.at[state.place].append(visit)
        self.credit(state.place, visit)
        if records := self._records.get(state.place):
            records.add(state)
        else:
            flow = self._flow
            self._records[state.place] = _Records(state, flow.live_bits[state.place], flow.live_slots[state.place])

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

    def spread(self, seeds: Iterable[Visit], width: int, patience: int) -> None:
        """Plays on from the seeds, place by place in the order of the story, keeping what shows new values.

        At most `width` visits are kept at a place. It stops when `patience` in a row have reached no new goal.
        """
        rank = self._flow.rank
        waiting: dict[int, list[Visit]] = {}
        agenda: list[tuple[int, int, int]] = []
        room: dict[int, int] = {}

        def offer(visit: Visit, lap: int) -> None:
            place = visit.state.place
            if place in waiting:
                waiting[place].append(visit)
            elif room.get(place, width):
                waiting[place] = [visit]
                heappush(agenda, (lap, rank[place], place))

        for seed in seeds:
            for after in self.following(seed):
                offer(after, 0)
        idle = 0
        while agenda:
            lap, position, place = heappop(agenda)
            if idle >= patience and place in self._records:
                del waiting[place]
                continue
            for visit in self._pick(waiting.pop(place), room.get(place, width)):
                room[place] = room.get(place, width) - 1
                reached = len(self.first)
                for after in list(self.following(visit)):
                    offer(after, lap + (rank[after.state.place] <= position))
                idle = 0 if len(self.first) > reached else idle + 1

    def _pick(self, candidates: list[Visit], most: int) -> list[Visit]:
        place = candidates[0].state.place
        picked: list[Visit] = []
        candidates.sort(key=lambda visit: visit.depth)
        if place not in self._records:
            picked.append(candidates.pop(0))
            self.keep(picked[0])
        records = self._records[place]
        scored = sorted(((records.novelty(each.state), each) for each in candidates), key=lambda pair: -pair[0])
        for score, visit in scored:
            if not score or len(picked) >= most:
                break
            if records.novelty(visit.state):
                picked.append(visit)
                self.keep(visit)
        return picked


class Listing:
    """Breadth-first play that lists each essentially different state once."""

    def __init__(self, flow: Flow, visits: Visits, starts: Iterable[Visit]) -> None:
        self._flow = flow
        self._played = visits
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
        while not self.is_complete and len(self.successors) < states:
            following = self._played.following(self.visits[len(self.successors)])
            self.successors.append([self._number(visit) for visit in following])
        return self.is_complete

    def _number(self, visit: Visit) -> int:
        number = self._numbers.setdefault(self._flow.essence(visit.state), len(self.visits))
        if number == len(self.visits):
            self.visits.append(visit)
        return number
