from storylint.program.blocks import Ask, Choice, End, Entry, Offer
from storylint.program.builder import Builder
from storylint.program.expressions import TRUE, Variable
from storylint.program.passes.reduce import Reduction
from storylint.prover.model import Shape
from storylint.prover.proofs import Proofs
from tests.proofs.sketch import add, at_least


def page_of_conditional_links(count):
    """Each link is followed by a change, so the rest of the page still matters to a player who takes it."""
    builder, seen, choices = Builder(), Variable("seen", 0), [Choice("page", str(at)) for at in range(count)]
    (end := builder.block()).exit = End()
    builder.enter(page := builder.block())
    for at, choice in enumerate(choices):
        with builder.only_if(at_least(seen, at + at % 2)):
            builder.add(Offer(choice, TRUE, end))
        builder.add(add(seen, 1))
    builder.leave(Ask())
    return builder.program(Entry(page)), choices


def test_a_page_is_not_copied_for_each_of_its_links():
    small, large = (Shape(Reduction(page_of_conditional_links(count)[0]).program) for count in (10, 100))
    assert len(large.automaton.nodes) < 11 * len(small.automaton.nodes)


def test_each_link_is_judged_where_it_stands():
    program, choices = page_of_conditional_links(6)
    assert list(map(Proofs(program).verdict, choices)) == ["reachable", "impossible"] * 3
