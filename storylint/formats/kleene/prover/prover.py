"""Settles the goals of one program: each place and option is reached, proved impossible, or left open."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from storylint.formats.kleene.play.program import ALWAYS, Guard, Program, State
from storylint.formats.kleene.prover.diagrams import EVERYTHING, NOTHING, Diagram
from storylint.formats.kleene.prover.ground import Ground
from storylint.formats.kleene.prover.running import distances_to, run_for_exit, shortest_way
from storylint.formats.kleene.prover.search import Search
from storylint.formats.kleene.prover.steps import TOO_MUCH, Budget, Meter
from storylint.formats.kleene.prover.visits import Listing, Visit, Visits
from storylint.formats.kleene.prover.wishes import Wish, wishes, wishes_to_be_shut_in

Answer = Visit | bool | None
"""The visit that shows it; False for never; None for undecided."""
_SMALL = 1_500
"""Up to so many goals, more kinds of state are kept at each place."""
_PATIENCE = 12
_WORTH_A_SWEEP = 20
_LONG_WAY = 80


class Prover:
    def __init__(self, program: Program, budget: Budget, checkpoint: Callable[[], None]) -> None:
        self.program = program
        self.budget = budget
        self.meter = Meter(checkpoint)
        self.ground = Ground(program, self.meter)
        self.visits = Visits(self.ground.flow, self.meter, self.ground.starts)
        self.listing = Listing(self.ground.flow, self.visits, self.visits.starts)
        self._questions: dict[int, tuple[int, Guard]] = {}
        for place in self.ground.flow.order:
            self._questions[place] = place, ALWAYS
            self._questions.update((choice.goal, (place, choice.guard)) for choice in program.places[place].choices)
        self._width = 6 if program.goals <= _SMALL else 4
        self._has_explored = False
        self._ceiling = 0
        self.renew()

    def renew(self) -> None:
        """Grants the steps for another kind of question."""
        self._ceiling = self.meter.used + self.budget.total + self.budget.total_per_goal * self.program.goals

    def grant(self, steps: int) -> None:
        self.meter.allow(min(steps, self._ceiling - self.meter.used))

    def verdict(self, goal: int) -> bool | None:
        if goal in self.visits.first:
            return True
        return False if goal in self.ground.impossible or self.listing.is_complete else None

    def settle(self, goals: Iterable[int]) -> None:
        wanted = {goal for goal in goals if self.verdict(goal) is None}
        if not wanted:
            return
        self.explore()
        ordered = [goal for goal in self._questions if goal in wanted]
        self._sweep_for(ordered)
        for steps, states in self.budget.rounds:
            for goal in ordered:
                if self.verdict(goal) is None:
                    self._pursue(goal, steps)
            if any(self.verdict(goal) is None for goal in ordered):
                self.list_more(states)

    def list_more(self, states: int) -> None:
        """Listing has a limit of its own. It takes no steps from the questions, which a wide menu would starve."""
        used = self.meter.used
        self.listing.extend(states)
        self._ceiling += self.meter.used - used

    def explore(self) -> None:
        if not self._has_explored:
            self._has_explored = True
            self.listing.extend(self.budget.glance)
            self.visits.spread(self.visits.starts, self._wishes, self._width, patience=self.program.goals)

    def head_for_empty_menus(self, places: Iterable[int]) -> None:
        """Plays the whole story again, as one would who wished to be offered nothing at these places."""
        wanted = wishes_to_be_shut_in(self.ground.flow, places)
        self.visits.spread(self.visits.starts, wanted, self._width, self.program.goals * 2)

    def _sweep_for(self, goals: list[int]) -> None:
        """Plays the whole story again for the goals still open, while that is cheaper than seeking each alone."""
        earlier = 2 * len(goals)
        while (count := len(left := {goal for goal in goals if self.verdict(goal) is None})) >= _WORTH_A_SWEEP:
            if earlier - count < max(earlier // 6, _WORTH_A_SWEEP // 2):
                return
            earlier = count
            self.visits.spread(self.visits.starts, wishes(self.ground.flow, left), self._width, self.program.goals * 2)

    @cached_property
    def _wishes(self) -> list[Wish]:
        return wishes(self.ground.flow, range(self.program.goals))

    def meets(self, place: int, guard: Guard, steps: int) -> Answer:
        """Whether a player can be at the place with the guard holding."""
        if self.listing.is_complete and self.ground.flow.essence_decides(guard):
            states = (visit for visit in self.listing.visits if visit.state.place == place)
            return next((visit for visit in states if guard.holds(visit.state.bits, visit.state.values)), False)
        return self.reaches(lambda: {place: self.ground.maybe.of_guard(guard)}, steps)

    def reaches(self, targets: Callable[[], Mapping[int, Diagram]], steps: int) -> Answer:
        self.grant(steps)
        try:
            wanted = targets()
            return Search(self.ground, self.visits, wanted).run() or False
        except TOO_MUCH:
            return None

    def nearest(self, targets: Mapping[int, Diagram], known: Visit) -> Visit:
        """A visit in the targets by a shorter way than the known one, if one is found quickly."""
        if known.depth > _LONG_WAY:
            return known
        ground = self.ground
        distances = distances_to(ground, (place for place, states in targets.items() if states is not NOTHING))

        def is_target(state: State) -> bool:
            return ground.sets.holds(targets.get(state.place, NOTHING), state)

        found: Answer = shortest_way(ground, distances, is_target, self.budget.glance)
        found = found or self._search(ground.starts[:1], targets, self.budget.first_try, nearest_first=True)
        return found if isinstance(found, Visit) and found.depth <= known.depth else known

    def can_finish(self, state: State, safe: frozenset[int] = frozenset()) -> bool | None:
        """Whether play can come to an end, or to a safe place, from a state that a player can reach."""
        budget = self.budget
        for patience, steps in ((budget.glance, budget.first_try), (budget.listing // 4, budget.last_try // 4)):
            patience = min(patience, max(self._ceiling - self.meter.used, 0))
            if (ran := run_for_exit(self.ground, state, self._to_exits, safe, patience)) is not None:
                return ran
            targets = dict.fromkeys([*self.ground.flow.exits, *sorted(safe)], EVERYTHING)
            if (found := self._search([state], targets, steps)) is not None:
                return bool(found)
        return None

    def _search(
        self, starts: list[State], targets: Mapping[int, Diagram], steps: int, nearest_first: bool = False
    ) -> Answer:
        self.grant(steps)
        try:
            visits = Visits(self.ground.flow, self.meter, starts)
            return Search(self.ground, visits, targets, nearest_first).run() or False
        except TOO_MUCH:
            return None

    @cached_property
    def _to_exits(self) -> dict[int, int]:
        return distances_to(self.ground, self.ground.flow.exits)

    def _pursue(self, goal: int, steps: int) -> None:
        place, guard = self._questions[goal]
        answer = self.meets(place, guard, steps)
        if isinstance(answer, Visit):
            self.visits.keep(answer)
            self.visits.spread([answer], self._wishes, self._width, _PATIENCE)
        elif answer is False:
            self._rule_out(place if guard is ALWAYS else goal)

    def _rule_out(self, goal: int) -> None:
        """Marks a goal impossible, and with it the places to which no other way leads."""
        flow, impossible = self.ground.flow, self.ground.impossible
        doomed = [goal]
        while doomed:
            goal = doomed.pop()
            impossible.add(goal)
            place = self._questions[goal][0]
            if goal == place:
                doomed += {choice.goal for choice in self.program.places[place].choices} - impossible
                continue
            choices = (choice for choice in self.program.places[place].choices if choice.goal == goal)
            for target in {target for choice in choices for target in flow.destinations(choice)}:
                is_open = self.verdict(target) is None
                if is_open and all(way.goal in impossible or way.place == target for way in flow.incoming[target]):
                    doomed.append(target)
