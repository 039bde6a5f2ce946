"""What is worth having at each place, for the sake of goals further on. It only steers the search."""

from collections.abc import Container
from typing import NamedTuple

from storylint.branching.play.program import Bit, Bound, Guard, State, tests_in
from storylint.branching.prover.flow import Flow

_MOST_NUMBERS = 12
_RESERVE = 4
"""How far past its last test a number is still worth pushing, in its largest steps."""
_SWEEPS_OF_A_LOOP = 2


class Push(NamedTuple):
    """A wish for `sign` times a number to be large."""

    slot: int
    sign: int
    enough: Bound
    step: int


class Wish(NamedTuple):
    on: int = 0
    off: int = 0
    pushes: tuple[Push, ...] = ()

    def and_then(self, other: "Wish") -> "Wish":
        pushes = self.pushes
        if pushes != other.pushes:
            pushes = tuple(dict.fromkeys((*pushes, *other.pushes)))[:_MOST_NUMBERS]
        return Wish(self.on | other.on, self.off | other.off, pushes)


def wishes(flow: Flow, goals: Container[int]) -> list[Wish]:
    program = flow.program
    found = [Wish()] * len(program.places)
    timers = Wish(
        pushes=tuple(Push(event.timer, sign, float("inf"), 0) for event in program.events for sign in (1, -1))
    )
    for component in reversed(flow.components):
        for place in component[::-1] * (_SWEEPS_OF_A_LOOP if len(component) > 1 else 1):
            wish = Wish()
            for choice in program.places[place].choices:
                if choice.goal in goals or choice.target in goals:
                    for guard in flow.guards_of(choice):
                        if guard.bits or guard.slots:
                            wish = wish.and_then(_wish_for(flow, guard))
            for target in flow.outgoing[place]:
                wish = wish.and_then(found[target])
            found[place] = wish.and_then(timers)
    return found


def _wish_for(flow: Flow, guard: Guard) -> Wish:
    on = off = 0
    pushes = []
    for test in tests_in(guard):
        if isinstance(test, Bit):
            on, off = (on | test.mask, off) if test.wanted else (on, off | test.mask)
            continue
        gauge = flow.gauges[test.slot]
        step = max(gauge.most_gained, gauge.most_lost, 1)
        if isinstance(test.low, int):
            pushes.append(Push(test.slot, 1, gauge.marks[-1] + _RESERVE * step, step))
        if isinstance(test.high, int):
            pushes.append(Push(test.slot, -1, -gauge.marks[0] + _RESERVE * step, step))
    return Wish(on, off, tuple(pushes))


class Granted:
    """How much of a wish the states kept at one place have between them."""

    __slots__ = ("_best", "_off", "_on", "_pushes")

    def __init__(self, wish: Wish, candidates: list[State]) -> None:
        self._on, self._off, self._pushes = wish
        self._best: list[Bound] = [
            min([sign * state.values[slot] for state in candidates]) for slot, sign, _, _ in wish.pushes
        ]

    def gain(self, state: State) -> int:
        _, bits, values, _ = state
        gain = 2 * (bits & self._on | ~bits & self._off).bit_count()
        for (slot, sign, enough, step), best in zip(self._pushes, self._best, strict=True):
            if (value := sign * values[slot]) > best < enough:
                gain += 1 + int(2 * (min(value, enough) - best) // step) if step else 1
        return gain

    def add(self, state: State) -> None:
        self._on &= ~state.bits
        self._off &= state.bits
        pairs = zip(self._pushes, self._best, strict=True)
        self._best = [max(best, push.sign * state.values[push.slot]) for push, best in pairs]
