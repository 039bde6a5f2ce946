"""Settles the goals of a program in one reading: each is reached, proved impossible, or left open."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial

from storylint.program.blocks import Failure
from storylint.prover.automaton import Edge, Target
from storylint.prover.beam import spread
from storylint.prover.budget import TOO_MUCH, Budget, Round
from storylint.prover.certainty import within_sight
from storylint.prover.climbing import Climb
from storylint.prover.conditions import contradicted_edges
from storylint.prover.cones import Cones
from storylint.prover.heuristic import preferences
from storylint.prover.knowledge import Knowledge
from storylint.prover.model import Model
from storylint.prover.novelty import Novelty
from storylint.prover.player import Visit
from storylint.prover.projection import Projection
from storylint.prover.search import Query
from storylint.prover.tour import play_at_random

_FEW = 2
_STEPS_PER_NODE = 10
_PATIENCE = 12
_WORTH_A_SWEEP = 20
_MOST_FAILURES = 16
"""In a row. The rest would most likely fare no better."""
_MOST_CONES = 6


class Prover(Knowledge):
    """A portfolio of methods, each tried on the goals that those before it have left open."""

    def __init__(self, model: Model, budget: Budget, only_witnesses: bool = False) -> None:
        """With `only_witnesses`, it leaves to a wider reading what no playthrough can show."""
        super().__init__(model, budget)
        self._only_witnesses = only_witnesses
        self._cones = Cones(model)

    def settle(self, targets: Iterable[Target]) -> None:
        if not (left := self._open(targets)):
            return
        self.explore()
        left = sorted(self._open(left), key=self._urgency)
        for attempt in self._attempts(lambda: len(self._open(left))):
            if not (left := self._open(left)):
                return
            attempt(left)

    def try_unexplored(self, target: Target) -> None:
        """A short search before any guided play. It settles what is plainly impossible, or lies near the start."""
        if not self._has_explored and self.verdict(target) is None and not self.listing().extend(self.budget.glance):
            question = Query(lambda: self.model.states_of(target), lambda _: target in self.visits.first)
            if self.verdict(target) is None and self.ask(question, self.budget.first_try) is False:
                self.rule_out(target)

    def _attempts(self, count_open: Callable[[], int]) -> Iterator[Callable[[list[Target]], object]]:
        """The methods in the order in which they are tried: a short round of all, and then a long one."""
        (short, long), was_spent = self.budget.rounds, self.is_spent
        # Guessed play soon reaches whatever it can, so it gains nothing from luck or novelty.
        is_real = not self.model.interpreter.guesses
        if is_real:
            yield self._sweep_for
        if is_real and (self.player.samples or count_open() >= _WORTH_A_SWEEP):
            yield partial(self._try_luck, short)
        # A search that is nearly alone gets the steps to cross the whole story, however long that is.
        crossing = _STEPS_PER_NODE * len(self.model.nodes) if is_real and count_open() <= _FEW else 0
        yield partial(self._pursue_all, max(short.steps, crossing))
        yield partial(self._rule_out_by_cones, short)
        if is_real:
            yield partial(self._seek_novelty, short)
        yield from (partial(method, short) for method in (self._climb_for, self._list))
        yield partial(self._drop_dead_edges, short)
        if was_spent:
            return
        # With so few left, a longer search costs less than the long play that would come before it.
        if is_few := is_real and count_open() <= _FEW:
            yield partial(self._pursue_all, self.budget.last_try // 4)
        if is_real:
            yield partial(self._try_luck, long)
        if not is_few:
            yield partial(self._pursue_all, long.steps)
        if is_real:
            yield partial(self._seek_novelty, long)
        yield from (partial(method, long) for method in (self._climb_for, self._list, self._rule_out_by_cones))
        # Where something is unknown, what has resisted so far mostly hangs on that.
        if is_real and not self._only_witnesses:
            yield partial(self._pursue_all, self.budget.last_try)

    def _open(self, targets: Iterable[Target]) -> list[Target]:
        found = [target for target in targets if self.verdict(target) is None]
        if not self._only_witnesses:
            return found
        if self._listing and self._listing.is_exhausted:
            found = [target for target in found if not self._is_listed_for(target)]
        return [target for target in found if not self._within_sight.isdisjoint(self.model.nodes_of(target))]

    @cached_property
    def _within_sight(self) -> set[int]:
        return within_sight(self.model)

    def _urgency(self, target: Target) -> tuple[bool, int]:
        """In the order of the story; but most runtime errors are only lowered in case, and come last."""
        return isinstance(target, Failure), self.model.nodes[self.model.nodes_of(target)[0]].rank

    def _has_reached(self, targets: list[Target]) -> bool:
        return all(target in self.visits.first for target in targets)

    def _sweep_for(self, targets: list[Target]) -> None:
        """Plays the whole story again for the targets still open, while that is cheaper than seeking each alone."""
        earlier = 2 * len(targets)
        while (count := len(targets := self._open(targets))) >= _WORTH_A_SWEEP:
            if earlier - count < max(earlier // 6, _WORTH_A_SWEEP // 2):
                return
            earlier = count
            spread(
                self.visits,
                [self.player.root],
                preferences(self.model, self._is_untrodden),
                self._width,
                self._size * 2,
            )

    def _is_untrodden(self, edge: Edge) -> bool:
        if edge.choice:
            return self.verdict(edge.choice) is None
        node = self.model.nodes[edge.to]
        return node.block not in self.visits.depths or (node.is_stop and self.verdict(node.block) is None)

    def _try_luck(self, effort: Round, targets: list[Target]) -> None:
        """Where nothing is drawn, random play is only a cheap complement to the other kinds."""
        turns = 2 * effort.playing if self.player.samples else effort.listing // 4
        play_at_random(self.visits, partial(self._has_reached, targets), turns, 2 * effort.patience)

    def _seek_novelty(self, effort: Round, targets: list[Target]) -> None:
        self._novelty.run(partial(self._has_reached, targets), effort.listing // 4)

    def _list(self, effort: Round, targets: list[Target]) -> None:
        self.listing(targets).extend(effort.listing)

    def _climb_for(self, effort: Round, targets: list[Target]) -> None:
        if counters := self.model.counters:
            # Few states beat another where most of what they differ in is no counter.
            turns = effort.playing // (1 if 4 * counters >= len(self.model.gauges) else 8)
            wanted, first = set(targets), self.visits.first
            while wanted and (
                found := self._climb.run(lambda _: not first.keys().isdisjoint(wanted), turns, effort.patience)
            ):
                spread(self.visits, [found], self._preferences, self._width, _PATIENCE)
                wanted.difference_update(first)

    @cached_property
    def _novelty(self) -> Novelty:
        return Novelty(self.visits, self.abstraction)

    @cached_property
    def _climb(self) -> Climb:
        return Climb(self.visits, self.listing().abstraction, self.player.root)

    def _pursue_all(self, steps: int, targets: list[Target]) -> None:
        """What lies behind something open gets only a first try, since it is mostly settled along with that."""
        tried: set[Target] = set()
        failures = 0
        is_first = steps <= self.budget.first_try
        while fresh := [each for each in (self._open if is_first else self._nearest)(targets) if each not in tried]:
            for target in fresh:
                tried.add(target)
                if self.verdict(target) is None and failures < _MOST_FAILURES:
                    self._pursue(target, steps)
                    failures = failures + 1 if self.verdict(target) is None else 0
            self.model.drop_unreachable()

    def _rule_out_by_cones(self, effort: Round, targets: list[Target]) -> None:
        """First all that are near at once, since they mostly hang on the same thing; then each alone."""
        if self._only_witnesses:
            return
        player, tried = self._cones.player, set[tuple[Target, ...]]()
        limit = player.turns + effort.listing // 2
        while (spare := limit - player.turns) > 0 and len(tried) < _MOST_CONES and not self.is_spent:
            near = tuple(each for each in self._nearest(targets) if each not in self._cones.hopeless)
            if not (sought := next((each for each in (near, *zip(near, strict=True)) if each not in tried), None)):
                return
            tried.add(sought)
            with suppress(*TOO_MUCH):
                for target in self._cones.ruled_out(sought, effort.steps, spare // 2 if len(near) > 1 else spare):
                    self.rule_out(target)
                self.model.drop_unreachable()

    def _drop_dead_edges(self, effort: Round, targets: list[Target]) -> None:
        """For what hangs on a computation that neither ranges nor diagrams can follow."""
        if self._only_witnesses:
            return
        self.model.drop(contradicted_edges(self.model))
        projection = Projection(self.model)
        projections = dict.fromkeys(filter(None, map(projection.followed_for, self._nearest(targets))))
        for followed in list(projections)[:_MOST_CONES]:
            self.model.drop(projection.dead_edges(followed, effort.listing))
        self.model.drop_unreachable()

    def _nearest(self, targets: list[Target]) -> list[Target]:
        """Of those that are open. None is near if what lies before them was not asked about."""
        found = self._open(targets)
        return [each for each in found if self._is_near(each)] or found[:1]

    def _is_near(self, target: Target) -> bool:
        """Whether the turn in which it would be reached has been begun."""
        model, seen = self.model, set(pending := self.model.nodes_of(target))
        for node in pending:
            for earlier, edge in model.intervals.incoming[node]:
                if edge.ends_turn and edge.choice in self.visits.first:
                    return True
                if not edge.ends_turn and earlier not in seen:
                    seen.add(earlier)
                    pending.append(earlier)
        return not seen.isdisjoint(model.automaton.entries)

    def _pursue(self, target: Target, steps: int) -> None:
        question = Query(lambda: self.model.states_of(target), lambda _: target in self.visits.first)
        answer = self.ask(question, steps)
        if answer is None and self.model.layout.flags and self.model.layout.slots:
            answer = self.ask(question, steps // 2, with_flags=True)
        if isinstance(answer, Visit):
            self.visits.keep(answer)
            spread(self.visits, [answer], self._preferences, self._width, _PATIENCE)
        elif answer is False:
            self.rule_out(target)
