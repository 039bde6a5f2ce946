"""Where a story's acts part. Tension and the emotional architecture both go by this."""

from itertools import pairwise

from storylint.model.pacing import Act, Plan

USUAL_COUNT = 4


def acts_of(plan: Plan) -> tuple[Act, ...]:
    """The author's, and then equal shares of the planned length that they leave. With no length, none is guessed."""
    declared, planned = plan.acts, plan.planned_chapters
    reached = max((act.last for act in declared), default=0)
    if not planned or planned.value <= reached:
        return declared
    if declared:
        count = min(max(1, USUAL_COUNT - len(declared)), planned.value - reached)
    elif planned.value < (count := plan.act_count or USUAL_COUNT):
        return ()
    shares = enumerate(_equal_shares(reached + 1, planned.value, count), len(declared) + 1)
    return (*declared, *(Act(number, first, last, planned.at) for number, (first, last) in shares))


def _equal_shares(first: int, last: int, count: int) -> list[tuple[int, int]]:
    length = last - first + 1
    starts = [first - (-length * n // count) for n in range(count + 1)]
    return [(start, following - 1) for start, following in pairwise(starts)]
