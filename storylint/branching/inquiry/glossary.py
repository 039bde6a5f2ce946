"""A story's names as its author writes them, and its text as a player reads it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from types import NoneType
from typing import Literal, NamedTuple

from storylint.branching.inquiry.amounts import bare
from storylint.branching.outline import is_outlined, marks_in, offers_in
from storylint.branching.uses import Uses
from storylint.branching.words import Words
from storylint.program.blocks import TEXT, Assign, Block, Choice, Place, Program, tested_by
from storylint.program.expressions import Const, Doubt, Expression, Unknown, Variable, subexpressions
from storylint.program.states import Turn
from storylint.program.values import UNKNOWN, Value
from storylint.source.text import Span

NUMBERS = ("number", "feeling", "clock")


class Term(NamedTuple):
    """A variable under its author's name."""

    name: str
    variable: Variable
    unit: Fraction = Fraction(1)
    origin: Fraction = Fraction(0)
    """The author's number is `origin + unit * variable`."""
    kind: Literal["any", "number", "feeling", "clock", "flag", "text"] = "any"
    """A feeling is a number that may well be negative; `any` is for a format whose variables have no type."""

    def number(self, held: float) -> int | float:
        exact = self.origin + self.unit * Fraction(held)
        return int(exact) if exact.denominator == 1 else float(exact)


class Spot(NamedTuple):
    """What the name of a place stands for."""

    places: frozenset[Place]
    """To wait or stop at any of them is to be at it."""
    entrances: frozenset[Block]
    """To run any of them is to visit it."""


class Glossary:
    """A format subclasses this, and overrides what it names or shows in its own way."""

    def __init__(self, program: Program, words: Words) -> None:
        self.program = program
        self.words = words

    @property
    def complete(self) -> Glossary:
        """That of a program which also has the variables that the story never tests."""
        return self

    @property
    def narrated(self) -> Glossary:
        """That of a complete program whose turns `narration` can tell."""
        return self.complete

    @cached_property
    def terms(self) -> list[Term]:
        return [Term(variable.name, variable) for variable in self._uses.variables]

    @cached_property
    def numbers(self) -> list[Term]:
        """Without a type, those that start as a number or are given one, and are never given another constant."""

        def is_number(term: Term) -> bool:
            return self._types_given(term) - {None} in ({int}, {float}, {int, float})

        return [each for each in self.terms if (is_number(each) if each.kind == "any" else each.kind in NUMBERS)]

    def holds_text(self, term: Term) -> bool:
        """Without a type, if it is only ever given texts that are written out."""
        if term.kind != "any":
            return term.kind == "text"
        return self._types_given(term) == {str} and self.reading(term) is term.variable

    def _types_given(self, term: Term) -> set[type | None]:
        """None stands for any value that is worked out."""
        given = (each.value and bare(each.value) for each in self._uses.writes.get(term.variable, ()))
        types = {type(each.value) if isinstance(each, Const) else None for each in given}
        return {type(term.variable.initial), *types} - {NoneType}

    @cached_property
    def _uses(self) -> Uses:
        return Uses(self.program)

    def aliases(self, term: Term) -> Iterable[str]:
        """Other names by which a condition may call it."""
        return ()

    def reading(self, term: Term) -> Expression:
        """Its value, with whatever doubt there is about it."""
        return term.variable

    def shown(self, term: Term, value: Value) -> str:
        return "unknown" if value is UNKNOWN else self.words.value(term.variable, value) or "..."

    @cached_property
    def constants(self) -> Mapping[str, Value]:
        """The names that stand for a value."""
        return {}

    @cached_property
    def texts(self) -> set[str]:
        """Those that a variable may be compared with, as far as they are written out."""
        values = (*self._written_values, *(term.variable.initial for term in self.terms))
        return {each for each in values if isinstance(each, str)}

    @cached_property
    def items(self) -> Mapping[str, Mapping[str, Expression]]:
        """For each thing that `has` takes: whether it is held, by the name of each variable that may hold it."""
        return {}

    @cached_property
    def spots(self) -> dict[str, Spot]:
        entrances: dict[Place, set[Block]] = {}
        for block in self.program.blocks:
            for place in filter(is_outlined, marks_in(block)):
                entrances.setdefault(place, set()).add(block)
        return {place.name: Spot(frozenset({place}), frozenset(blocks)) for place, blocks in entrances.items()}

    @cached_property
    def choices(self) -> list[Choice]:
        return [goal for goal in self.program.goals if isinstance(goal, Choice) and not goal.hidden]

    @cached_property
    def captions(self) -> dict[Choice, str]:
        """What the player reads of each choice, where that is always the same."""
        offers = (offer for block in self.program.blocks for offer in offers_in(block))
        texts = {each.choice: self.words.text(each.text.value) for each in offers if isinstance(each.text, Const)}
        return {choice: text for choice, text in texts.items() if text}

    def narration(self, turn: Turn, value: Callable[[Expression], Value], taken: Choice | None) -> str:
        """What the player reads in a turn. `value` reads the state at its end; `taken` began it."""
        return "".join(map(str, said)) if isinstance(said := value(TEXT), tuple) else ""

    def prose(self) -> Iterator[Span]:
        """Where the text for players is written."""
        return iter(())

    @cached_property
    def _written_values(self) -> list[Value]:
        """The constants of the story's logic."""
        written: list[Expression] = []
        for block in self.program.blocks:
            written += tested_by(block.exit)
            written += (offer.guard for offer in offers_in(block))
            written += (
                each.value for each in block.statements if isinstance(each, Assign) and each.variable is not TEXT
            )
        return [part.value for each in written for part in subexpressions(each) if isinstance(part, Const)]


def doubted(variable: Variable, doubt: Doubt | None) -> Expression:
    return Unknown(doubt, variable) if doubt else variable
