"""Tells what keeps a trapped player in: the ways out that are shut, and what the player lacks for them."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from storylint.branching.needs import Need, helps_to_meet
from storylint.branching.outline import Outline, is_outlined, marks_in, offers_in, place_of
from storylint.branching.uses import Uses
from storylint.branching.words import Words
from storylint.model.wording import listed
from storylint.program.blocks import Ask, Assign, Block, Branch, Choice, End, Fail, Goal, Offer, Place, goals_in
from storylint.prover.results import Trap

_MOST_CIRCUMSTANCES = 4


class ShutWay(NamedTuple):
    goal: Goal | None
    """The choice, or the first thing behind the branch."""
    need: Need


class TrapDiagnosis:
    """Of one trap that the prover found."""

    def __init__(self, trap: Trap, outline: Outline, uses: Uses, is_impossible: Callable[[Goal], bool]) -> None:
        self.trap = trap
        self._outline = outline
        self._uses = uses
        self._is_impossible = is_impossible
        self._asks = set(trap.asks)
        self._own: set[Goal] = {*trap.passed, *trap.usable, *trap.shut, *filter(None, map(place_of, trap.asks))}

    @cached_property
    def ways(self) -> list[ShutWay]:
        """The shut ways that lead out. Where nothing at all is offered, those that lead round come after them."""
        offers = [offer for offer in self._shut_offers if self._first_foreign(offer.target)]
        if self.trap.usable:
            offers = [offer for offer in offers if self._may_end(offer.target)] or offers
        else:
            offers += self._shut_offers
        guards = {offer.choice: ShutWay(offer.choice, Need(offer.guard)) for offer in offers}
        return [*guards.values(), *self._branches()]

    @property
    def shut(self) -> tuple[Choice, ...]:
        return tuple(
            dict.fromkeys(way.goal for way in self.ways if isinstance(way.goal, Choice) and not way.goal.hidden)
        )

    @property
    def has_shut_exit(self) -> bool:
        """Whether the player is shown nothing, or a condition hides a way beyond which an end may lie."""
        beyond = self._outline.walk(self._inside, lambda *_: True)
        return not self.trap.usable or (bool(self.ways) and any(isinstance(block.exit, End) for block in beyond))

    @property
    def is_shut_for_all(self) -> bool:
        return all(way.goal and self._is_impossible(way.goal) for way in self.ways)

    @cached_property
    def unmet(self) -> list[Need]:
        """What the player lacks for the ways that are open to others."""
        hopeful = [way for way in self.ways if not (way.goal and self._is_impossible(way.goal))]
        return [need for way in hopeful or self.ways for need in self._unmet(way.need)]

    def circumstances(self, words: Words) -> str:
        """Such as "without `lamp` and with `gold` at 7"."""
        lacks = (phrase for need in self._lacks() for phrase in words.circumstances(need, self.trap.playthrough.value))
        groups: dict[str, list[str]] = {}
        for phrase in list(dict.fromkeys(lacks))[:_MOST_CIRCUMSTANCES]:
            preposition, _, rest = phrase.partition(" ")
            groups.setdefault(preposition, []).append(rest)
        return listed(f"{word} {listed(rest, 'or' if word == 'without' else 'and')}" for word, rest in groups.items())

    def _lacks(self) -> Iterator[Need]:
        """What is unmet, then what shuts the choices in the trap that would meet it, and so on."""
        needs = list(self.unmet)
        untried = {offer: self._assigned_after(offer) for offer in self._shut_offers if self.trap.usable}
        for need in needs:
            yield need
            variables = set(need.variables)
            for offer, assignments in list(untried.items()):
                relevant = (each for each in assignments if each.variable in variables)
                if any(helps_to_meet(need, each.variable)(each.value) for each in relevant):
                    del untried[offer]
                    needs += self._unmet(Need(offer.guard))

    def _assigned_after(self, offer: Offer) -> list[Assign]:
        blocks = self._outline.turn([offer.target])
        return [each for block in blocks for each in block.statements if isinstance(each, Assign)]

    def _unmet(self, whole: Need) -> Iterator[Need]:
        value = self.trap.playthrough.value
        for need in whole.split():
            if not value(need.expression):
                yield from (leaf for leaf in need.leaves() if not value(leaf.expression))

    @cached_property
    def _inside(self) -> list[Block]:
        """The blocks that may run between one wait and the next. With an empty menu, those that lead up to it."""
        outline, entered = self._outline, set(map(place_of, self.trap.asks))

        def may_pass(tail: Block, head: Block) -> bool:
            is_back_at_arrival = not self.trap.usable and not entered.isdisjoint(marks_in(head))
            return outline.is_within_turn(tail, head) and not is_back_at_arrival and not self._is_foreign(tail)

        before = list(outline.walk_back(self.trap.asks, may_pass))
        if not self.trap.usable:
            return before
        usable, near = set(self.trap.usable), set(before)
        offers = (offer for block in self._with_callees(before) for offer in offers_in(block))
        targets = (offer.target for offer in offers if offer.choice in usable and offer.target in near)
        after = set(outline.walk(targets, lambda tail, head: head in near and outline.is_within_turn(tail, head)))
        return [block for block in before if block in after or block in self._asks]

    def _with_callees(self, blocks: list[Block]) -> Iterator[Block]:
        outline = self._outline
        return outline.walk(
            blocks, lambda tail, head: outline.is_within_turn(tail, head) and not self._is_foreign(head)
        )

    @cached_property
    def _shut_offers(self) -> list[Offer]:
        shut = set(self.trap.shut)
        return [each for block in self._with_callees(self._inside) for each in offers_in(block) if each.choice in shut]

    def _branches(self) -> Iterator[ShutWay]:
        """Those with a condition that the author wrote."""
        inside = set(self._inside)
        for block in self._inside:
            if isinstance(exit := block.exit, Branch) and any(each.written for each in Need(exit.test).leaves()):
                for target, wanted in ((exit.then, True), (exit.otherwise, False)):
                    if target not in inside and (beyond := self._first_foreign(target)):
                        goals = (goal for goal in goals_in(beyond) if goal not in self._own)
                        goal = next(goals, None)
                        if self.trap.usable or isinstance(goal, Choice):
                            yield ShutWay(goal, Need(exit.test, wanted))

    def _may_end(self, target: Block) -> bool:
        """Whether an end lies beyond, by a way that avoids the trap and what this player has shut for good."""

        def may_pass(tail: Block, head: Block) -> bool:
            ways = self._outline.flow[tail][head]["ways"]
            return head not in self._asks and any(way is None or not self._is_lost(way) for way in ways)

        return any(isinstance(block.exit, End) for block in self._outline.walk([target], may_pass))

    def _is_lost(self, offer: Offer) -> bool:
        return any(
            not self.trap.playthrough.value(need.expression)
            and not any(any(self._uses.helping(leaf, each)) for leaf in need.leaves() for each in leaf.variables)
            for need in Need(offer.guard).split()
        )

    def _first_foreign(self, target: Block) -> Block | None:
        return next(filter(self._is_foreign, self._outline.turn([target])), None)

    def _is_foreign(self, block: Block) -> bool:
        """Whether the trapped player never comes to the block."""
        if isinstance(block.exit, End | Fail):
            return True
        if isinstance(block.exit, Ask) and block.exit.place and block.exit.place not in self._own:
            return True
        goals = (goal for goal in goals_in(block) if not isinstance(goal, Place) or is_outlined(goal))
        return block not in self._asks and not self._own.issuperset(goals)
