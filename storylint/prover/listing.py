"""Explicit-state search: breadth-first play that lists each essentially different state once."""

from collections.abc import Hashable, Iterator

from storylint.program.interpreter import Watch
from storylint.prover.abstraction import Abstraction
from storylint.prover.components import components
from storylint.prover.player import Visit
from storylint.prover.visits import Visits

_WORTH_WHEN_INEXACT = 10_000
"""Turns, once something has been left out and the listing can prove nothing."""


class Listing:
    def __init__(self, visits: Visits, abstraction: Abstraction, start: Visit) -> None:
        self.abstraction = abstraction
        self._visits = visits
        self._numbers: dict[Hashable, int] = {abstraction.key(start): 0}
        self._turns = 0
        self._is_exact = True
        self._has_sampled = False
        self.listed = [start]
        self.successors: list[list[int]] = []
        """For as many of those listed as have been played on from."""

    @property
    def is_complete(self) -> bool:
        """Whether it holds every state that play can reach."""
        return self._is_exact and len(self.successors) == len(self.listed)

    @property
    def is_exhausted(self) -> bool:
        """Whether it holds every state that play can reach without depending on anything unknown."""
        return len(self.successors) == len(self.listed) and not self._has_sampled

    def extend(self, turns: int) -> bool:
        """Plays until it has taken so many turns in all."""
        player, key, numbers, listed = self._visits.player, self.abstraction.key, self._numbers, self.listed
        samples = player.samples
        hopeless = max(turns - _WORTH_WHEN_INEXACT, 0)
        limit, omissions = player.turns + turns - self._turns, player.omissions
        while len(self.successors) < len(listed) and player.turns < limit - (0 if self._is_exact else hopeless):
            successors = []
            for visit in self._visits.following(listed[len(self.successors)], self._is_exact):
                successors.append(number := numbers.setdefault(key(visit), len(listed)))
                if number == len(listed):
                    listed.append(visit)
            self.successors.append(successors)
            self._is_exact &= player.omissions == omissions
            self._has_sampled |= player.samples != samples
        self._turns = turns + player.turns - limit
        return self.is_complete

    def meeting(self, watch: Watch) -> Visit | None:
        """A visit whose turn met the condition. Only the turns that can come to the site are played again."""
        model = self._visits.player.model
        near = set(pending := model.sites(watch.site))
        for node in pending:
            for earlier, edge in model.intervals.incoming[node]:
                if not edge.ends_turn and earlier not in near:
                    near.add(earlier)
                    pending.append(earlier)
        for visit in self.listed:
            for index, node in visit.position.moves.items():
                for after in self._visits.player.take(visit, index, watch, every_way=True) if node in near else ():
                    if after.turn and after.turn.watched:
                        return after
        return None

    def bottoms(self) -> Iterator[list[Visit]]:
        """The bottom components in which play waits: states that lead only to each other. The nearest come first."""
        played = len(self.successors)
        found = []
        for component in components([0], lambda number: self.successors[number] if number < played else ()):
            members = set(component)
            waits = component[0] < played and self.successors[component[0]]
            if waits and all(members.issuperset(self.successors[number]) for number in component):
                found.append(sorted(component))
        return ([self.listed[number] for number in component] for component in sorted(found))
