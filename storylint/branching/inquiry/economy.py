"""What a story's choices ask for, take and give, as far as the text tells."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from storylint.branching.inquiry.amounts import step_of
from storylint.branching.inquiry.subject import Subject
from storylint.branching.needs import Need
from storylint.branching.outline import offers_in
from storylint.program.blocks import Assign, Block, Branch, Offer, targets_of
from storylint.program.expressions import Variable
from storylint.program.regions import reached_from
from storylint.source.text import Span

_DEEPEST_BRANCH = 12


class Adjustment(NamedTuple):
    """A variable is raised or lowered by a fixed amount."""

    variable: Variable
    amount: float
    at: Span | None


class Economy:
    def __init__(self, story: Subject) -> None:
        self.story = story
        self.terms = {term.variable: term for term in story.glossary.numbers if term.kind != "clock"}

    @cached_property
    def offers(self) -> list[tuple[Offer, Block]]:
        blocks = self.story.glossary.program.blocks if self.terms else ()
        return [(offer, block) for block in blocks for offer in offers_in(block) if not offer.choice.hidden]

    def conditions(self, offer: Offer, block: Block) -> Iterator[Need]:
        """Its guard, and the tests of the branches that it stands in."""
        yield Need(offer.guard)
        for _ in range(_DEEPEST_BRANCH):
            if len(before := self._predecessors.get(block, [])) != 1:
                return
            if isinstance(exit := before[0].exit, Branch) and exit.then is not exit.otherwise:
                yield Need(exit.test, block is exit.then)
            block = before[0]

    @staticmethod
    def turn(offer: Offer) -> list[Block]:
        """The blocks that may run when it is taken, up to the next choice."""
        return reached_from([offer.target], lambda block: targets_of(block.exit))

    def changes(self, blocks: Iterable[Block]) -> Iterator[Adjustment]:
        for each in (each for block in blocks for each in block.statements):
            if isinstance(each, Assign) and each.variable in self.terms and (amount := step_of(each)):
                yield Adjustment(each.variable, amount, each.at)

    @cached_property
    def _predecessors(self) -> dict[Block, list[Block]]:
        """Within a turn, of the blocks that no choice leads to."""
        found: dict[Block, list[Block]] = {}
        for block in self.story.glossary.program.blocks:
            for target in dict.fromkeys(targets_of(block.exit)):
                found.setdefault(target, []).append(block)
        chosen = {offer.target for offer, _ in self.offers}
        return {block: before for block, before in found.items() if block not in chosen}
