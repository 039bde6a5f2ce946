"""Says why a condition never holds. It asks the prover that showed this, so that no second proof is begun."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from storylint.branching.inquiry.binding import OPERATIONS
from storylint.branching.inquiry.glossary import Glossary, Term
from storylint.branching.needs import Need
from storylint.branching.verdicts import Verdicts
from storylint.model.wording import listed
from storylint.program.blocks import Choice, Place
from storylint.program.expressions import Apply, Const, Expression, all_of
from storylint.prover.extremes import maximum
from storylint.prover.proofs import Proofs
from storylint.prover.results import Verdict
from storylint.source.text import Span

_MOST_PARTS = 6


class Conjunct(NamedTuple):
    """One of the conditions that `and` joins."""

    text: str
    condition: Expression
    goals: Sequence[Place | Choice]
    """If it is an `at`, `visited` or `chose`: it can hold only once play has come to one of these."""
    at: str | None
    """The place, if it is an `at`."""


class Explanation(NamedTuple):
    words: str
    at: Span | None = None


class Explainer:
    def __init__(self, proofs: Proofs, site: Place, glossary: Glossary, verdicts: Verdicts) -> None:
        """`site` is marked wherever the condition is judged."""
        self._proofs, self._site, self._glossary, self._verdicts = proofs, site, glossary, verdicts
        self._met: dict[tuple[str, ...], bool | None] = {}

    def why_not(self, parts: list[Conjunct], given: list[Conjunct]) -> Explanation:
        """Blames as few parts as it can. Those that are `given` decide where the condition is judged."""
        if len(parts) > _MOST_PARTS:
            return Explanation("no player ever meets all of that at once")
        if len(parts) == 1:
            return self._reason(parts)
        trials = [[part] for part in given[:1]] + [[*given, part] for part in parts if part not in given]
        # Intervals tell cheaply which is most likely at fault.
        trials.sort(key=lambda trial: self._proofs.may_hold(self._site, _all(trial)))
        for trial in trials:
            if len(trial) < len(parts) and self._meets(trial) is False:
                return self._reason([part for part in parts if part in trial])
        return self._reason(parts, is_each_possible=not given and all(map(self._meets, trials)))

    def _meets(self, parts: list[Conjunct]) -> bool | None:
        if (key := tuple(part.text for part in parts)) not in self._met:
            self._met[key] = self._proofs.meets(self._site, _all(parts))
        return self._met[key]

    def _reason(self, parts: list[Conjunct], is_each_possible: bool = False) -> Explanation:
        """For parts that never hold together."""
        if len(parts) == 1 and parts[0].goals:
            if all(self._verdicts.of(goal).verdict is Verdict.IMPOSSIBLE for goal in parts[0].goals):
                return why_unreached(parts[0].goals[0], self._verdicts)
            if name := parts[0].at:
                words = f"play passes through `{name}`, but never waits or stops there; `visited({name})` asks for that"
                return Explanation(words, parts[0].goals[0].at)
        for part in parts:
            others = [each for each in parts if each is not part]
            if nearest := self._nearest(part, others):
                return Explanation(f"with {_quoted(others)}, {nearest}" if others else nearest)
        if len(parts) == 1:
            return Explanation(f"{_quoted(parts)} never holds when play waits for a choice or stops")
        return Explanation(f"{_quoted(parts)} never hold together" + ", though each can alone" * is_each_possible)

    def _nearest(self, part: Conjunct, others: list[Conjunct]) -> str | None:
        """How near a number comes to the constant that the part compares it with."""
        bound = Need(part.condition).bound
        if not bound or not (term := next((t for t in self._glossary.terms if t.variable is bound.variable), None)):
            return None
        limits = [(limit, sign) for limit, sign in ((bound.low, 1), (bound.high, -1)) if limit is not None]
        for limit, sign in limits:
            if (value := self._extreme(term, limit, sign, others, is_unmet=len(limits) == 1)) is not None:
                return f"`{term.name}` is never {'above' if sign > 0 else 'below'} {self._glossary.shown(term, value)}"
        return None

    def _extreme(self, term: Term, limit: int, sign: int, others: list[Conjunct], is_unmet: bool) -> int | None:
        """None unless it falls short of the limit, which may be known already."""
        if not others:
            found = self._proofs.extreme(self._site, term.variable, highest=sign > 0)
            return found.value if found and sign * found.value < sign * limit else None

        def reaches(number: int) -> bool | None:
            far = Apply(OPERATIONS[">=" if sign > 0 else "<="], (term.variable, Const(sign * number)))
            return self._proofs.meets(self._site, all_of([_all(others), far]))

        if not self._meets(others) or not (is_unmet or reaches(sign * limit) is False):
            return None
        found = maximum(reaches, -inf, sign * limit - 1, 0)
        return sign * found.value if found else None


def why_unreached(goal: Place | Choice, verdicts: Verdicts) -> Explanation:
    """For a goal that is impossible: the first obstacle on the way to it, and where that stands."""
    named = verdicts.words.goal
    proof = verdicts.of(goal)
    if proof.reason:
        return Explanation(f"{named(goal)} {proof.reason}{proof.caveats}", goal.at)
    others: tuple[Place | Choice, ...] = (*verdicts.choices, *verdicts.places)
    for other in others:
        if (head := verdicts.of(other)).reason and head.cause in proof.because:
            return Explanation(f"{named(goal)} lies behind {named(other)}, which {head.reason}{head.caveats}", other.at)
    return Explanation(f"no open way leads to {named(goal)}", goal.at)


def _all(parts: list[Conjunct]) -> Expression:
    return all_of(part.condition for part in parts)


def _quoted(parts: list[Conjunct]) -> str:
    return listed(f"`{part.text}`" for part in parts)
