"""Backward reachability: grows sets of states through the automaton until nothing more can lead into them."""

from collections import Counter
from collections.abc import Callable, Container, Generator, Iterator, Mapping
from contextlib import closing
from heapq import heappop, heappush
from itertools import count

from storylint.prover.automaton import Edge
from storylint.prover.diagrams import EVERYTHING, NOTHING, Diagram
from storylint.prover.model import Model
from storylint.prover.preimages import Preimages

Widen = Callable[[int, Diagram], Diagram]
_LONGEST_CHAIN = 12


class Closure:
    """For each node, the states from which a player can get into the targets.

    With a `region`, only its nodes are worked on, and leaving it counts as success. The end of the story is worked on
    first, which is quickest.
    """

    def __init__(
        self,
        model: Model,
        preimages: Preimages,
        targets: Mapping[int, Diagram],
        region: Container[int] | None = None,
        unbounded_slots: int = 0,
        settled: tuple[int, int] = (0, 0),
    ) -> None:
        self.settled = settled
        """The sets speak only of states in which these levels are off, and those on."""
        self._model = model
        self.preimages = preimages
        self._region = region
        self._unbounded_slots = unbounded_slots
        self._tickets = count()
        self._agenda: list[tuple[int, int, int, int]] = []
        self._sweep = 0, 0, len(model.nodes)
        """Where the work stands: the component, how often it has been gone through, and the rank."""
        self._stale: set[int] = set()
        self.sets: dict[int, Diagram] = {}
        self.history: dict[int, list[tuple[int, Diagram]]] = {}
        """What each set has been, and when. A state that joined at one time leads to one that joined earlier."""
        self.laps: Counter[int] = Counter()
        for node, target in targets.items():
            self.add(node, target)

    def at(self, node: int) -> Diagram:
        return self.sets.get(node, NOTHING) if self._region is None or node in self._region else EVERYTHING

    def add(self, node: int, states: Diagram, widen: Widen | None = None) -> None:
        model = self._model
        if states is NOTHING or (box := model.intervals.boxes[node]) is None:
            return
        states = model.encoding.simplest_in(model.sets.with_flags(states, *self.settled), box, self._unbounded_slots)
        # Asked only where a set would spread, which spares each of a hub's choices.
        if not self.preimages.surely and len(model.intervals.incoming[node]) != 1 and model.sums.rule_out(node, states):
            return
        old = self.sets.get(node, NOTHING)
        if (new := model.sets.either(old, states)) is old:
            return
        self.sets[node] = new = widen(node, new) if widen else new
        self.history.setdefault(node, []).append((next(self._tickets), new))
        self._enqueue(node)

    def pull(self, node: int, edge: Edge, widen: Widen | None = None) -> None:
        model, preimages = self._model, self.preimages
        model.meter.spend(2)
        if self.at(node) is EVERYTHING:
            return
        wanted = preimages.of_edge(node, edge, self.at(edge.to))
        if preimages.surely and model.nodes[node].is_total and len(edges := model.intervals.edges[node]) > 1:
            whichever = model.sets.common(self.at(each.to) for each in edges)
            wanted = model.sets.either(wanted, whichever)
        self.add(node, preimages.of_ops(node, wanted), widen)
        if preimages.surely and (loop := model.inner_loops.get(node)) and edge.to in loop.exits:
            passing = model.sets.quantified(model.sets.common(map(self.at, loop.exits)), loop.written, for_all=True)
            for each in loop.nodes if passing is not NOTHING else ():
                self.add(each, passing)

    def grow(self, widen: Widen | None = None) -> Generator[int, None, None]:
        """Yields each node whose set has grown, before going on from it. Once closed, it can be taken up again."""
        while self._agenda:
            component, lap, rank, node = heappop(self._agenda)
            if node in self._stale:
                self._sweep = -component, lap, -rank
                yield from self._grow_from(node, widen, 0)

    def _grow_from(self, node: int, widen: Widen | None, depth: int) -> Iterator[int]:
        """Follows at once a node to which only one edge leads, so that each choice of a hub builds on the last."""
        self._stale.remove(node)
        self.laps[node] += 1
        incoming, is_whole = self._model.intervals.incoming, False
        try:
            yield node
            for earlier, edge in incoming[node]:
                self.pull(earlier, edge, widen)
                if earlier in self._stale and self._is_link(earlier) and depth < _LONGEST_CHAIN:
                    yield from self._grow_from(earlier, widen, depth + 1)
            is_whole = True
        finally:
            if not is_whole:
                self._enqueue(node)

    def _is_link(self, node: int) -> bool:
        """A branch waits for all its sides, since what only one of them needs mostly cancels out."""
        intervals = self._model.intervals
        is_branch = self._model.nodes[node].is_total and len(intervals.edges[node]) > 1
        return len(intervals.incoming[node]) == 1 and not is_branch

    def _enqueue(self, node: int) -> None:
        if node not in self._stale:
            self._stale.add(node)
            component, rank = self._model.flow.component_of[node], self._model.nodes[node].rank
            current, lap, passed = self._sweep
            heappush(self._agenda, (-component, lap + (rank >= passed) if component == current else 0, -rank, node))

    def grow_for(self, laps: int) -> bool:
        """Whether it came to an end before some node had grown that many times."""
        with closing(self.grow()) as grown:
            return all(self.laps[node] <= laps for node in grown)
