"""Says why a condition never holds, by asking which of its needs no player can meet where it is tested."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from storylint.branching.needs import Bound, Need
from storylint.branching.words import Words
from storylint.program.blocks import Block, Choice
from storylint.program.expressions import Expression, all_of
from storylint.prover.proofs import Proofs

Site = Choice | Block
"""Where a condition is tested: as the guard of a choice, or at the exit of a block."""
_MOST_NEEDS_WEIGHED = 12
_MOST_PROBES = 40


class Reason(NamedTuple):
    needs: tuple[Need, ...]
    """Those that cannot be met together."""
    obstacle: str
    kind: Literal["contradiction", "bound", "state"] = "state"

    def in_words(self, words: Words) -> str:
        """What follows "it"."""
        return words.reason(self.needs, self.obstacle) if self.needs else self.obstacle


class Reasons:
    def __init__(self, proofs: Proofs, words: Words, sites: Sequence[Site]) -> None:
        self._proofs = proofs
        self._words = words
        self._sites = sites

    def why_not(self, whole: Need) -> Reason:
        needs = sorted(whole.split(), key=lambda need: not need.written)
        if self._is_contradiction(needs):
            return _written(self._fewest(needs, self._is_contradiction), "that can never hold", "contradiction")
        alone = (need for need in needs[:_MOST_NEEDS_WEIGHED] if self._is_never_met([need]))
        if need := next(alone, None):
            needs = [need]
        elif any(self._proofs.meets(site, _all(needs)) for site in self._sites):
            return Reason((), "is never offered, since play always goes on elsewhere first")
        else:
            needs = self._fewest(needs, self._is_never_met)
        if len(needs) > 1 or len(list(needs[0].leaves())) > 1:
            return _written(needs, f"no player comes here with {all_of_them([each for each in needs if each.written])}")
        if (bound := needs[0].bound) and (nearest := self._nearest(bound)):
            return _written(needs, nearest, "bound")
        return _written(needs, self._words.never(needs[0]))

    def _is_never_met(self, needs: list[Need]) -> bool:
        proofs, condition = self._proofs, _all(needs)
        return all(
            not proofs.may_hold(site, condition) or proofs.meets(site, condition) is False for site in self._sites
        )

    def _is_contradiction(self, needs: list[Need]) -> bool:
        return self._proofs.is_contradiction(_all(needs))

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

    def _nearest(self, bound: Bound) -> str | None:
        for limit, sign in ((bound.low, 1), (bound.high, -1)):
            if limit is None:
                continue
            extremes = [self._proofs.extreme(site, bound.variable, highest=sign > 0) for site in self._sites]
            if all(extremes):
                best, is_attained = max((sign * each.value, each.is_attained) for each in extremes if each)
                if best < sign * limit:
                    return self._words.nearest(bound.variable, sign * best, sign > 0, is_attained)
        return None


def all_of_them(needs: Sequence[Need]) -> str:
    return "that" if len(needs) == 1 else "both" if len(needs) == 2 else "all of these"


def _all(needs: list[Need]) -> Expression:
    return all_of(need.expression for need in needs)


def _written(needs: list[Need], obstacle: str, kind: Literal["contradiction", "bound", "state"] = "state") -> Reason:
    """A need that the lowering made up, and gave no words, cannot be named."""
    written = tuple(need for need in needs if need.written)
    if not written:
        return Reason((), "lies on a way that play never takes")
    if len(written) < len(needs):
        return Reason(written, "that is never so in time")
    return Reason(written, obstacle, kind)
