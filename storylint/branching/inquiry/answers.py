"""Answers whether play can wait or stop with a condition holding."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from storylint.branching.inquiry.binding import Binder
from storylint.branching.inquiry.explaining import Conjunct, Explainer, Explanation, why_unreached
from storylint.branching.inquiry.language import Piece, parse
from storylint.branching.inquiry.playing import Table, name_of
from storylint.branching.inquiry.probing import Probing
from storylint.branching.inquiry.subject import Subject
from storylint.branching.results import Uncertainty, Witness
from storylint.branching.steps import Steps
from storylint.model.wording import listed
from storylint.program.blocks import Choice, Place, Program
from storylint.program.expressions import FALSE, Expression, variables_in
from storylint.program.values import UNKNOWN
from storylint.prover.budget import Budget
from storylint.prover.proofs import Proofs
from storylint.prover.results import Playthrough, Verdict
from storylint.source.text import Span

SIDE_BUDGET = Budget(listing=20_000, last_try=160_000, total=200_000)
"""For what only adds to an answer, or is one of many questions that nobody put."""
_DOUBTS: dict[Uncertainty, str] = {
    "budget": "there are too many ways to play to settle it",
    "not understood": "it depends on something that storylint cannot follow",
    "external": "it depends on what the game does outside the story",
    "draft": "it depends on what is still to be written",
}


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    playthrough: Playthrough | None = None
    """It ends where the condition first holds."""
    witness: Witness | None = None
    state: str = ""
    """Such as "a player can be at `shop` with `gold` at -4"."""
    reason: str | None = None
    """Why it is impossible or undecided."""
    doubt: Uncertainty | None = None
    at: Span | None = None
    """The last choice of the playthrough, or what is to blame."""
    subject: Span | None = None
    """For what is impossible: where the first place, choice or variable that the condition names is written."""

    @property
    def proviso(self) -> str:
        """What the first step would say, for a playthrough that has none."""
        if not (way := self.playthrough) or way.moves:
            return ""
        return f" [from the entry `{way.entry.name}`]" * bool(way.entry.name) + " [by chance]" * way.needs_luck


class Question(NamedTuple):
    text: str
    tree: Piece
    condition: Expression
    probe: Place
    site: Place
    """It is marked wherever the condition is judged."""


class Inquiry:
    """Questions that share one instrumented program. All are put before any is answered."""

    def __init__(self, story: Subject) -> None:
        self._story = story
        self._glossary = story.glossary.complete
        self._checkpoint = story.checkpoint
        self._probing = Probing(self._glossary.program)
        self._binder = Binder(self._glossary, self._probing)
        self._questions: list[Question] = []

    def put(self, text: str) -> Question:
        """Raises ConditionError."""
        return self._put(text, parse(text))

    def put_visit(self, place: str) -> Question:
        return self._put(place, Piece("visited", 0, len(place), parts=(Piece("name", 0, len(place), place),)))

    def _put(self, text: str, tree: Piece) -> Question:
        condition = FALSE if self._story.unfollowed else self._binder.condition(tree)
        probe = self._probing.probe(condition)
        self._questions.append(Question(text, tree, condition, probe, self._probing.site_of(probe)))
        return self._questions[-1]

    def answer(self, question: Question, with_reason: bool = True) -> Answer:
        if unfollowed := self._story.unfollowed:
            return Answer(Verdict.UNDECIDED, reason=unfollowed, doubt="not understood")
        if answer := self._ready_answers[question.probe]:
            return answer
        verdict = self._proofs.verdict(question.probe)
        if verdict is Verdict.REACHABLE:
            way = self._proofs.witness(question.probe, seeks_shortest=True)
            return self._possible(question, first_holding(self._table, way, question.condition) or way)
        if verdict is Verdict.UNDECIDED or self._story.is_unfinished:
            doubt: Uncertainty = self._proofs.why(question.probe) if verdict is Verdict.UNDECIDED else "draft"
            return Answer(Verdict.UNDECIDED, reason=self._doubt_in_words(doubt), doubt=doubt)
        reason, at = self._why_not(question) if with_reason else (None, None)
        return Answer(verdict, reason=reason, at=at, subject=self._subject(question))

    def _subject(self, question: Question) -> Span | None:
        goals = (goal for piece in _conjuncts(question.tree) for goal in self._goals(piece))
        return next((each.at for each in (*goals, *variables_in(question.condition)) if each.at), None)

    @cached_property
    def _ready_answers(self) -> dict[Place, Answer | None]:
        return {question.probe: self._from_verdicts(question) for question in self._questions}

    @cached_property
    def _program(self) -> Program:
        return self._probing.program()

    @cached_property
    def _proofs(self) -> Proofs:
        proofs = Proofs(self._program, checkpoint=self._checkpoint)
        proofs.settle(probe for probe, answer in self._ready_answers.items() if not answer)
        return proofs

    @cached_property
    def _table(self) -> Table:
        return Table(self._program, self._glossary.words)

    def _from_verdicts(self, question: Question) -> Answer | None:
        """For a question about one place or choice. The reason would need the story's own proofs in any case."""
        if self._story.is_unfinished or not (goals := self._goals(question.tree)):
            return None
        verdicts = self._story.verdicts
        if way := next(filter(None, map(verdicts.way_to, goals)), None):
            way = first_holding(self._table, way, question.condition)
            return self._possible(question, way) if way else None
        if all(verdicts.of(goal).verdict is Verdict.IMPOSSIBLE for goal in goals):
            reason, at = why_unreached(goals[0], verdicts)
            return Answer(Verdict.IMPOSSIBLE, reason=reason, at=at)
        return None

    def _possible(self, question: Question, way: Playthrough) -> Answer:
        glossary = self._glossary
        *_, moment = self._table.replay(way)
        asked = set(variables_in(question.condition))
        values = listed(
            f"`{term.name}` {'' if isinstance(value, bool) else 'at '}{glossary.shown(term, value)}"
            for term in glossary.terms
            if term.variable in asked and (value := way.value(term.variable)) is not UNKNOWN
        )
        if place := moment.place:
            state = f"be at `{place.name}`" + (f" with {values}" if values else "")
        else:
            state = f"have {values}" if values else "bring it about"
        at = way.moves[-1].choice.at if way.moves else place.at if place else None
        return Answer(Verdict.REACHABLE, way, Steps(glossary.words).of(way), f"a player can {state}", at=at)

    def _doubt_in_words(self, doubt: Uncertainty) -> str:
        doubts = [each for each in self._proofs.program.doubts if each.kind == doubt]
        if doubt == "not understood" and doubts:
            return f"it depends on {self._glossary.words.unknown(doubts)[0]}"
        return _DOUBTS[doubt]

    def _why_not(self, question: Question) -> Explanation:
        parts = [self._part(question.text, piece) for piece in _conjuncts(question.tree)]
        given = [part for part in parts if self._probing.holds_only_at_stops(part.condition)]
        return Explainer(self._proofs, question.site, self._glossary, self._story.verdicts).why_not(parts, given)

    def _part(self, text: str, piece: Piece) -> Conjunct:
        place = "/".join(each.text for each in piece.parts) if piece.kind == "at" else None
        return Conjunct(text[piece.start : piece.end], self._binder.condition(piece), self._goals(piece), place)

    def _goals(self, piece: Piece) -> Sequence[Place | Choice]:
        """Those of the story's own verdicts that an `at`, `visited` or `chose` names."""
        if piece.kind == "chose":
            wanted = set(map(name_of, self._binder.choices(piece)))
            return [each for each in self._story.verdicts.choices if name_of(each) in wanted]
        if piece.kind not in ("at", "visited"):
            return ()
        names = {place.name for place in self._binder.spot(piece).places}
        return [each for each in self._story.verdicts.places if each.kind != "text" and each.name in names]


def first_holding(table: Table, way: Playthrough, condition: Expression) -> Playthrough | None:
    """Cuts the witness of a probe short, since a probe is passed only as the next choice is taken."""
    for count, moment in enumerate(table.replay(way)):
        if (holds := table.value(moment, condition)) and holds is not UNKNOWN:
            return replace(way, moves=way.moves[:count], state=moment.state, value=partial(table.value, moment))
    return None


def _conjuncts(piece: Piece) -> Iterator[Piece]:
    if piece.kind == "and":
        for part in piece.parts:
            yield from _conjuncts(part)
    else:
        yield piece
