"""Tells from the text alone which choices could be part of a loop that costs nothing."""

from collections import deque
from functools import cache, cached_property

from storylint.branching.inquiry.amounts import step_of
from storylint.branching.inquiry.economy import Economy
from storylint.branching.needs import Need
from storylint.program.blocks import Assign, Block, Call, Choice, Goto, Offer, targets_of
from storylint.program.expressions import Const, Variable
from storylint.program.regions import returns_of

LONGEST_LAP = 6
"""In choices."""
_LONGEST_OPENING = 8


class Laps:
    def __init__(self, economy: Economy) -> None:
        self._economy = economy
        self._blocks = economy.story.glossary.program.blocks
        self._ways_to = cache(self._find_ways_to)

    def ways_back(self, choice: Choice) -> dict[Block, int]:
        """For each block from which a free way leads to where the choice is offered, the fewest choices on it."""
        return self._ways_to(*self._offering.get(choice, ()))

    def _find_ways_to(self, *blocks: Block) -> dict[Block, int]:
        found: dict[Block, int] = {}
        pending = deque((block, 0) for block in blocks)
        while pending:
            block, choices = pending.popleft()
            if block not in found and choices < LONGEST_LAP and block not in self._costly:
                found[block] = choices
                for before, is_choice in self._before.get(block, ()):
                    (pending.append if is_choice else pending.appendleft)((before, choices + is_choice))
        return found

    @cached_property
    def _offering(self) -> dict[Choice, list[Block]]:
        found: dict[Choice, list[Block]] = {}
        for offer, block in self._economy.offers:
            if not offer.is_fallback and not self._is_once_only(offer):
                found.setdefault(offer.choice, []).append(block)
        return found

    @cached_property
    def _before(self) -> dict[Block, list[tuple[Block, bool]]]:
        """The blocks that lead to each, and whether by a choice."""
        found: dict[Block, list[tuple[Block, bool]]] = {}
        calls = [block.exit for block in self._blocks if isinstance(block.exit, Call)]
        returns = returns_of({call.target for call in calls}, self._blocks)
        for call in calls:
            found.setdefault(call.then, []).extend((block, False) for block in returns[call.target])
        for block in self._blocks:
            for target in targets_of(block.exit):
                found.setdefault(target, []).append((block, False))
            for each in block.statements:
                if isinstance(each, Offer) and not self._is_once_only(each):
                    found.setdefault(each.target, []).append((block, not each.is_fallback))
        return found

    @cached_property
    def _costly(self) -> set[Block]:
        """Those that spend what nothing gives back: time, or a number that is only ever lowered."""
        economy = self._economy
        spent = {term.variable for term in economy.story.glossary.numbers if term.kind == "clock"}
        for variable, writes in self._writes.items():
            if variable in economy.terms and all(step_of(each) < 0 for each in writes):
                spent.add(variable)
        return {
            block
            for block in self._blocks
            if any(isinstance(each, Assign) and each.variable in spent and step_of(each) for each in block.statements)
        }

    @cached_property
    def _writes(self) -> dict[Variable, list[Assign]]:
        found: dict[Variable, list[Assign]] = {}
        for each in (each for block in self._blocks for each in block.statements if isinstance(each, Assign)):
            found.setdefault(each.variable, []).append(each)
        return found

    def _is_once_only(self, offer: Offer) -> bool:
        """Whether it at once sets a flag that shuts it, and that nothing clears."""
        cores = (need.core for need in Need(offer.guard).split())
        flags = [test for test, wanted in cores if not wanted and test in self._lasting_flags]
        block = offer.target
        for _ in range(_LONGEST_OPENING if flags else 0):
            if any(isinstance(each, Assign) and each.variable in flags for each in block.statements):
                return True
            if not isinstance(block.exit, Goto):
                break
            block = block.exit.target
        return False

    @cached_property
    def _lasting_flags(self) -> set[Variable]:
        return {
            variable
            for variable, writes in self._writes.items()
            if all(isinstance(each.value, Const) and each.value.value is True for each in writes)
        }
