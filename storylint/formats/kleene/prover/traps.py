"""Finds where a player can be caught for good, or proves that there is no such place.

A player who can never finish ends up circling in one strongly connected region of the story. So it is enough to ask
of each region whether every state that can be reached in it can also leave it.
"""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from storylint.formats.kleene.play.program import ALWAYS, Choice
from storylint.formats.kleene.play.turns import open_choices
from storylint.formats.kleene.prover.backwards import Closure
from storylint.formats.kleene.prover.components import components
from storylint.formats.kleene.prover.diagrams import EVERYTHING, NOTHING, Diagram
from storylint.formats.kleene.prover.prover import Prover
from storylint.formats.kleene.prover.pumping import pump
from storylint.formats.kleene.prover.steps import TOO_MUCH, OutOfStepsError
from storylint.formats.kleene.prover.visits import Listing, Visit, Visits

_LAPS = (5, 15, 60, 300, 20_000)
_WANDERING = 400
"""States played inside a trap, to learn its extent."""


class Pit(NamedTuple):
    visit: Visit
    """Trapped, and at one of the places."""
    places: tuple[int, ...]
    usable: frozenset[int]
    """The options that can still be chosen there."""


class TrapFinder:
    def __init__(self, prover: Prover) -> None:
        self._prover = prover
        self._ground = prover.ground
        self.pits: list[Pit] = []
        self.unsettled: list[int] = []
        """Places that may hold more traps."""
        prover.renew()
        self.safe = self._safe_places()
        """Places from which every state can finish."""
        outgoing = self._ground.flow.outgoing
        doubtful = [place for place in self._ground.flow.order if place not in self.safe]
        regions = components(doubtful, lambda place: (to for to in outgoing[place] if to not in self.safe))
        if regions:
            prover.explore()
        for steps, states in prover.budget.rounds:
            if prover.listing.is_complete:
                break
            self.unsettled = []
            if regions := [region for region in regions if not self._examine(region, steps)]:
                prover.list_more(states)
                prover.head_for_empty_menus(self.unsettled)
        if prover.listing.is_complete:
            self.pits, self.unsettled = [], []
            for pit in self._bottoms(prover.listing):
                self._record(pit)

    def _safe_places(self) -> frozenset[int]:
        ground, flow = self._ground, self._ground.flow
        safe = {*flow.exits, *(place for place in flow.order if self._prover.verdict(place) is False)}
        agenda = deque(place for place in reversed(flow.order) if place not in safe)
        waiting = set(agenda)
        while agenda:
            waiting.remove(place := agenda.popleft())
            if self._always_has_way_to(safe, place):
                safe.add(place)
                for choice in flow.incoming[place]:
                    if choice.place not in safe and choice.place not in waiting and ground.boxes[choice.place]:
                        waiting.add(choice.place)
                        agenda.append(choice.place)
        return frozenset(safe)

    def _always_has_way_to(self, safe: set[int], place: int) -> bool:
        ground = self._ground
        choices, box = ground.program.places[place].choices, ground.boxes[place]
        if any(self._is_plain(choice) and choice.target in safe for choice in choices):
            return True
        self._prover.grant(self._prover.budget.first_try)
        with suppress(*TOO_MUCH):
            ways = (ground.surely.of_choice(each, lambda to: EVERYTHING if to in safe else NOTHING) for each in choices)
            return box is None or ground.sets.simplest_in(ground.sets.union(ways), box) is EVERYTHING
        return False

    def _is_plain(self, choice: Choice) -> bool:
        places = self._ground.program.places
        return choice.guard is ALWAYS and choice.target is not None and places[choice.target].opens is ALWAYS

    def _examine(self, region: list[int], steps: int) -> bool:
        """Whether all the traps of the region have been found."""
        prover, ground = self._prover, self._ground
        preimages = ground.preimages(surely=True, in_order=steps > prover.budget.first_try)
        leaving = Closure(ground, preimages, {}, set(region))
        with suppress(*TOO_MUCH):
            empty_menus = {place: self._find_empty_menu(place, steps) for place in region}
            prover.grant(steps)
            for place in reversed(region):
                leaving.add(place, empty_menus[place])
                for choice in ground.program.places[place].choices:
                    leaving.pull(choice)
            for laps in _LAPS:
                if self._settle(region, leaving, laps, steps):
                    return True
                prover.grant(steps)
                with suppress(OutOfStepsError):
                    pump(ground, leaving, region)
        self.unsettled += [place for place in region if leaving.at(place) is not EVERYTHING]
        return False

    def _find_empty_menu(self, place: int, steps: int) -> Diagram:
        """Records the trap, if a player can be offered nothing here, and gives the states in which that is so."""
        prover, ground = self._prover, self._ground
        prover.grant(prover.budget.first_try)
        offered = ground.sets.union(ground.maybe.of_guard(each.guard) for each in ground.program.places[place].choices)
        empty = ground.sets.complement(offered)
        answer = prover.reaches(lambda: {place: empty}, steps)
        if isinstance(answer, Visit):
            self._record(Pit(prover.nearest({place: empty}, answer), (place,), frozenset()))
        return NOTHING if answer is None else empty

    def _settle(self, region: list[int], leaving: Closure, laps: int, steps: int) -> bool:
        """Looks for players outside the states known to leave. Each trap found then counts as a way out."""
        prover, ground = self._prover, self._ground
        while True:
            prover.grant(steps)
            is_whole = leaving.grow_for(laps)
            answer = prover.reaches(partial(self._outside, leaving, region), steps if is_whole else steps // 8)
            if answer is None and is_whole:
                raise OutOfStepsError
            if not isinstance(answer, Visit):
                return answer is False
            if is_whole:
                answer = prover.nearest(self._outside(leaving, region), answer)
            if not (is_whole and ground.is_exact) and prover.can_finish(answer.state, self.safe) is not False:
                if is_whole:
                    raise OutOfStepsError
                return False
            pit = self._wander(answer)
            self._record(pit)
            prover.grant(prover.budget.first_try)
            fresh = [place for place in pit.places if leaving.at(place) is not EVERYTHING]
            for place in fresh or [answer.state.place]:
                leaving.add(place, EVERYTHING)

    def _outside(self, leaving: Closure, region: list[int]) -> dict[int, Diagram]:
        return {place: self._ground.sets.complement(leaving.at(place)) for place in region}

    def _wander(self, trapped: Visit) -> Pit:
        flow = self._ground.flow
        listing = Listing(flow, Visits(flow, self._ground.meter, []), [trapped])
        if listing.extend(_WANDERING):
            return self._bottoms(listing)[0]
        played = listing.visits[: len(listing.successors)]
        onward: dict[int, dict[int, None]] = {visit.state.place: {} for visit in played}
        for visit, successors in zip(played, listing.successors, strict=True):
            places = (listing.visits[number].state.place for number in successors)
            onward[visit.state.place].update((place, None) for place in places if place in onward)
        bottom = set(components(onward, onward.__getitem__)[-1])
        return self._pit([visit for visit in played if visit.state.place in bottom])

    def _bottoms(self, listing: Listing) -> list[Pit]:
        """The sets of states that lead only to each other, and are not the end of play. The nearest come first."""
        found = []
        for component in components(range(len(listing.visits)), listing.successors.__getitem__):
            members = set(component)
            is_over = not self._ground.program.places[listing.visits[component[0]].state.place].choices
            if not is_over and all(members.issuperset(listing.successors[number]) for number in component):
                found.append(sorted(component))
        return [self._pit([listing.visits[number] for number in component]) for component in sorted(found)]

    def _pit(self, visits: list[Visit]) -> Pit:
        places = tuple(dict.fromkeys(visit.state.place for visit in visits))
        return Pit(visits[0], places, frozenset(self._usable(visits)))

    def _usable(self, visits: list[Visit]) -> Iterable[int]:
        for visit in visits:
            yield from (choice.goal for choice in open_choices(self._ground.program, visit.state))

    def _record(self, pit: Pit) -> None:
        """Traps that share a place are one, but an empty menu is told apart from a loop that passes through it."""
        alike = (each for each in self.pits if bool(each.usable) == bool(pit.usable) or each.places == pit.places)
        if all(set(each.places).isdisjoint(pit.places) for each in alike):
            self.pits.append(pit)
