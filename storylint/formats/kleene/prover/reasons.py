"""Says why an option or a gate never opens, by asking which of its needs no player can meet there."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from storylint.formats.kleene.play.program import INFINITY, Guard, Within, all_of
from storylint.formats.kleene.prover.diagrams import NOTHING, Diagram
from storylint.formats.kleene.prover.phrases import Need, amount, is_affirmed, is_bound
from storylint.formats.kleene.prover.prover import Prover
from storylint.formats.kleene.prover.steps import TOO_MUCH
from storylint.model.logic import Compare, Condition, Kind
from storylint.model.wording import listed

_MOST_NEEDS_WEIGHED = 12
_MOST_PROBES = 40


class Reason(NamedTuple):
    needs: tuple[Need, ...]
    """Those that cannot be met together."""
    obstacle: str
    is_contradiction: bool = False
    deadline: str | None = None

    def __str__(self) -> str:
        return f"needs {listed(map(str, self.needs))}; {self.obstacle}"


class Spot:
    """Where a condition is tested: among the options of a node, or at its gate."""

    def __init__(self, prover: Prover, place: int, is_gate: bool) -> None:
        self._prover = prover
        self._place = place
        self._is_gate = is_gate

    def explain(self, conditions: Iterable[Condition], deadline: Callable[[], str | None]) -> Reason:
        """`deadline` names the event but for which the conditions could be met, if there is one."""
        needs = [need for condition in conditions for need in Need(condition).split()]
        if self._is_contradiction(needs):
            needs = self._fewest(needs, self._is_contradiction)
            return Reason(tuple(needs), "that can never hold", is_contradiction=True)
        alone = (need for need in needs[:_MOST_NEEDS_WEIGHED] if self._never([need]))
        needs = [need] if (need := next(alone, None)) else self._fewest(needs, self._never)
        test, wanted = needs[0]
        if len(needs) > 1 or not isinstance(test, Compare):
            every = "that" if len(needs) == 1 else "both" if len(needs) == 2 else "all of these"
            return _too_late(needs, deadline(), every) or Reason(tuple(needs), f"no player comes here with {every}")
        if is_bound(test):
            return Reason(tuple(needs), self._extreme(needs[0], test))
        is_so = is_affirmed(test, wanted)
        if test.variable.kind is Kind.EVENT and not is_so:
            return Reason(tuple(needs), f"the earliest arrival is after `{test.variable.name}`")
        return _too_late(needs, deadline(), "that") or Reason(tuple(needs), _never_so(test.variable.kind, is_so))

    def is_met(self, guard: Guard) -> bool | None:
        prover, ground = self._prover, self._prover.ground
        steps = prover.budget.last_try // 16

        def targets() -> dict[int, Diagram]:
            wanted = ground.maybe.of_guard(guard)
            found: dict[int, Diagram] = {}
            for way in ground.flow.incoming[self._place]:
                if way.target is not None and self._place in ground.program.route(way.target):
                    before = ground.maybe.of_arrival(way, self._place, wanted)
                    found[way.place] = ground.sets.either(found.get(way.place, NOTHING), before)
            return found

        answer = prover.reaches(targets, steps) if self._is_gate else prover.meets(self._place, guard, steps)
        return None if answer is None else bool(answer)

    def _guard(self, needs: Iterable[Need]) -> Guard:
        program = self._prover.program
        return all_of([program.guard_of(program.places[self._place].name, *need) for need in needs])

    def _never(self, needs: list[Need]) -> bool:
        return self.is_met(self._guard(needs)) is False

    def _is_contradiction(self, needs: list[Need]) -> bool:
        self._prover.grant(self._prover.budget.first_try)
        try:
            return self._prover.ground.maybe.of_guard(self._guard(needs)) is NOTHING
        except TOO_MUCH:
            return False

    @staticmethod
    def _fewest(needs: list[Need], is_hopeless: Callable[[list[Need]], bool]) -> list[Need]:
        """Drops the needs without which it is as hopeless. A long list is tried in ever shorter runs."""
        run, probes = len(needs), _MOST_PROBES
        while run > 1:
            run = 1 if len(needs) <= _MOST_NEEDS_WEIGHED else run // 2
            for start in reversed(range(0, len(needs), run)):
                others = needs[:start] + needs[start + run :]
                if others and (probes := probes - 1) >= 0 and is_hopeless(others):
                    needs = others
        return needs

    def _extreme(self, need: Need, test: Compare) -> str:
        """How near a player can come to a bound: found by striding away from it, and then by halving."""
        guard = self._guard([need])
        if not isinstance(guard, Within):
            return "that is never so here"
        sign = 1 if guard.high == INFINITY else -1
        missed = int(guard.low if sign > 0 else -guard.high)
        if not self._is_gate and (box := self._prover.ground.boxes[self._place]):
            missed = int(min(missed, (box.highs[guard.slot] if sign > 0 else -box.lows[guard.slot]) + 1))
        met: int | None = None
        for probes in range(_MOST_PROBES):
            probe = missed - (1 << probes) if met is None else (met + missed) // 2
            answer = self.is_met(Within(guard.slot, *((probe, INFINITY) if sign > 0 else (-INFINITY, -probe))))
            if answer is None:
                break
            met, missed = (probe, missed) if answer else (met, probe)
            if met == missed - 1:
                break
        best = amount(test.variable, Fraction(sign * (missed - 1), self._prover.program.scales[guard.slot]))
        if met != missed - 1:
            return f"it is never {'above' if sign > 0 else 'below'} {best} here"
        if test.variable.kind is Kind.CLOCK:
            return f"the {'latest' if sign > 0 else 'earliest'} arrival is at {best}"
        return f"the {'most' if sign > 0 else 'least'} possible here is {best}"


def _too_late(needs: list[Need], event: str | None, what: str) -> Reason | None:
    obstacle = f"with {what}, the earliest arrival is after `{event}`"
    return Reason(tuple(needs), obstacle, deadline=event) if event else None


def _never_so(kind: Kind, is_so: bool) -> str:
    if kind is Kind.ITEM:
        return "no player has it here" if is_so else "every player has it here"
    if kind in (Kind.FLAG, Kind.LOCATION_FLAG):
        return "no player comes here with it set" if is_so else "it is always set by then"
    return "it never has by the time a player is here" if kind is Kind.EVENT else "that is never so here"
