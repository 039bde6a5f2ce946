"""A Twine story's names, for questions and play."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property

from storylint.branching.inquiry.glossary import Glossary, Term
from storylint.formats.twine import tree
from storylint.formats.twine.lowering.inference import Kind
from storylint.formats.twine.lowering.narration import NarratedLowering
from storylint.formats.twine.lowering.nodes import NodeLowering
from storylint.formats.twine.lowering.story import Lowered
from storylint.formats.twine.values import Map, as_text, members
from storylint.formats.twine.walking import walk
from storylint.formats.twine.words import TwineWords
from storylint.program.blocks import TEXT, Choice
from storylint.program.expressions import Apply, Const, Expression, Operation, Unknown, Variable
from storylint.program.states import Turn
from storylint.program.values import UNKNOWN, Value
from storylint.source.text import Span

_HOLDS = Operation("has", lambda whole, part: part.issubset(members(whole) or ()), "superset")
_BLANK_LINES = re.compile(r"\n\s*\n\s*")


class TwineGlossary(Glossary):
    def __init__(self, lowered: Lowered, lower_again: Callable[[type[NodeLowering]], Lowered]) -> None:
        super().__init__(lowered.program, TwineWords())
        self._lowered, self._lower_again, self._story = lowered, lower_again, lowered.facts.story

    @cached_property
    def narrated(self) -> TwineGlossary:
        return TwineGlossary(self._lower_again(NarratedLowering), self._lower_again)

    @cached_property
    def terms(self) -> list[Term]:
        return [
            Term(name, each) for name, each in self._lowered.variables.items() if name[0] == "$" and not each.hidden
        ]

    def aliases(self, term: Term) -> Iterable[str]:
        return [term.name.removeprefix("$")]

    def reading(self, term: Term) -> Expression:
        return Unknown(doubt) if (doubt := self._lowered.facts.doubt_about(term.name)) else term.variable

    def shown(self, term: Term, value: Value) -> str:
        if isinstance(value, Map):
            return f"{{{', '.join(f'{as_text(key)}: {self.shown(term, each)}' for key, each in value.entries)}}}"
        if (held := members(value)) is None:
            return super().shown(term, value)
        shown = [self.shown(term, each) for each in held]
        return f"[{', '.join(sorted(shown) if isinstance(value, frozenset) else shown)}]"

    @cached_property
    def items(self) -> Mapping[str, Mapping[str, Expression]]:
        """The texts that may come into a variable that may be an array or a set."""
        possible = {term.name: self._lowered.facts.types.variables[term.name] for term in self.terms}
        holders = [term for term in self.terms if possible[term.name].kinds & (Kind.ARRAY | Kind.SET | Kind.UNKNOWN)]
        names = {text for term in holders for text in possible[term.name].texts}
        if any(possible[term.name].inner & (Kind.OTHER_TEXT | Kind.PASSAGE | Kind.UNKNOWN) for term in holders):
            names |= self.texts
        return {
            name: {term.name: Apply(_HOLDS, (self.reading(term), Const(frozenset({name})))) for term in holders}
            for name in sorted(names - {""})
        }

    def narration(self, turn: Turn, value: Callable[[Expression], Value], taken: Choice | None) -> str:
        if (said := value(TEXT)) is UNKNOWN:
            return "…"
        parts = (as_text(value(each)) if isinstance(each, Variable) else each for each in said or ())
        text = ""
        for part in parts:
            # The same white space stands after one piece and before the next.
            is_repeated = part is not UNKNOWN and part.isspace() and text.endswith(part)
            text += "…" if part is UNKNOWN else "" if is_repeated else part
        return _BLANK_LINES.sub("\n\n", text).strip()

    def prose(self) -> Iterator[Span]:
        nodes = (node for markup in self._story.markup.values() for node in walk(markup.body))
        return (node.at for node in nodes if isinstance(node, tree.Prose) and node.words)
