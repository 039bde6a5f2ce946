"""Changing the blocks of a program in place."""

from collections.abc import Callable
from dataclasses import replace

from storylint.program.blocks import Ask, Assign, Block, Branch, Call, Chance, Draw, Goto, Offer, Return, Switch, Thread
from storylint.program.expressions import Expression


def retarget(block: Block, new: Callable[[Block], Block]) -> None:
    for position, each in enumerate(block.statements):
        if isinstance(each, Offer) and (target := new(each.target)) is not each.target:
            block.statements[position] = replace(each, target=target)
    match exit := block.exit:
        case Goto():
            block.exit = Goto(new(exit.target))
        case Branch():
            block.exit = Branch(exit.test, new(exit.then), new(exit.otherwise))
        case Switch():
            block.exit = Switch(exit.value, {case: new(to) for case, to in exit.cases.items()}, new(exit.otherwise))
        case Chance():
            block.exit = Chance(exit.luck, tuple(map(new, exit.targets)))
        case Draw():
            block.exit = replace(exit, then=new(exit.then))
        case Call() | Thread():
            block.exit = type(exit)(new(exit.target), new(exit.then), exit.saves)
        case Return():
            block.exit = Return(exit.otherwise and new(exit.otherwise), exit.instead and new(exit.instead))
        case Ask(otherwise=Block() as otherwise):
            block.exit = Ask(new(otherwise), exit.place)


def rewrite_expressions(block: Block, new: Callable[[Expression], Expression]) -> None:
    """All that can steer play, so not the text of a choice."""
    for position, each in enumerate(block.statements):
        if isinstance(each, Assign) and (value := new(each.value)) is not each.value:
            block.statements[position] = Assign(each.variable, value, each.at)
        elif isinstance(each, Offer) and (guard := new(each.guard)) is not each.guard:
            block.statements[position] = replace(each, guard=guard)
    match exit := block.exit:
        case Branch():
            block.exit = Branch(new(exit.test), exit.then, exit.otherwise)
        case Switch():
            block.exit = Switch(new(exit.value), exit.cases, exit.otherwise)
        case Draw():
            block.exit = replace(exit, low=new(exit.low), high=new(exit.high))
