"""What the reduction leaves of a program. That it keeps every verdict is tested on random programs."""

from storylint.program.blocks import Ask, Call, Choice, End, Entry, Mark, Offer, Place, Return
from storylint.program.builder import Builder
from storylint.program.expressions import Const, Not, Variable, plain
from storylint.program.passes.reduce import Reduction
from storylint.program.printer import format_program


def reduced(write):
    """`write` is given the builder, and gives the guard of a choice that leads back to the start."""
    builder = Builder()
    builder.enter(start := builder.block())
    builder.add(Offer(Choice("hall", "again"), write(builder), start))
    builder.leave(Ask())
    reduction = Reduction(builder.program(Entry(start)))
    return reduction, [line.strip() for line in format_program(reduction.program).splitlines()[2:]]


def test_text_and_what_only_steers_text_are_dropped():
    mood = Variable("mood", 0)

    def write(builder):
        builder.assign(mood, plain(mood, "+", Const(1)))
        with builder.only_if(plain(mood, ">", Const(3))):
            builder.say(Const("You have been here too often."))
        return Const(True)

    reduction, lines = reduced(write)
    assert lines == ["offer 'again' if True -> b0", "ask"]
    assert reduction.translated(mood) is None


def test_a_count_that_is_only_asked_for_zero_stops_at_one():
    visits = Variable("visits", 0)

    def write(builder):
        builder.assign(visits, plain(visits, "+", Const(1)))
        return Not(visits)

    reduction, lines = reduced(write)
    assert lines[0] == "visits = 1"
    assert reduction.translated(plain(visits, ">", Const(0))) is not None
    assert reduction.translated(plain(visits, ">", Const(2))) is None


def test_a_set_of_named_members_becomes_flags():
    bag = Variable("bag", frozenset({"awl", "bow", "cup", "die"}))

    def write(builder):
        builder.assign(bag, plain(bag, "union", Const(frozenset({"egg"}))))
        return plain(bag, "superset", Const(frozenset({"egg"})))

    assert reduced(write)[1][:2] == ["bag has 'egg' = True", "offer 'again' if (bag has 'egg') -> b0"]


def test_only_a_call_that_can_return_keeps_its_frame():
    def calling(exit):
        def write(builder):
            with builder.within(callee := builder.block()):
                builder.add(Mark(Place("cellar")))
                builder.leave(exit)
            builder.call(callee)
            return Const(True)

        return any(isinstance(block.exit, Call) for block in reduced(write)[0].program.blocks)

    assert (calling(Return()), calling(End())) == (True, False)
