"""A scenario's names, for questions and play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property

from storylint.branching.inquiry.glossary import Glossary, Term, doubted
from storylint.branching.inquiry.reminders import may_hold_reminder
from storylint.branching.outline import is_outlined, marks_in
from storylint.formats.kleene.lowering.nodes import lower
from storylint.formats.kleene.lowering.relaxations import BaseRelaxation
from storylint.formats.kleene.lowering.symbols import A_NUMBER, NAMES, Symbols
from storylint.formats.kleene.lowering.variants import Variant
from storylint.formats.kleene.verdicts.words import ScenarioWords
from storylint.model import logic
from storylint.model.logic import ALIVE, CLOCK, LOCATION, Add, Assign, Compare, Kind, Schedule
from storylint.program.blocks import Block, Choice, Program
from storylint.program.expressions import Expression, Unknown, subexpressions
from storylint.program.states import Turn
from storylint.program.values import Value
from storylint.source import tree
from storylint.source.text import Span
from storylint.source.yaml import parse_yaml

_PLAIN_NAMES = {LOCATION: "location", CLOCK: "time", ALIVE: "alive"}
_PROSE_KEYS = ("narrative", "text", "prompt", "title")


class ScenarioGlossary(Glossary):
    def __init__(self, symbols: Symbols, program: Program, is_complete: bool = False) -> None:
        super().__init__(program, ScenarioWords(symbols))
        self._symbols, self._scenario = symbols, symbols.scenario
        self._is_complete = is_complete

    @cached_property
    def complete(self) -> ScenarioGlossary:
        if self._is_complete:
            return self
        symbols = Symbols(self._scenario, tuple(self._tests_of_everything()))
        return ScenarioGlossary(symbols, lower(symbols, Variant(BaseRelaxation(symbols))).program, is_complete=True)

    @cached_property
    def terms(self) -> list[Term]:
        return list(self._meanings)

    def aliases(self, term: Term) -> Iterable[str]:
        variable = self._meanings[term]
        return dict.fromkeys((_name(variable), _full_name(variable)))

    def reading(self, term: Term) -> Expression:
        """It is in doubt everywhere if a test of it would be at some node."""
        variable = self._meanings[term]
        test = Compare(variable, "==", True, self._scenario.span)
        tests = (self._doubts(node, test, term.variable) for node in self._scenario.nodes)
        unknowns = (part for each in tests for part in subexpressions(each) if isinstance(part, Unknown))
        return doubted(term.variable, next((each.doubt for each in unknowns), None))

    def shown(self, term: Term, value: Value) -> str:
        if term.kind == "flag":
            return str(bool(value)).lower()
        if term.kind == "text":
            return "nothing" if value is None else "a number" if value == A_NUMBER else f'"{value}"'
        return super().shown(term, value)

    @cached_property
    def texts(self) -> set[str]:
        values = (test.value for test in self._symbols.tests if test.variable.kind in NAMES)
        return {*self._scenario.locations, *self._symbols.locations, *(each for each in values if type(each) is str)}

    @cached_property
    def items(self) -> Mapping[str, Mapping[str, Expression]]:
        held = ((variable, term) for term, variable in self._meanings.items() if variable.kind is Kind.ITEM)
        return {variable.name: {"": self.reading(term)} for variable, term in held}

    def narration(self, turn: Turn, value: Callable[[Expression], Value], taken: Choice | None) -> str:
        texts = []
        if taken and (siblings := self._symbols.choices.get(taken.node)):
            texts.append(self._scenario.nodes[taken.node].options[siblings.index(taken)].narrative)
        passed = (place for block in turn.trail if isinstance(block, Block) for place in marks_in(block))
        texts += (found.narrative for each in filter(is_outlined, passed) if (found := self._scenario.place(each.name)))
        return "\n\n".join(text.strip() for text in texts if text.strip())

    def prose(self) -> Iterator[Span]:
        """The model keeps no spans of prose, so the file is parsed again; but only where it could hold a reminder."""
        source = self._scenario.span.source
        return _prose_in(parse_yaml(source).root) if may_hold_reminder(source.text) else iter(())

    @cached_property
    def _doubts(self) -> BaseRelaxation:
        return BaseRelaxation(self._symbols)

    @cached_property
    def _meanings(self) -> dict[Term, logic.Variable]:
        symbols = self._symbols
        variables = list({**symbols.states, **symbols.numbers})
        uses = Counter(map(_name, variables))
        meanings = {}
        for variable in variables:
            name = _name(variable) if uses[_name(variable)] == 1 else _full_name(variable)
            if number := symbols.numbers.get(variable):
                origin = Fraction(symbols.unscaled(variable, 0))
                term = Term(name, number, symbols.unscaled(variable, 1) - origin, origin, "number")
                if variable.kind in (Kind.CLOCK, Kind.RELATIONSHIP):
                    term = term._replace(kind="clock" if variable.kind is Kind.CLOCK else "feeling")
            else:
                term = Term(name, symbols.states[variable], kind="text" if variable.kind in NAMES else "flag")
            meanings[term] = variable
        return meanings

    def _tests_of_everything(self) -> Iterator[Compare]:
        """The lowering keeps only the variables and names that some test asks for."""
        symbols, at = self._symbols, self._scenario.span
        values: list[tuple[logic.Variable, logic.Datum | logic.Here]] = [(CLOCK, 0), (ALIVE, True)]
        values += ((LOCATION, place) for place in symbols.locations)
        values += self._scenario.starting_values().items()
        for effect in symbols.effects:
            if isinstance(effect, Assign | Add):
                values.append((effect.variable, effect.value if isinstance(effect, Assign) else effect.amount))
            elif isinstance(effect, Schedule):
                values.append((logic.Variable(Kind.EVENT, effect.event), True))
        return (Compare(variable, "==", value, at) for variable, value in values)


def _name(variable: logic.Variable) -> str:
    return _PLAIN_NAMES.get(variable) or ".".join(each for each in (variable.place, variable.name) if type(each) is str)


def _full_name(variable: logic.Variable) -> str:
    return _PLAIN_NAMES.get(variable) or f"{variable.kind.rpartition(' ')[2]}.{_name(variable)}"


def _prose_in(node: tree.Value | None) -> Iterator[Span]:
    if isinstance(node, tree.Mapping):
        for key, entry in node.entries.items():
            is_prose = isinstance(entry.value, tree.Scalar) and key.endswith(_PROSE_KEYS)
            yield from [entry.value.span] if is_prose else _prose_in(entry.value)
    elif isinstance(node, tree.Sequence):
        for item in node.items:
            yield from _prose_in(item)
