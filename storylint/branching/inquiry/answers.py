"""Answers whether play can wait or stop with a condition holding."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from storylint.branching.inquiry.binding import Binder
from storylint.branching.inquiry.glossary import Term
from storylint.branching.inquiry.language import Piece, parse
from storylint.branching.inquiry.playing import Table
from storylint.branching.inquiry.probing import Probing
from storylint.branching.inquiry.refuting import is_refuted
from storylint.branching.inquiry.subject import Subject
from storylint.branching.needs import Need
from storylint.branching.results import Uncertainty, Witness
from storylint.branching.steps import Steps
from storylint.branching.verdicts import Verdicts
from storylint.model.wording import listed
from storylint.program.blocks import Choice, Place
from storylint.program.expressions import FALSE, TRUE, Expression, all_of, variables_in
from storylint.program.values import UNKNOWN
from storylint.prover.budget import Budget
from storylint.prover.proofs import Proofs
from storylint.prover.results import Playthrough, Verdict
from storylint.source.text import Span

SIDE_BUDGET = Budget(listing=20_000, last_try=160_000, total=200_000)
"""For what only adds to an answer, or is one of many questions that nobody put."""
_MOST_PARTS = 6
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
    """How the player stands there, such as "at `shop` with `gold` at -4"."""
    reason: str | None = None
    """Why it is impossible or undecided."""
    doubt: Uncertainty | None = None
    at: Span | None = None
    """The last choice of the playthrough, or what is to blame."""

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
        self._questions.append(Question(text, tree, condition, self._probing.probe(condition)))
        return self._questions[-1]

    def answer(self, question: Question, with_reason: bool = True) -> Answer:
        if unfollowed := self._story.unfollowed:
            return Answer(Verdict.UNDECIDED, reason=unfollowed, doubt="not understood")
        verdict = self._proofs.verdict(question.probe)
        if verdict is Verdict.REACHABLE:
            return self._possible(question)
        is_too_much = verdict is Verdict.UNDECIDED and self._proofs.why(question.probe) == "budget"
        if is_too_much and is_refuted(self._proofs.program, question.probe, self._checkpoint):
            verdict = Verdict.IMPOSSIBLE
        if verdict is Verdict.UNDECIDED or self._story.is_unfinished:
            doubt: Uncertainty = self._proofs.why(question.probe) if verdict is Verdict.UNDECIDED else "draft"
            return Answer(Verdict.UNDECIDED, reason=self._doubt_in_words(doubt), doubt=doubt)
        reason, at = self._why_not(question) if with_reason else (None, None)
        return Answer(verdict, reason=reason, at=at)

    @cached_property
    def _proofs(self) -> Proofs:
        proofs = Proofs(self._probing.program(), checkpoint=self._checkpoint)
        proofs.settle(question.probe for question in self._questions)
        return proofs

    def _possible(self, question: Question) -> Answer:
        glossary, table = self._glossary, Table(self._proofs.program, self._glossary.words)
        way = first_holding(table, self._proofs.witness(question.probe), question.condition)
        *_, moment = table.replay(way)
        asked = set(variables_in(question.condition))
        values = [
            f"`{term.name}` at {glossary.shown(term, way.value(term.variable))}"
            for term in glossary.terms
            if term.variable in asked and way.value(term.variable) is not UNKNOWN
        ]
        state = [f"at `{moment.place.name}`"] if moment.place else []
        state += [f"with {listed(values)}"] if values else []
        at = way.moves[-1].choice.at if way.moves else moment.place.at if moment.place else None
        return Answer(Verdict.REACHABLE, way, Steps(glossary.words).of(way), " ".join(state), at=at)

    def _doubt_in_words(self, doubt: Uncertainty) -> str:
        doubts = [each for each in self._proofs.program.doubts if each.kind == doubt]
        if doubt == "not understood" and doubts:
            return f"it depends on {self._glossary.words.unknown(doubts)[0]}"
        return _DOUBTS[doubt]

    def _why_not(self, question: Question) -> tuple[str, Span | None]:
        """Blames one of the parts that `and` joins if it can, and else says how near a number comes."""
        pieces = list(_conjuncts(question.tree))
        if len(pieces) > _MOST_PARTS:
            return "no player ever meets all of that at once", None
        if len(pieces) == 1 and (unreached := self._unreached(pieces[0])):
            return unreached
        if limit := self._out_of_range(question.text, pieces):
            return limit, None
        if len(pieces) == 1:
            text = question.text[pieces[0].start : pieces[0].end]
            return f"`{text}` never holds when play waits for a choice or stops", None
        probing = Probing(self._glossary.program)
        parts = [self._part(question.text, piece, Binder(self._glossary, probing)) for piece in pieces]
        alone = [probing.probe(part.condition) for part in parts]
        bounds = [
            (part, probing.probe(all_of(each.condition for each in parts if each is not part), [part.term.variable]))
            for part in parts
            if part.term
        ]
        proofs = Proofs(probing.program(), SIDE_BUDGET, self._checkpoint)
        for part, probe in zip(parts, alone, strict=True):
            if proofs.verdict(probe) is Verdict.IMPOSSIBLE:
                return self._why_not(question._replace(tree=part.piece))
        for part, probe in bounds:
            if nearest := self._nearest(part, probe, proofs):
                others = listed(f"`{each.text}`" for each in parts if each is not part)
                return f"with {others}, {nearest}", None
        together = f"{listed(f'`{part.text}`' for part in parts)} never hold together"
        is_each_possible = all(proofs.verdict(probe) is Verdict.REACHABLE for probe in alone)
        return together + ", though each can alone" * is_each_possible, None

    def _out_of_range(self, text: str, pieces: list[Piece]) -> str | None:
        """If a number never gets as far as one of the parts asks, wherever play is."""
        probing = Probing(self._glossary.program)
        parts = [self._part(text, piece, Binder(self._glossary, Probing(self._glossary.program))) for piece in pieces]
        if not (numbers := [part.term.variable for part in parts if part.term]):
            return None
        probe = probing.probe(TRUE, numbers)
        proofs = Proofs(probing.program(), SIDE_BUDGET, self._checkpoint)
        # Intervals tell cheaply which part is most likely at fault.
        suspects = [part for part in parts if part.term]
        suspects.sort(key=lambda part: proofs.may_hold(probe, part.condition))
        return next(filter(None, (self._nearest(part, probe, proofs) for part in suspects)), None)

    def _part(self, text: str, piece: Piece, binder: Binder) -> _Part:
        condition = binder.condition(piece)
        bound = Need(condition).bound
        term = next((each for each in self._glossary.terms if bound and each.variable is bound.variable), None)
        return _Part(text[piece.start : piece.end], piece, condition, term)

    def _nearest(self, part: _Part, probe: Place, proofs: Proofs) -> str | None:
        bound, term = Need(part.condition).bound, part.term
        assert bound
        assert term
        for limit, sign in ((bound.low, 1), (bound.high, -1)):
            extreme = None if limit is None else proofs.extreme(probe, term.variable, highest=sign > 0)
            if extreme and limit is not None and sign * extreme.value < sign * limit:
                figure = self._glossary.shown(term, extreme.value)
                return f"`{term.name}` is never {'above' if sign > 0 else 'below'} {figure}"
        return None

    def _unreached(self, piece: Piece) -> tuple[str, Span | None] | None:
        """In the words of the story's own verdicts."""
        if piece.kind not in ("at", "visited", "chose"):
            return None
        verdicts, name = self._story.verdicts, "/".join(part.text for part in piece.parts)
        goals: Sequence[Place | Choice]
        if piece.kind == "chose":
            wanted = {(each.node, each.name) for each in self._binder.choices(piece)}
            goals = [each for each in verdicts.choices if (each.node, each.name) in wanted]
        else:
            names = {place.name for place in self._binder.spot(piece).places}
            goals = [each for each in verdicts.places if each.kind != "text" and each.name in names]
        if not goals:
            return None
        if any(verdicts.of(goal).verdict is not Verdict.IMPOSSIBLE for goal in goals):
            passes = f"play passes through `{name}`, but never waits or stops there; `visited({name})` asks for that"
            return (passes, goals[0].at) if piece.kind == "at" else None
        return why_unreached(goals[0], verdicts)


class _Part(NamedTuple):
    text: str
    piece: Piece
    condition: Expression
    term: Term | None
    """The number that it compares with a constant."""


def why_unreached(goal: Place | Choice, verdicts: Verdicts) -> tuple[str, Span | None]:
    """For a goal that is impossible: the first obstacle on the way to it, and where that stands."""
    named = verdicts.words.goal
    proof = verdicts.of(goal)
    if proof.reason:
        return f"{named(goal)} {proof.reason}{proof.caveats}", goal.at
    others: tuple[Place | Choice, ...] = (*verdicts.choices, *verdicts.places)
    for other in others:
        if (head := verdicts.of(other)).reason and head.cause in proof.because:
            return f"{named(goal)} lies behind {named(other)}, which {head.reason}{head.caveats}", other.at
    return f"no open way leads to {named(goal)}", goal.at


def first_holding(table: Table, way: Playthrough, condition: Expression) -> Playthrough:
    """Cuts the witness of a probe short, since a probe is passed only as the next choice is taken."""
    for count, moment in enumerate(table.replay(way)):
        if (holds := table.value(moment, condition)) and holds is not UNKNOWN:
            return replace(way, moves=way.moves[:count], state=moment.state, value=partial(table.value, moment))
    return way


def _conjuncts(piece: Piece) -> Iterator[Piece]:
    if piece.kind == "and":
        for part in piece.parts:
            yield from _conjuncts(part)
    else:
        yield piece
