"""Program slicing: drops the variables that steer nothing, the text among them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from storylint.program.blocks import Assign, Block, Call, Draw, Goto, Mark, Offer, Thread, tested_by
from storylint.program.expressions import TRUE, Expression, Variable, variables_in


def steering_variables(blocks: list[Block], also: Iterable[Variable] = ()) -> set[Variable]:
    """With all that the values of `also` depend on."""
    sources: dict[Variable, list[Expression]] = defaultdict(list)
    pending: list[Expression] = [*also]
    for block in blocks:
        for each in block.statements:
            if isinstance(each, Assign):
                sources[each.variable].append(each.value)
            elif isinstance(each, Offer):
                pending.append(each.guard)
            elif isinstance(each, Mark):
                pending += each.keeps
        (sources[block.exit.variable] if isinstance(block.exit, Draw) else pending).extend(tested_by(block.exit))
    found: set[Variable] = set()
    while pending:
        for variable in variables_in(pending.pop()):
            if variable not in found:
                found.add(variable)
                pending += sources[variable]
    return found


def slice_to(blocks: list[Block], kept: set[Variable]) -> None:
    for block in blocks:
        block.statements = [
            _sliced_offer(each, kept) if isinstance(each, Offer) else each
            for each in block.statements
            if not isinstance(each, Assign) or each.variable in kept
        ]
        match exit := block.exit:
            case Draw() if exit.variable not in kept:
                block.exit = Goto(exit.then)
            case Call() | Thread() if not kept.issuperset(exit.saves):
                block.exit = replace(exit, saves=tuple(each for each in exit.saves if each in kept))


def _sliced_offer(offer: Offer, kept: set[Variable]) -> Offer:
    if offer.text is TRUE and kept.issuperset(offer.captures):
        return offer
    return replace(offer, text=TRUE, captures=tuple(each for each in offer.captures if each in kept))
