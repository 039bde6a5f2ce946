"""An ink story's names, for questions and play."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from storylint.branching.inquiry.glossary import Glossary, Spot, Term, doubted
from storylint.branching.uses import Uses
from storylint.branching.words import Words
from storylint.formats.ink import syntax
from storylint.formats.ink.compile import Compiled
from storylint.formats.ink.host import Host
from storylint.formats.ink.lowering.story import Lowered
from storylint.formats.ink.runtime.lists import Emptied
from storylint.formats.ink.runtime.text import displayed
from storylint.formats.ink.symbols import Kind, Symbol
from storylint.program.blocks import TEXT, Choice
from storylint.program.expressions import Apply, Const, Expression, Operation
from storylint.program.states import Turn
from storylint.program.values import UNKNOWN, Value
from storylint.source.text import Span

_HOLDS = Operation("has", lambda whole, part: isinstance(whole, frozenset) and whole >= part, "superset")


class InkGlossary(Glossary):
    def __init__(self, compiled: Compiled, lowered: Lowered, host: Host, words: Words) -> None:
        super().__init__(lowered.program, words)
        self._names, self._lowered, self._host = compiled.names, lowered, host

    @cached_property
    def terms(self) -> list[Term]:
        return [Term(name, self._lowered.context.variable(symbol)) for name, symbol in self._names.variables.items()]

    def reading(self, term: Term) -> Expression:
        return doubted(term.variable, self._host.variables.get(self._names.variables[term.name]))

    def shown(self, term: Term, value: Value) -> str:
        return "()" if isinstance(value, Emptied) else super().shown(term, value)

    @cached_property
    def constants(self) -> Mapping[str, Value]:
        named = {**self._names.constants, **self._items}
        return {name: self._lowered.context.value_of(symbol) for name, symbol in named.items()}

    @cached_property
    def items(self) -> Mapping[str, Mapping[str, Expression]]:
        """A `LIST` that nothing changes only declares its items, unless no variable could hold them."""
        lists = [term for term in self.terms if isinstance(term.variable.initial, frozenset | Emptied)]
        written = Uses(self.program).writes
        holders = [
            term for term in lists if term.variable in written or self._names.variables[term.name].kind is not Kind.LIST
        ]
        return {
            name: {
                term.name: Apply(_HOLDS, (self.reading(term), Const(self.constants[name]))) for term in holders or lists
            }
            for name in self._items
        }

    @cached_property
    def spots(self) -> dict[str, Spot]:
        """A knot takes in its stitches and labels, since a divert may go straight to one."""
        own = Glossary(self.program, self.words).spots
        for frame in self._lowered.context.frames.values():
            for label, block in frame.labels.items():
                copies = own[label.full_name].entrances if label.full_name in own else frozenset()
                own[label.full_name] = Spot(frozenset(), copies | {block})
        spots = dict(own)
        for name, inner in own.items():
            while (name := name.rpartition(".")[0]) in spots:
                spots[name] = Spot(spots[name].places | inner.places, spots[name].entrances | inner.entrances)
        return spots

    def narration(self, turn: Turn, value: Callable[[Expression], Value], taken: Choice | None) -> str:
        return "[text that depends on the game]" if (said := value(TEXT)) is UNKNOWN else displayed(said)

    def prose(self) -> Iterator[Span]:
        nodes = syntax.walk(*(scope.body for scope in self._names.scopes))
        return (node.at for node in nodes if isinstance(node, syntax.Text | syntax.Todo))

    @cached_property
    def _items(self) -> dict[str, Symbol]:
        alone = {name: symbols[0] for name, symbols in self._names.items.items() if len(symbols) == 1}
        return alone | {symbol.full_name: symbol for symbols in self._names.items.values() for symbol in symbols}
