"""Settles the goals of one program: each place and option is reached, proved impossible, or left open."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from heapq import heappop, heappush

from storylint.branching.play.program import ALWAYS, Guard, Program, State
from storylint.branching.prover.diagrams import EVERYTHING, Diagram
from storylint.branching.prover.ground import Ground
from storylint.branching.prover.search import Search
from storylint.branching.prover.steps import Budget, Meter, OutOfStepsError
from storylint.branching.prover.visits import Listing, Visit, Visits

Answer = Visit | bool | None
"""The visit that shows it; False for never; None for undecided."""
_SMALL = 1_500
"""Up to so many goals, more kinds of state are kept at each place."""
_PATIENCE = 12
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
        for steps in (self.budget.first_try, self.budget.second_try // 8, self.budget.second_try):
            for goal in ordered:
                if self.verdict(goal) is None:
                    self._pursue(goal, steps)
            if steps == self.budget.second_try // 8 and any(self.verdict(goal) is None for goal in ordered):
                self.listing.extend(self.budget.listing)

    def explore(self) -> None:
        if not self._has_explored:
            self._has_explored = True
            self.listing.extend(self.budget.glance)
            self.visits.spread(self.visits.starts, self._width, patience=self.program.goals)

    def meets(self, place: int, guard: Guard, steps: int) -> Answer:
        """Whether a player can be at the place with the guard holding."""
        return self.reaches(lambda: {place: self.ground.maybe.of_guard(guard)}, steps)

    def reaches(self, targets: Callable[[], Mapping[int, Diagram]], steps: int) -> Answer:
        self.grant(steps)
        try:
            wanted = targets()
            return Search(self.ground, self.visits, wanted).run() or False
        except (OutOfStepsError, RecursionError):  # A diagram is as deep as it has variables.
            return None

    def nearest(self, targets: Mapping[int, Diagram], known: Visit) -> Visit:
        """A visit in the targets by a shorter way than the known one, if one is found quickly."""
        if known.depth > _LONG_WAY:
            return known
        self.grant(self.budget.first_try * 2)
        try:
            visits = Visits(self.ground.flow, self.meter, self.ground.starts[:1])
            found = Search(self.ground, visits, targets, nearest_first=True).run()
        except (OutOfStepsError, RecursionError):
            return known
        return found if found and found.depth <= known.depth else known

    def can_finish(self, state: State, safe: frozenset[int] = frozenset()) -> bool | None:
        """Whether play can come to an end, or to a safe place, from a state that a player can reach."""
        if (answer := self._run_for_exit(state, safe, self.budget.glance)) is not None:
            return answer
        self.grant(self.budget.second_try // 4)
        try:
            visits = Visits(self.ground.flow, self.meter, [state])
            targets = dict.fromkeys([*self.ground.flow.exits, *sorted(safe)], EVERYTHING)
            return Search(self.ground, visits, targets).run() is not None
        except (OutOfStepsError, RecursionError):
            return self._run_for_exit(state, safe, min(self.budget.listing, self._ceiling - self.meter.used))

    def _run_for_exit(self, start: State, safe: frozenset[int], patience: int) -> bool | None:
        """Plays towards the nearest exit, until `patience` states in a row have brought it no nearer."""
        flow, distances = self.ground.flow, self._distances
        visits = Visits(flow, self.meter, [start])
        agenda = [(0, 0, visits.starts[0])]
        seen = {flow.essence(start)}
        calls: dict[int, int] = {}
        nearest, idle = len(flow.order), 0
        while agenda:
            visit = heappop(agenda)[2]
            place = visit.state.place
            if place in safe or not self.program.places[place].choices:
                return True
            distance = distances.get(place, nearest)
            nearest, idle = min(nearest, distance), 0 if distance < nearest else idle + 1
            if idle > patience:
                return None
            for after in visits.following(visit):
                place = after.state.place
                if place in distances and (essence := flow.essence(after.state)) not in seen:
                    seen.add(essence)
                    calls[place] = calls.get(place, 0) + 1
                    heappush(agenda, (distances[place] + calls[place], len(seen), after))
        return False

    @cached_property
    def _distances(self) -> dict[int, int]:
        """The fewest choices from each place to an exit."""
        distances = dict.fromkeys(self.ground.flow.exits, 0)
        queue = list(distances)
        for place in queue:
            for choice in self.ground.flow.incoming[place]:
                if choice.place not in distances and choice.goal not in self.ground.impossible:
                    distances[choice.place] = distances[place] + 1
                    queue.append(choice.place)
        return distances

    def _pursue(self, goal: int, steps: int) -> None:
        place, guard = self._questions[goal]
        answer = self.meets(place, guard, steps)
        if isinstance(answer, Visit):
            self.visits.keep(answer)
            self.visits.spread([answer], self._width, _PATIENCE)
        elif answer is False:
            self._rule_out(goal)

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
