"""Proves that a loop which can raise a counter once can raise it from any depth; and likewise for lowering it.

Suppose that some states can finish with any value of a band, and that from just below the band each of them can get
back among them, inside it, passing only tests that a lower value passes too. Then the same play works from any
lower value, each time ending higher, and so all the values below the band can finish.
"""

from collections.abc import Iterator

from storylint.formats.kleene.play.program import INFINITY, Bit, Within
from storylint.formats.kleene.prover.backwards import Closure
from storylint.formats.kleene.prover.diagrams import NOTHING, Diagram
from storylint.formats.kleene.prover.ground import Ground

_BAND = 3
"""Its width, in the counter's largest steps."""
_LAPS = 6
_ROUNDS = 5


def pump(ground: Ground, finishing: Closure, region: list[int]) -> None:
    support = 0
    for states in finishing.sets.values():
        support |= states.support
    for slot in range(ground.sets.slots):
        if support >> slot & 1:
            for low, high, rising in _bands(ground, slot):
                beyond = (-INFINITY, high) if rising else (low, INFINITY)
                for place, states in _returning(ground, finishing, region, slot, (low, high), rising).items():
                    finishing.add(place, ground.sets.both(states, ground.sets.within(slot, *beyond)))


def _bands(ground: Ground, slot: int) -> Iterator[tuple[int, int, bool]]:
    gauge = ground.flow.gauges[slot]
    if not gauge.marks:
        return
    first, last = gauge.marks[0], gauge.marks[-1]
    if width := _BAND * gauge.most_gained:
        yield last, last + width, True
        yield first - 1 - width, first - 1, True
    if width := _BAND * gauge.most_lost:
        yield first - width, first, False
        yield last + 1, last + 1 + width, False


def _returning(
    ground: Ground, finishing: Closure, region: list[int], slot: int, band: tuple[int, int], rising: bool
) -> dict[int, Diagram]:
    sets = ground.sets

    def passed_further_out(test: Bit | Within) -> Diagram | None:
        is_lost = isinstance(test, Within) and test.slot == slot and isinstance(test.low if rising else test.high, int)
        return NOTHING if is_lost else None

    preimages = ground.preimages(passed_further_out, surely=True)
    outside = band[0] - 1 if rising else band[1] + 1
    hoped = {place: sets.for_all(finishing.at(place), slot, *band) for place in region}
    for _ in range(_ROUNDS):
        inside = {place: sets.both(states, sets.within(slot, *band)) for place, states in hoped.items()}
        back = Closure(ground, preimages, inside, set(region), unbounded_slots=1 << slot)
        back.grow_for(_LAPS)
        shown = {place: sets.both(hoped[place], sets.before_put(back.at(place), slot, outside)) for place in region}
        if shown == hoped:
            return shown
        hoped = shown
    return {}
