"""Finds where a player can be caught for good, or proves that there is no such place."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from storylint.program.blocks import Ask, Block
from storylint.program.states import Status
from storylint.prover.budget import TOO_MUCH, OutOfStepsError
from storylint.prover.closure import Closure
from storylint.prover.components import components
from storylint.prover.diagrams import EVERYTHING
from storylint.prover.finishing import Care, Finishing
from storylint.prover.flow import levels_in
from storylint.prover.knowledge import Answer
from storylint.prover.listing import Listing
from storylint.prover.player import Visit
from storylint.prover.preimages import Preimages
from storylint.prover.propagation import settled_flags
from storylint.prover.prover import Prover
from storylint.prover.pumping import pump
from storylint.prover.ranges import INFINITY
from storylint.prover.regions import Region, doubtful_regions
from storylint.prover.search import Query, store_at_start
from storylint.prover.visits import Visits

_LAPS = (5, 15, 60, 300, 20_000)
_MANY_FLAGS = 5
_MOST_SPLITS = 6
_TRIED_AT_ONE_PLACE = 12
_WANDERING = 1_200
"""Turns played inside a trap, to learn its extent."""


class Bottom(NamedTuple):
    """A bottom component of the states: they lead only to each other."""

    visits: list[Visit]
    """Some of them, the nearest first."""

    @property
    def asks(self) -> list[Block]:
        return list(dict.fromkeys(visit.state.block for visit in self.visits))

    @property
    def is_stuck(self) -> bool:
        return self.visits[0].position.status is Status.STUCK


class TrapFinder:
    def __init__(self, finishing: Finishing) -> None:
        self._finishing = finishing
        self._prover = prover = finishing.prover
        self._model = model = prover.model
        self.bottoms: list[Bottom] = []
        prover.renew()
        empty_menus = [target for target in model.flow.sites if isinstance(target, Block)]
        prover.settle(empty_menus)
        prover.renew()
        if regions := self._regions():
            prover.explore()
        for steps, turns in [*(each[:2] for each in prover.budget.rounds), (prover.budget.last_try, 0)]:
            if not regions or prover.listing().is_complete:
                break
            if regions := [region for region in regions if not self._examine(region, steps)]:
                prover.listing(()).extend(turns)
        if regions and prover.listing().is_complete:
            self.bottoms, regions = [], []
            for visits in prover.listing().bottoms():
                self._record(Bottom(visits))
        self._try_visits({node for region in regions for node in region.nodes})
        self.bottoms += [Bottom([prover.visits.first[each]]) for each in empty_menus if prover.verdict(each)]
        blocks = (model.nodes[node].block for region in regions for node in region.nodes)
        caught = {block for bottom in self.bottoms for block in bottom.asks}
        self.unsettled = [each for each in dict.fromkeys(blocks) if isinstance(each.exit, Ask) and each not in caught]
        """The blocks that ask, where there may be more traps."""
        self.unsettled += [each for each in empty_menus if prover.verdict(each) is None]

    def _regions(self) -> list[Region]:
        """One with many once-only choices is split: either a trap holds its busiest node, or it lies among the rest."""
        model, found = self._model, []
        pending = [(region, 0) for region in doubtful_regions(model, model.flow.components)]
        for region, depth in pending:
            if len(model.layout.flags) >= _MANY_FLAGS and depth < _MOST_SPLITS:
                pivot = max(region.nodes, key=lambda node: len(model.intervals.incoming[node]))
                self._prover.grant(self._prover.budget.last_try // 8)
                with suppress(*TOO_MUCH):
                    settled = settled_flags(model, region, pivot)
                    if not settled or (settled.off | settled.on).bit_count() >= _MANY_FLAGS:
                        rest = doubtful_regions(model, [region.nodes], region.free | {pivot})
                        pending += [(each, depth + 1) for each in rest]
                        if not settled:
                            continue
                        region = region._replace(settled=settled)
            found.append(region)
        return found

    def _examine(self, region: Region, steps: int) -> bool:
        """Whether all the traps of the region have been found."""
        prover, model = self._prover, self._model
        nodes = [node for node in region.nodes if model.intervals.boxes[node]]
        leaving = Closure(model, Preimages(model.semantics, surely=True), {}, set(nodes), settled=region.settled)
        with suppress(*TOO_MUCH):
            self._record_exitless(nodes, leaving)
            prover.grant(steps)
            for node, position, level, low, high in region.progress:
                if model.intervals.boxes[node]:
                    leaving.add(node, leaving.preimages.of_ops(node, model.sets.within(level, low, high), position))
            for node in reversed(nodes):
                for edge in model.intervals.edges[node]:
                    leaving.pull(node, edge)
            for laps in _LAPS:
                if self._settle(nodes, leaving, laps, steps):
                    return True
                prover.grant(steps)
                with suppress(OutOfStepsError):
                    pump(model, leaving, nodes)
        return False

    def _settle(self, nodes: list[int], leaving: Closure, laps: int, steps: int) -> bool:
        """Looks for players outside the states known to leave. Each trap found then counts as a way out."""
        prover = self._prover
        while True:
            prover.grant(steps)
            is_whole = leaving.grow_for(laps)
            answer = self._outside(nodes, leaving, steps if is_whole else steps // 8)
            if answer is None and is_whole:
                raise OutOfStepsError
            if not isinstance(answer, tuple):
                return answer is False
            if not self._follow(*answer, leaving):
                if is_whole:
                    raise OutOfStepsError
                return False

    def _record_exitless(self, nodes: list[int], leaving: Closure) -> None:
        """A turn from which no link leads to an end needs no search, once play has been there."""
        visited = self._prover.visits.at
        for node in reversed(nodes):
            if node not in self._finishing.distances and leaving.at(node) is not EVERYTHING and visited.get(node):
                self._follow(*visited[node][0], leaving)

    def _follow(self, visit: Visit, index: int, leaving: Closure) -> bool:
        """Whether the item leads into a trap. If so, the trap is recorded, and counts as a way out."""
        prover = self._prover
        after = prover.player.take(visit, index)[0]
        fresh = {visit.position.moves[index]}
        if after.position.status is not Status.LOOPING:
            if not after.position.moves or self._finishing.is_possible(after.state) is not False:
                return False
            starts = {node for each in self._explore(after).visits for node in each.position.moves.values()}
            fresh = {node for node in starts if leaving.at(node) is not EVERYTHING} or fresh
        prover.grant(prover.budget.first_try)
        for node in sorted(fresh):
            leaving.add(node, EVERYTHING)
        return True

    def _try_visits(self, nodes: set[int]) -> None:
        """Where the search has failed, play may still have come upon a trap that is small enough to be listed."""
        prover, tried = self._prover, Counter[Block]()
        limit = prover.player.turns + prover.budget.listing // 4
        prover.renew()
        for visit in sorted(prover.visits.kept, key=lambda each: each.depth) if nodes else ():
            block = visit.state.block
            is_fresh = tried[block] < _TRIED_AT_ONE_PLACE and all(block not in each.asks for each in self.bottoms)
            if is_fresh and prover.player.turns < limit and not nodes.isdisjoint(visit.position.moves.values()):
                tried[block] += 1
                if visit.parent and self._finishing.is_possible(visit.state, Care.PLAY_ONLY) is False:
                    self._explore(visit)

    def _explore(self, trapped: Visit) -> Bottom:
        """Records the trap that the visit is bound for, unless that is only an empty menu."""
        bottom, passed = wander(self._prover, trapped)
        if not bottom.is_stuck and not any(each.has_finished for each in passed):
            self._record(bottom)
        return bottom

    def _outside(self, nodes: list[int], leaving: Closure, steps: int) -> tuple[Visit, int] | bool | None:
        """A visit with an item that begins a turn outside the states known to leave."""
        model, sets = self._model, self._model.sets
        starts = [node for node in nodes if model.nodes[node].begins_turn]
        off, on = leaving.settled
        flags = (
            sets.within(level, *((1, INFINITY) if on >> level & 1 else (-INFINITY, 0))) for level in levels_in(off | on)
        )
        settled = sets.common(flags)
        outside = {node: sets.both(settled, sets.complement(leaving.at(node))) for node in starts}

        def items(visit: Visit) -> list[int]:
            moves = visit.position.moves.items()
            return [
                at
                for at, node in moves
                if node in outside and model.encoding.holds(outside[node], store_at_start(visit, at))
            ]

        answer: Answer = self._prover.ask(Query(lambda: outside, lambda visit: bool(items(visit))), steps)
        return (answer, items(answer)[0]) if isinstance(answer, Visit) else answer

    def _record(self, bottom: Bottom) -> None:
        """Traps that share a place are one."""
        if all(set(each.asks).isdisjoint(bottom.asks) for each in self.bottoms):
            self.bottoms.append(bottom)


def wander(prover: Prover, trapped: Visit) -> tuple[Bottom, list[Visit]]:
    """Plays on inside a trap. Gives where that leads at last, and all the visits on the way."""
    listing = Listing(Visits(prover.player, trapped), prover.abstraction, trapped)
    listing.extend(_WANDERING)
    if visits := next(listing.bottoms(), None):
        return Bottom(visits), listing.listed
    waiting = [visit for visit in listing.listed[: len(listing.successors)] if visit.position.moves]
    if not waiting or len(listing.successors) == len(listing.listed):
        return Bottom([listing.listed[-1]]), listing.listed
    numbers = {visit.state.block: number for number, visit in enumerate(waiting)}
    onward: dict[int, dict[int, None]] = {number: {} for number in numbers.values()}
    for visit, successors in zip(listing.listed, listing.successors, strict=False):
        blocks = (listing.listed[number].state.block for number in successors)
        onward.get(numbers.get(visit.state.block, -1), {}).update(
            (numbers[each], None) for each in blocks if each in numbers
        )
    last = set(components(onward, onward.__getitem__)[-1])
    return Bottom([visit for visit in waiting if numbers[visit.state.block] in last]), listing.listed
