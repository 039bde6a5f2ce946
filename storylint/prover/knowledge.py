"""What is known of a program in one reading, and the single questions that add to it."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from storylint.program.blocks import Choice, Place
from storylint.program.interpreter import Watch
from storylint.prover.abstraction import Abstraction
from storylint.prover.automaton import Target
from storylint.prover.beam import spread
from storylint.prover.budget import TOO_MUCH, Budget
from storylint.prover.heading import shortest_ways
from storylint.prover.heuristic import Preference, preferences
from storylint.prover.listing import Listing
from storylint.prover.model import Model
from storylint.prover.player import Player, Visit
from storylint.prover.search import Query, Search
from storylint.prover.tour import tour
from storylint.prover.visits import Visits

Answer = Visit | bool | None
"""The visit that shows it; False for never; None for undecided."""
_SMALL = 1_500
"""Up to so many goals, more kinds of state are kept at each location."""
_REPLAYED = 12
"""Of the earliest and the latest visits to a site, before a search for a condition there."""
_LONGEST_TOUR = 3_000
_GLANCES_FOR_A_NEARER_WAY = 4


class Knowledge:
    def __init__(self, model: Model, budget: Budget) -> None:
        self.model = model
        self.budget = budget
        self.player = Player(model)
        self.visits = Visits(self.player, self.player.root)
        self._impossible: set[Target] = set()
        self._listing: Listing | None = None
        self._listed_for: set[Target] = set()
        self._size = len(model.flow.sites)
        self._width = 6 if self._size <= _SMALL else 4
        self._has_explored = False
        self._ceiling = 0
        self.renew()

    def renew(self) -> None:
        """Grants the steps for another kind of question."""
        self._ceiling = self.model.meter.used + self.budget.total + self.budget.total_per_goal * self._size

    def grant(self, steps: int) -> None:
        self.model.meter.allow(min(steps, self._ceiling - self.model.meter.used))

    def charge(self, steps: int) -> None:
        """For work that the meter does not count."""
        self._ceiling -= steps

    @property
    def is_spent(self) -> bool:
        return self._ceiling <= self.model.meter.used

    def verdict(self, target: Target) -> bool | None:
        """As far as it is settled."""
        if target in self.visits.first:
            return True
        is_unlisted = self._listing and self._listing.is_complete and self._is_listed_for(target)
        return False if is_unlisted or target in self._impossible or not self.model.nodes_of(target) else None

    def rule_out(self, target: Target) -> None:
        self._impossible.add(target)
        self.model.cut_off(target)

    def explore(self) -> None:
        """The cheap kinds of play, which reach most of what can be reached."""
        if not self._has_explored:
            self._has_explored = True
            if not self.listing().extend(self.budget.glance):
                spread(self.visits, [self.player.root], self._preferences, self._width, patience=self._size)
                tour(self.visits, self.player.root, min(self._size, _LONGEST_TOUR))

    def listing(self, sought: Iterable[Target] | None = None) -> Listing:
        """Once it is known what is sought, a new listing may leave out all that steers only the rest."""
        wanted = None if sought is None else set(sought)
        if self._listing is None or (wanted is not None and not self._serves(self._listing, wanted)):
            unreached = (
                each for each in self.model.flow.sites if each not in self.visits.first and not _is_probe(each)
            )
            self._listed_for = set(self.model.flow.sites) if wanted is None else {*wanted, *unreached}
            abstraction = self.abstraction if wanted is None else self._abstraction_for(self._listed_for)
            self._listing = Listing(self.visits, abstraction, self.player.root)
        return self._listing

    def _abstraction_for(self, sought: set[Target]) -> Abstraction:
        return Abstraction(self.model, sought.__contains__, self.model.live_gauges())

    def _serves(self, listing: Listing, wanted: set[Target]) -> bool:
        is_first = listing.abstraction is self.abstraction and not listing.is_complete
        return not is_first and all(map(self._is_listed_for, wanted))

    def _is_listed_for(self, target: Target) -> bool:
        return isinstance(target, Choice) or target in self._listed_for

    @cached_property
    def abstraction(self) -> Abstraction:
        return Abstraction(self.model, lambda target: True)

    @cached_property
    def _preferences(self) -> list[Preference]:
        return preferences(self.model, lambda edge: True)

    def meets(self, watch: Watch, steps: int) -> Answer:
        """Whether play can come to the site with the condition holding."""
        self.explore()
        question = Query(
            lambda: self.model.states_at(*watch), lambda visit: bool(visit.turn and visit.turn.watched), watch
        )
        blocks = {self.model.nodes[node].block for node in self.model.sites(watch.site)}
        passing = [*filter(None, [self.visits.first.get(watch.site)]), *self.visits.passing(blocks)]
        for visit in dict.fromkeys([*passing[:_REPLAYED], *passing[-_REPLAYED:]]):
            assert visit.parent
            if met := next(filter(question.is_met, self.player.repeat(visit.parent, visit.index, visit, watch)), None):
                return met
        answer = self.ask(question, steps)
        if answer is None and self._listing and self._listing.is_complete and self._listing.abstraction.decides(*watch):
            return self._listing.meeting(watch) or False
        return answer

    def ask(self, question: Query, steps: int, visits: Visits | None = None, with_flags: bool = False) -> Answer:
        self.grant(steps)
        try:
            return Search(self.model, visits or self.visits, question, with_flags).run() or False
        except TOO_MUCH:
            return None

    def nearer_to(self, nodes: list[int], depth: int, sought: Target | None = None) -> Iterator[Visit]:
        """Visits from which links lead to the nodes in fewer turns than `depth` in all, by short ways first.

        States count as one if they differ in nothing that bears on what is `sought`.
        """
        abstraction = self._abstraction_for({sought}) if sought else self.abstraction
        turns = self.budget.glance * _GLANCES_FOR_A_NEARER_WAY
        return shortest_ways(self.player, abstraction, self.model.distances_to(nodes), turns, depth)


def _is_probe(target: Target) -> bool:
    return isinstance(target, Place) and target.kind == "probe"
