"""Finds rewards that can be taken again and again at no cost, by going round the loop until no test could stop it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from storylint.branching.inquiry.economy import Change, Economy
from storylint.branching.inquiry.glossary import Term
from storylint.branching.inquiry.playing import Moment, Table
from storylint.branching.needs import Need
from storylint.branching.outline import is_outlined, marks_in
from storylint.branching.results import Witness
from storylint.branching.steps import Steps
from storylint.program.blocks import Block, Branch, Choice, Luck, Offer, targets_of
from storylint.program.expressions import Variable
from storylint.program.states import MenuItem
from storylint.prover.results import Verdict
from storylint.source.text import Span

_LONGEST_LAP = 6
_TURNS_FOR_ONE = 300
_TURNS_IN_ALL = 12_000
_FEWEST_LAPS, _MOST_LAPS = 30, 300


class Gain(NamedTuple):
    choice: Choice
    term: Term
    amount: str
    """In one round, as the author would write it."""
    at: Span | None
    tested_at: Span | None
    witness: Witness
    """It ends with one round of the loop."""
    round: int
    """How many choices that is."""


class Gains:
    def __init__(self, economy: Economy) -> None:
        self._economy = economy
        self._story = economy.story
        self._program = economy.story.glossary.program
        self._turns_left = _TURNS_IN_ALL

    def endless(self) -> Iterator[Gain]:
        """One for each place in which a reward is given."""
        told: set[object] = set()
        for offer, change in self._suspects():
            key = change.variable, change.at or offer.choice
            self._story.checkpoint()
            if key not in told and self._turns_left > 0 and (gain := self._try(offer, change)):
                told.add(key)
                yield gain

    def _suspects(self) -> Iterator[tuple[Offer, Change]]:
        for offer, block in self._economy.offers if self._asked_for else ():
            if not offer.is_fallback and self._loop_of.get(block, block) is self._loop_of.get(offer.target):
                changes = self._economy.changes(self._story.outline.turn([offer.target]))
                yield from ((offer, each) for each in changes if each.amount > 0 and each.variable in self._asked_for)

    @cached_property
    def _asked_for(self) -> dict[Variable, Span | None]:
        """The numbers of which a choice or a place needs enough, each with one such test."""
        economy = self._economy
        needs = [need for offer in economy.offers for need in economy.conditions(*offer)]
        for block in self._program.blocks if economy.terms else ():
            if isinstance(block.exit, Branch) and _enters_place(block.exit.then):
                needs.append(Need(block.exit.test))
        found: dict[Variable, Span | None] = {}
        for leaf in (leaf for need in needs for leaf in need.leaves()):
            if (bound := leaf.bound) and bound.variable in economy.terms and bound.low and bound.high is None:
                found.setdefault(bound.variable, leaf.written.at if leaf.written else None)
        return found

    @cached_property
    def _loop_of(self) -> dict[Block, Block]:
        """For each block, one that stands for its strongly connected component."""
        import networkx as nx

        groups = nx.strongly_connected_components(self._story.outline.flow)
        return {block: first for group in groups for first in islice(group, 1) for block in group}

    def _try(self, offer: Offer, change: Change) -> Gain | None:
        prover, table, variable = self._story.verdicts.prover, self._table, change.variable
        if prover.verdict(offer.choice) is not Verdict.REACHABLE or not (way := prover.witness(offer.choice)).moves:
            return None
        start = list(table.replay(way))[-2]
        for lap in self._laps(start, offer):
            moments = [start]
            while len(moments) <= self._laps_needed and (after := self._round(moments[-1], lap)):
                if not self._is_free_gain(moments[-1], after, variable):
                    break
                moments.append(after)
            if len(moments) > self._laps_needed:
                term = self._economy.terms[variable]
                amount = self._story.glossary.shown(
                    term, table.value(moments[1], variable) - table.value(start, variable)
                )
                witness = Steps(self._story.glossary.words).of(way) + table.steps(moments[1])[len(way.moves) :]
                return Gain(offer.choice, term, amount, change.at, self._asked_for[variable], witness, len(lap))
        return None

    def _laps(self, start: Moment, offer: Offer) -> Iterator[list[Offer]]:
        """Series of choices that begin with the offer and lead back to it, shortest first."""
        pending, seen = [(start, list[Offer]())], set()
        for moment, lap in islice(pending, _TURNS_FOR_ONE):
            for each in [item.offer for items in moment.menu for item in items] if lap else [offer]:
                after = self._round(moment, [each])
                if not after or (key := self._table.key(after.state)) in seen:
                    continue
                seen.add(key)
                if _item(after, offer):
                    yield [*lap, each]
                elif len(lap) + 1 < _LONGEST_LAP:
                    pending.append((after, [*lap, each]))

    def _round(self, moment: Moment, lap: list[Offer]) -> Moment | None:
        """None if a choice is shut, or luck has a say."""
        for offer in lap:
            self._turns_left -= 1
            if self._turns_left < 0 or not (item := _item(moment, offer)):
                return None
            [moment] = self._table.take(moment, item, _last_outcome)[:1]
            if any(not luck.by_player for luck, _ in moment.turn.draws) or not moment.turn.is_exact:
                return None
        return moment

    def _is_free_gain(self, before: Moment, after: Moment, gained: Variable) -> bool:
        """A cost is any of the story's numbers that falls, or time that passes where the story heeds it."""

        def rise(variable: Variable) -> float:
            old, new = self._table.value(before, variable), self._table.value(after, variable)
            return new - old if type(old) in (int, float) and type(new) in (int, float) else 0

        costs = (rise(term.variable) * (1 if term.kind == "clock" else -1) for term in self._story.glossary.numbers)
        return rise(gained) > 0 and all(cost <= 0 for cost in costs)

    @cached_property
    def _laps_needed(self) -> int:
        """Enough to take a count past the highest figure that any test names."""
        tests = (each for block in self._program.blocks for each in _tests_in(block))
        bounds = (leaf.bound for test in tests for leaf in test.leaves())
        figures = (abs(limit) for bound in bounds if bound for limit in (bound.low, bound.high) if limit)
        return min(_MOST_LAPS, max(_FEWEST_LAPS, max(figures, default=0) + 2))

    @cached_property
    def _table(self) -> Table:
        return Table(self._program, self._story.glossary.words)


def _item(moment: Moment, offer: Offer) -> MenuItem | None:
    """A choice may be offered by several statements."""
    items = (item for items in moment.menu for item in items)
    return next(
        (each for each in items if (each.offer.choice, each.offer.variant) == (offer.choice, offer.variant)), None
    )


def _last_outcome(luck: Luck, outcomes: range) -> Sequence[int]:
    """Where the player may stop or play on, that is to play on."""
    return outcomes[-1:]


def _tests_in(block: Block) -> Iterator[Need]:
    yield from (Need(each.guard) for each in block.statements if isinstance(each, Offer))
    yield from [Need(block.exit.test)] if isinstance(block.exit, Branch) else []


def _enters_place(block: Block) -> bool:
    """At once, or by a plain jump."""
    for _ in range(4):
        if any(map(is_outlined, marks_in(block))):
            return True
        if len(targets := targets_of(block.exit)) != 1:
            return False
        block = targets[0]
    return False
