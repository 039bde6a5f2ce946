from storylint.program.blocks import Ask, Branch, Choice, End, Entry, Goto, Offer
from storylint.program.builder import Builder
from storylint.program.expressions import TRUE, Apply, Const, Operation, Variable, plain
from storylint.prover.budget import Budget
from storylint.prover.proofs import Proofs
from tests.proofs.sketch import add, at_most

DIGITS = Operation("digits", lambda number: len(str(number)))


def soft_locks_of_a_dig(days_won_by_counting):
    """No range follows the test of the loop, and the hoard has too many values to list."""
    builder = Builder()
    hoard, counted, days, is_over = Variable("hoard", 1), Variable("counted", 0), Variable("days", 3), Variable("over")
    cave, loop, body, evening, menu, end = (builder.block() for _ in range(6))
    end.exit = End()
    builder.enter(cave)
    builder.assign(is_over, at_most(days, 0))
    builder.assign(counted, Const(0))
    builder.enter(loop)
    builder.leave(Branch(plain(counted, "<", Apply(DIGITS, (hoard,))), body, evening), body)
    builder.add(add(counted, 1), *[add(days, 1)] * days_won_by_counting)
    builder.leave(Goto(loop), evening)
    builder.leave(Branch(is_over, end, menu), menu)
    for name, change in (("dig", add(hoard, 3)), ("sleep", add(days, -1))):
        with builder.within(target := builder.block()):
            builder.add(change)
            builder.goto(cave)
        builder.add(Offer(Choice("cave", name), TRUE, target))
    builder.leave(Ask())
    return Proofs(builder.program(Entry(cave)), Budget(listing=2_000, last_try=20_000)).soft_locks


def test_a_way_out_is_seen_past_a_loop_that_cannot_be_followed():
    locks = soft_locks_of_a_dig(days_won_by_counting=0)
    assert (locks.found, locks.why) == ((), None)


def test_a_loop_that_may_shut_the_way_out_is_not_passed_over():
    locks = soft_locks_of_a_dig(days_won_by_counting=1)
    assert locks.found or locks.why
