"""Whether a condition holds in no state at all, as `x > 3 and x < 2` does."""

from storylint.program.blocks import Block, Branch
from storylint.program.expressions import DOUBTS, Expression, Variable, Written, rewritten, subexpressions
from storylint.program.store import Layout
from storylint.prover.automaton import Automaton
from storylint.prover.boxes import Box
from storylint.prover.budget import TOO_MUCH, Meter
from storylint.prover.diagrams import NOTHING
from storylint.prover.encoding import Encoding
from storylint.prover.flow import Flow
from storylint.prover.gauges import threshold_tests
from storylint.prover.ranges import INFINITY, Range


def is_contradiction(condition: Expression, steps: int) -> bool:
    """A variable is taken to hold what it starts as, or is compared with, or any other value of those kinds."""
    nowhere = Block()
    layout = Layout([Block(exit=Branch(condition, nowhere, nowhere))], DOUBTS)
    meter = Meter(lambda: None)
    meter.allow(steps)
    box = Box(0, 0, tuple(_domain(variable, condition) for variable in layout.slots))
    try:
        return Encoding(Flow(Automaton(), layout), layout, meter).truth(condition, box) is NOTHING
    except TOO_MUCH:
        return False


def _domain(variable: Variable, condition: Expression) -> Range | None:
    plain = rewritten(condition, lambda part: part.expression if isinstance(part, Written) else part)
    compared = [value for each, _, value in threshold_tests(plain) if each is variable]
    if len(compared) < sum(part is variable for part in subexpressions(plain)):
        return None
    kinds = {type(value) for value in (variable.initial, *compared)}
    if type(variable.initial) is bool and all(value in (True, False) for value in compared):
        return Range(others=frozenset((True, False)))
    if kinds == {int}:
        return Range(-INFINITY, INFINITY)
    if kinds <= {str, type(None)}:
        return Range(others=frozenset([variable.initial, *compared, "".join(map(str, compared)) + "?"]))
    return None
