"""What a player can and cannot do in a program. Everything is worked out when it is first asked for.

A way is shown only where play really goes, and ruled out only if nothing that the unknown might do opens it.
"""

from collections.abc import Callable, Iterable
from functools import cached_property

from storylint.program.blocks import Block, Choice, Goal, Program
from storylint.program.expressions import DOUBTS, Apply, Const, Expression, Operation, Variable, plain
from storylint.program.interpreter import Watch
from storylint.program.passes.reduce import Reduction
from storylint.prover.budget import Budget
from storylint.prover.contradictions import is_contradiction
from storylint.prover.extremes import maximum
from storylint.prover.finishing import Finishing
from storylint.prover.model import Model, Shape
from storylint.prover.player import Visit
from storylint.prover.prover import Prover
from storylint.prover.ranges import Range, joined
from storylint.prover.results import Extreme, Playthrough, SoftLocks, Verdict, Why
from storylint.prover.soft_locks import find_soft_locks
from storylint.prover.visits import reached_by
from storylint.prover.witnesses import Witnesses

Where = Goal | Block
"""Where a place is marked or a choice's guard is judged; or the exit of a block that branches or ends play."""
_MOST_OUTCOMES = 40
_AS_NUMBER = Operation("+", lambda value, zero: value + zero if isinstance(value, int) else value, "+")


class Proofs:
    def __init__(
        self, program: Program, budget: Budget | None = None, checkpoint: Callable[[], None] = lambda: None
    ) -> None:
        self.program = program
        self._budget = budget or Budget()
        self._checkpoint = checkpoint
        self._provers: dict[tuple[tuple[str, ...] | None, int], Prover] = {}
        self._witnesses: dict[Prover, Witnesses] = {}
        self._settled: set[Goal] = set()

    def settle(self, goals: Iterable[Goal]) -> None:
        """Deciding many goals at once is quicker than one by one."""
        if goals := [goal for goal in goals if goal not in self._settled]:
            self._settled.update(goals)
            self._cautious.settle(goals)
            unreached = [goal for goal in goals if not self._cautious.verdict(goal)]
            if unreached and self._wider:
                self._widest.settle(unreached)

    def verdict(self, goal: Goal) -> Verdict:
        self.settle([goal])
        if self._cautious.verdict(goal):
            return Verdict.REACHABLE
        return Verdict.IMPOSSIBLE if self._widest.verdict(goal) is False else Verdict.UNDECIDED

    def may_reach(self, goal: Goal) -> bool | None:
        """Without a playthrough to show, which spares a long story from being played through for one goal."""
        self._widest.try_unexplored(goal)
        self._widest.settle([goal])
        return self._widest.verdict(goal)

    def why(self, goal: Goal) -> Why:
        """Why it is undecided."""
        self.settle([goal])
        if self._wider and (self._widest.verdict(goal) or self._cautious.verdict(goal) is False):
            for why, prover in self._wider[:-1]:
                prover.settle([goal])
                if prover.verdict(goal):
                    return why
            return self._wider[-1][0]
        return self._wider[-1][0] if self._wider and self._cautious.player.omissions else "budget"

    def witness(self, goal: Goal, seeks_shortest: bool = False) -> Playthrough:
        """For a goal that is reachable. To seek the shortest is a search of its own, and too slow for every goal."""
        witnesses = self._witnesses_of(self._cautious)
        way = witnesses.shortened(self._cautious.visits.first[goal], lambda way: _shows(way[-1], goal))
        nodes = self._cautious.model.nodes_of(goal)
        nearer = self._cautious.nearer_to(nodes, way[-1].depth, goal) if seeks_shortest else ()
        way = next((visit.lineage() for visit in nearer if _shows(visit, goal)), way)
        return witnesses.playthrough(way, goal if isinstance(goal, Choice) else None)

    def meets(self, site: Where, condition: Expression) -> bool | None:
        """Whether play may come to the site with the condition holding."""
        goal, translated = self._goal(site), self._reduction.translated(condition)
        if not isinstance(goal, Goal):
            return goal
        if translated is None:
            return None if self._widest.model.sites(goal) else False
        self._widest.renew()
        answer = self._widest.meets(Watch(goal, translated), self._budget.last_try // 8)
        return None if answer is None else bool(answer)

    def may_hold(self, site: Where, condition: Expression) -> bool:
        """Judged by intervals alone, which is cheap. False is a proof."""
        goal, translated = self._goal(site), self._reduction.translated(condition)
        if not isinstance(goal, Goal):
            return goal is not False
        where = self._widest.model.transfer.where
        return any(translated is None or where(box, translated) for box in self._widest.model.boxes_at(goal))

    def is_contradiction(self, condition: Expression) -> bool:
        """Whether it holds in no state at all, reachable or not."""
        return is_contradiction(condition, self._budget.first_try)

    def extreme(self, site: Where, variable: Variable, highest: bool) -> Extreme | None:
        """The most or the least of a number that a player can have at the site. None if no limit is known."""
        goal, translated = self._goal(site), self._reduction.translated(Apply(_AS_NUMBER, (variable, Const(0))))
        if not isinstance(goal, Goal) or translated is None:
            return None
        model, sign = self._widest.model, 1 if highest else -1
        values: Range | None = Range()
        for box in model.boxes_at(goal):
            values = joined(values, model.transfer.value(box, translated))
        if not values or values.others or not values.numbers:
            return None
        slot = model.layout.slots.get(variable)
        tested = [] if slot is None else [cut if highest else 1 - cut for cut in model.gauges[slot].cuts]

        def reaches(number: int) -> bool | None:
            return self.meets(site, plain(variable, ">=" if highest else "<=", Const(sign * number)))

        least, most = (values.low, values.high) if highest else (-values.high, -values.low)
        found = maximum(reaches, least, most, max(tested, default=0))
        return found and Extreme(sign * found.value, found.is_attained)

    @cached_property
    def soft_locks(self) -> SoftLocks:
        """From the story's own start, if it has one. What a host game's entries add is only a doubt."""
        own = 1 if self.program.entries and self.program.entries[0].name is None else len(self.program.entries)
        cautious = self._prover(None, own)
        wider: list[tuple[Why, Prover]] = [*self._wider]
        if cautious is not self._cautious and not wider:
            wider = [("external", self._cautious)]
        return find_soft_locks(cautious, wider, self._witnesses_of(cautious), self._reduction.origins)

    @cached_property
    def endless_loops(self) -> list[tuple[Block, Playthrough]]:
        """The loops without a choice that play has run into, each by one of its blocks."""
        self._cautious.explore()
        witnesses, found = self._witnesses_of(self._cautious), []
        seen: set[object] = set()
        for block, visit in self._cautious.visits.loops.items():
            assert visit.turn
            trail = visit.turn.trail
            circle = trail[len(trail) - 1 - trail[-2::-1].index(block) :] if block in trail[:-1] else [block]
            if seen.isdisjoint(circle):
                seen.update(circle)
                located = [each for each in circle if isinstance(each, Block) and each.at]
                first = min(located, key=trail.index, default=block)
                found.append((Block(at=first.at, exit=first.exit), witnesses.playthrough(visit.lineage())))
        return found

    def can_finish_after(self, playthrough: Playthrough) -> bool | None:
        """Whether play may come to an end after the same choices, which can be those of a variant of the program.

        It is True, too, if they cannot all be made.
        """
        prover = self._widest
        prover.renew()
        entry = [each.name for each in self.program.entries].index(playthrough.entry.name)
        visits = prover.player.take(prover.player.root, entry)
        for move in playthrough.moves:
            taken = (
                (visit, index)
                for visit in visits
                for index, item in enumerate(visit.position.menu)
                if item.offer.choice is move.choice and item.offer.variant == move.variant
            )
            outcomes = {prover.abstraction.key(after): after for each in taken for after in prover.player.take(*each)}
            visits = list(outcomes.values())[:_MOST_OUTCOMES]
        finishing = Finishing(prover)
        answers = {finishing.is_possible(visit.state) for visit in visits}
        return True if True in answers or not answers else None if None in answers else False

    def _goal(self, site: Where) -> Goal | bool | None:
        """False for a block to which no way leads; None for one whose exit makes no difference."""
        if not isinstance(site, Block):
            return site
        return self._reduction.probes.get(site) if site in self._reduction.live else False

    @cached_property
    def _reduction(self) -> Reduction:
        return Reduction(self.program)

    @cached_property
    def _shape(self) -> Shape:
        return Shape(self._reduction.program)

    @cached_property
    def _cautious(self) -> Prover:
        return self._prover(None, len(self.program.entries))

    @cached_property
    def _wider(self) -> list[tuple[Why, Prover]]:
        """The readings that allow more. Each allows all that the one before does."""
        present = {doubt.kind for doubt in self._reduction.program.doubts}
        kinds = [kind for kind in DOUBTS if kind in present]
        entries = len(self.program.entries)
        return [(kind, self._prover(tuple(kinds[: at + 1]), entries)) for at, kind in enumerate(kinds)]

    @property
    def _widest(self) -> Prover:
        return self._wider[-1][1] if self._wider else self._cautious

    def _prover(self, feared: tuple[str, ...] | None, entries: int) -> Prover:
        if (feared, entries) not in self._provers:
            model = Model(self._shape, feared, entries, self._checkpoint)
            budget = self._budget if feared is None else self._budget.shared_by(3)
            is_narrow = feared is None and bool(self._reduction.program.doubts)
            self._provers[feared, entries] = Prover(model, budget, only_witnesses=is_narrow)
        return self._provers[feared, entries]

    def _witnesses_of(self, prover: Prover) -> Witnesses:
        if prover not in self._witnesses:
            self._witnesses[prover] = Witnesses(self.program, prover)
        return self._witnesses[prover]


def _shows(visit: Visit, goal: Goal) -> bool:
    """Whether the visit's turn passed the goal, or its menu has it."""
    menu = visit.position.menu
    if any(menu[index].offer.choice is goal for index in visit.position.moves):
        return True
    trail = visit.turn.trail if visit.turn else ()
    return any(goal is each for passed in trail for each in reached_by(passed))
