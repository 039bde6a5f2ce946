"""A second try at showing that one goal is impossible, on a program that is cut down for that goal alone.

Numbers that run free keep the prover from listing all states. Mostly they do so only where the goal is already lost,
as after a deadline, or in a part of the story that has no bearing on it.
"""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace

from storylint.branching.inquiry.amounts import step_of
from storylint.branching.inquiry.probing import copied
from storylint.branching.outline import marks_in, offers_in
from storylint.program.blocks import (
    Assign,
    Block,
    Branch,
    Call,
    Draw,
    End,
    Offer,
    Place,
    Program,
    Return,
    Thread,
    targets_of,
)
from storylint.program.expressions import (
    TRUE,
    Const,
    Doubt,
    Expression,
    Unknown,
    Variable,
    any_of,
    rewritten,
    variables_in,
)
from storylint.program.passes.constants import folded
from storylint.program.passes.editing import rewrite_expressions
from storylint.program.regions import reached_from
from storylint.program.values import UNKNOWN
from storylint.prover.budget import Budget
from storylint.prover.proofs import Proofs

_BLOCKS_FOR_FLAGS = 200_000
"""Each flag that is tried costs a walk over all blocks."""
_MOST_TRIES = 2
_BUDGET = Budget(listing=360_000, last_try=80_000, total=100_000)
"""Nearly all for listing, since the other methods have had their turn."""
_IGNORED = Doubt("not understood")


def is_refuted(program: Program, goal: Place, checkpoint: Callable[[], None]) -> bool:
    """True is a proof. Each smaller program heeds one free number, and allows every way that the real one does."""
    pruned = copied(program)
    pruned = Program(pruned.entries, (*pruned.blocks, *_end_lost_games(pruned, goal)))
    free = _free_numbers(program)
    if len(free) < 2 and len(pruned.blocks) == len(program.blocks):
        return False
    tries = (_ignoring(pruned, {*free} - {heeded}) for heeded in free[:_MOST_TRIES]) if free else [pruned]
    return any(Proofs(each, _BUDGET, checkpoint).may_reach(goal) is False for each in tries)


def _free_numbers(program: Program) -> list[Variable]:
    """Those that choices test, and that are both raised and lowered. The most tested come first."""
    signs: dict[Variable, set[bool]] = {}
    for each in (each for block in program.blocks for each in block.statements):
        if isinstance(each, Assign) and (amount := step_of(each)):
            signs.setdefault(each.variable, set()).add(amount > 0)
    tests = Counter(
        each for block in program.blocks for offer in offers_in(block) for each in variables_in(offer.guard)
    )
    return [variable for variable, _ in tests.most_common() if len(signs.get(variable, ())) > 1]


def _ignoring(program: Program, numbers: Collection[Expression]) -> Program:
    """Every test of the numbers may come out either way."""

    def blurred(expression: Expression) -> Expression:
        return rewritten(expression, lambda part: Unknown(_IGNORED) if part in numbers else part)

    copy = copied(program)
    for block in copy.blocks:
        rewrite_expressions(block, blurred)
    return copy


def _end_lost_games(program: Program, goal: Place) -> list[Block]:
    """Ends play at each choice after which a flag that is never cleared shuts every link to the goal.

    Gives the blocks that it has added.
    """
    added: list[Block] = []
    flags = _lasting_flags(program)[: _BLOCKS_FOR_FLAGS // len(program.blocks)]
    hopeful = {flag: _leading_to(program, goal, flag) for flag in flags}
    for block in program.blocks:
        for position, each in enumerate(block.statements):
            if isinstance(each, Offer) and (fatal := [flag for flag in flags if each.target not in hopeful[flag]]):
                over = Block(exit=End())
                test = Block(exit=Branch(any_of(fatal), over, each.target))
                block.statements[position] = replace(each, target=test)
                added += (over, test)
    return added


def _lasting_flags(program: Program) -> list[Variable]:
    """Those that stay true once they are."""
    lasts: dict[Variable, bool] = {}
    for each in (each for block in program.blocks for each in (*block.statements, block.exit)):
        match each:
            case Assign(variable, value):
                lasts[variable] = lasts.get(variable, True) and isinstance(value, Const) and value.value is True
            case Draw(variable=variable):
                lasts[variable] = False
            case Offer(captures=kept) | Call(saves=kept) | Thread(saves=kept):
                lasts.update(dict.fromkeys(kept, False))
    return [variable for variable, is_lasting in lasts.items() if is_lasting and variable.initial is False]


def _leading_to(program: Program, goal: Place, flag: Variable) -> set[Block]:
    """The blocks from which links lead to the goal while the flag is true. A return may go to any caller."""

    def outcome(test: Expression) -> bool | None:
        if flag not in (variables := variables_in(test)):
            return None
        value = folded(rewritten(test, lambda part: TRUE if part is flag else part), variables)
        return bool(value.value) if isinstance(value, Const) and value.value is not UNKNOWN else None

    before: dict[Block, list[Block]] = {}
    resumed = [block.exit.then for block in program.blocks if isinstance(block.exit, Call | Thread)]
    for block in program.blocks:
        exit, onward = block.exit, [each.target for each in offers_in(block) if outcome(each.guard) is not False]
        if isinstance(exit, Branch) and (is_so := outcome(exit.test)) is not None:
            onward.append(exit.then if is_so else exit.otherwise)
        else:
            onward += targets_of(exit)
        onward += resumed if isinstance(exit, Return) else ()
        for target in onward:
            before.setdefault(target, []).append(block)
    return set(reached_from((each for each in program.blocks if goal in marks_in(each)), lambda at: before.get(at, ())))
