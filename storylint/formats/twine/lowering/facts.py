"""What must be known of the whole story before any passage is lowered."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

import networkx as nx

from storylint.formats.twine.effects import Effects
from storylint.formats.twine.lowering.actions import Actions
from storylint.formats.twine.lowering.aliases import aliases_in, changed_under_two_names
from storylint.formats.twine.lowering.answers import AnswerFinder
from storylint.formats.twine.lowering.call_graph import CallGraph
from storylint.formats.twine.lowering.declarations import declarations
from storylint.formats.twine.lowering.inference import Inference, Kind, Possible
from storylint.formats.twine.lowering.parameters import given_to_lambdas
from storylint.formats.twine.lowering.passage_lists import with_passages_listed
from storylint.formats.twine.lowering.rewriting import rewritten
from storylint.formats.twine.lowering.shapes import reshape
from storylint.formats.twine.lowering.unknown_code import UnknownCode
from storylint.formats.twine.parsed import ParsedStory
from storylint.formats.twine.special import SIDEBAR
from storylint.formats.twine.tree import (
    Assignment,
    Body,
    Call,
    Constant,
    Evaluate,
    Expression,
    Goto,
    Input,
    Link,
    Node,
    Operation,
    Revise,
    Show,
    Variable,
    Widget,
    is_custom_macro,
    result_of,
    unknown,
)
from storylint.formats.twine.walking import walk
from storylint.program.expressions import Doubt


class Facts:
    def __init__(self, story: ParsedStory, unknown: UnknownCode) -> None:
        self.story, self.unknown = story, unknown
        self.is_harlowe = story.is_harlowe
        bodies = {name: markup.body for name, markup in story.markup.items()}
        bodies = with_passages_listed(bodies, story)
        if story.widgets:
            bodies = {name: rewritten(body, _name_arguments) for name, body in bodies.items()}
        named = {each.name for body in bodies.values() for each in walk(body) if isinstance(each, Variable)}
        touched = {name for name in named if unknown.writer_of(name) or unknown.reader_of(name)}
        self.bodies = reshape(bodies, touched)
        self.items = [item for body in self.bodies.values() for item in walk(body)]
        self.widgets = {
            item.name: item for item in self.items if isinstance(item, Widget) and item.name in story.widgets
        }
        if self.is_harlowe:
            self.once, self.above, self.below = map(story.tagged, ("startup", "header", "footer"))
        else:
            self.once = [*story.tagged("init"), *story.named(["StoryInit"])]
            self.above = story.named(["PassageReady", "PassageHeader"])
            self.below = story.named(["PassageFooter", "PassageDone", *SIDEBAR, "StoryInterface"])
        self._calls = CallGraph(self.bodies, self.widgets)
        first_page = [*self.above, story.start.text] if story.start else []
        self.declarations = declarations(self._joined(self.once), self._joined(first_page), self._calls)
        self._doubted: dict[str, Doubt] = {}
        self._doubt_unset_targets()
        self.types = self._infer()
        self.actions = Actions(self._calls, self.types, lambda name: not self.doubt_about(name))

    @cached_property
    def answers(self) -> AnswerFinder:
        return AnswerFinder((node for body in self.bodies.values() for node in body), self.types)

    @cached_property
    def clicked_words(self) -> set[str]:
        selectors = (item.selector for item in self.items if isinstance(item, Link) and item.selector)
        return {selector for selector in selectors if not selector.startswith("?")}

    @cached_property
    def selectors(self) -> set[str]:
        """All by which something is clicked, changed or shown. To change what is not known takes nothing away."""
        found = {name for item in self.items if isinstance(item, Revise) for name in item.selectors if name}
        found.update(item.selector for item in self.items if isinstance(item, Link) and item.selector)
        return found | {item.selector for item in self.items if isinstance(item, Show)}

    @cached_property
    def shuffled(self) -> set[str]:
        """The variables whose values come of a shuffle."""
        flow: nx.DiGraph[str] = nx.DiGraph()
        for each in (each for each in self.items if isinstance(each, Assignment)):
            for source in walk([each.value]):
                if isinstance(source, Variable) or (isinstance(source, Operation) and source.operator == "shuffle"):
                    flow.add_edge(source.name if isinstance(source, Variable) else "shuffle", each.variable.name)
        return nx.descendants(flow, "shuffle") if "shuffle" in flow else set()

    def doubt_about(self, variable: str) -> Doubt | None:
        """Why the variable may hold anything."""
        return self.unknown.writer_of(variable) or self._doubted.get(variable)

    def candidates(self, target: Expression) -> list[str] | None:
        """The passages that a computed name may be; None if it may be any."""
        possible = self.types.of(target)
        if not possible.kinds & (Kind.OTHER_TEXT | Kind.PASSAGE | Kind.UNKNOWN | Kind.NUMBER):
            return [name for name in sorted(possible.texts) if name in self.bodies]
        pieces = list(_pieces(target))
        if not any(pieces):
            is_closed = not possible.kinds & (Kind.OTHER_TEXT | Kind.PASSAGE | Kind.UNKNOWN)
            return [name for name in self.bodies if name in possible.texts or name.isdigit()] if is_closed else None
        pattern = re.compile(
            re.sub(r"\0+", ".*", "".join(re.escape(each) if each else "\0" for each in pieces[:12])), re.DOTALL
        )
        return [name for name in self.bodies if (pattern.match if len(pieces) > 12 else pattern.fullmatch)(name[:200])]

    def _infer(self) -> Inference:
        """Whatever is found to be out of sight makes more values unknown, so this runs until nothing more is."""
        assignments = list(self._assignments(self.items))
        names = {item.name for item in self.items if isinstance(item, Variable)}
        names |= {each.variable.name for each in assignments}
        parameters = list(given_to_lambdas(self.items))
        unset = Possible(Kind.NUMBER if self.is_harlowe else Kind.OTHER)
        starting = [(name, unset) for name in names if name not in self.declarations and name[0] != "_"]
        types = Inference(self.is_harlowe)
        doubted: set[str] | None = None
        while doubted != (doubted := {name for name in names if self.doubt_about(name)}):
            types.solve(
                [*assignments, *parameters],
                [*starting, *((name, Possible(Kind.UNKNOWN, Kind.UNKNOWN)) for name in doubted)],
            )
            self._doubt_assembled_markup(types)
            self._doubt_shared_objects(types, assignments)
        return types

    def _assignments(self, items: Iterable[Node | Expression]) -> Iterator[Assignment]:
        for item in items:
            if isinstance(item, Assignment):
                yield item
            elif isinstance(item, Input):
                typed = [Operation("prompt" if item.kind == "text" else "number", (), item.at)] * (not item.options)
                values = (*typed, *(value for _, value in item.options), *filter(None, [item.default]))
                yield from (Assignment(item.variable, item.keys, value, item.at) for value in values)
            elif isinstance(item, Call) and item.name not in self.widgets and is_custom_macro(item.name):
                yield Assignment(Variable(result_of(item.name), item.at), (), unknown(item.at), item.at)
            elif isinstance(item, Call) and item.name in self.widgets:
                if item.at in self.unknown.intricate:
                    yield Assignment(Variable(result_of(item.name), item.at), (), unknown(item.at), item.at)
                yield Assignment(
                    Variable(arguments_of(item.name), item.at), (), Operation("list", item.arguments, item.at), item.at
                )

    def _doubt_unset_targets(self) -> None:
        """A link to a variable that nothing sets is reported as that. Where it was meant to lead is unknown."""
        written = {item.variable.name for item in self.items if isinstance(item, Assignment | Input)}
        for item in self.items:
            target = item.target if isinstance(item, Link | Goto) else None
            if isinstance(target, Variable) and target.name[0] == "$" and target.name not in written:
                self._doubted.setdefault(target.name, self.unknown.doubt(f"`{target.name}`", target.at))

    def _doubt_assembled_markup(self, types: Inference) -> None:
        printed = (item.expression for item in self.items if isinstance(item, Evaluate) and item.is_printed)
        for piece in sorted(
            {piece for each in printed for piece in types.of(each).pieces}, key=lambda each: each.at.start
        ):
            self.unknown.add(effects_of_piece(piece), self.unknown.doubt(ASSEMBLED, piece.at))

    def _doubt_shared_objects(self, types: Inference, assignments: list[Assignment]) -> None:
        graph = aliases_in(() if self.is_harlowe else assignments, types)
        for name, possible in list(types.variables.items()):
            if possible.kinds & Kind.ARRAY and (reader := self.unknown.reader_of(name)):
                self._doubted.update(
                    dict.fromkeys(nx.node_connected_component(graph, name) if name in graph else [name], reader)
                )
        followed = {name for name in graph if not self.doubt_about(name)}
        if not any(followed & group for group, _ in changed_under_two_names(assignments if followed else [], types)):
            return
        sharing = cache(lambda body: [each for each in self._assignments(walk(body)) if each.variable.name in graph])
        first = (*self.once, self.story.start.text) if self.story.start else self.once
        pages = ((*self.above, *self.below, *own) for own in (first, *([name] for name in self.bodies)))
        run = ((body for name in page for body in self._calls.run_with(self.bodies[name])) for page in pages)
        for assigned in dict.fromkeys(
            tuple(each for body in dict.fromkeys(bodies) for each in sharing(body)) for bodies in run
        ):
            for group, change in changed_under_two_names(list(assigned), types):
                doubt = self.unknown.doubt("an object that is changed under two names", change.at)
                self._doubted.update(dict.fromkeys(group, doubt))

    def _joined(self, passages: Iterable[str]) -> Body:
        return tuple(node for name in passages for node in self.bodies[name])


ASSEMBLED = "markup that is put together during play"


def arguments_of(widget: str) -> str:
    return f"_args#{widget}"


def effects_of_piece(piece: Constant) -> Effects:
    effects = Effects()
    effects.add_text(str(piece.value))
    return effects


def _name_arguments(item: object) -> Widget | None:
    if not isinstance(item, Widget):
        return None

    def rename(each: object) -> Variable | None:
        is_arguments = isinstance(each, Variable) and each.name in ("_args", "$args")
        return Variable(arguments_of(item.name), each.at) if isinstance(each, Variable) and is_arguments else None

    return Widget(item.name, rewritten(item.body, rename), item.at)


def _pieces(target: Expression) -> Iterator[str]:
    """The constant parts of a name that is put together, with an empty text for each part that varies."""
    if isinstance(target, Operation) and target.operator in ("+", "text"):
        yield from (piece for operand in target.operands for piece in _pieces(operand))
    else:
        yield target.value if isinstance(target, Constant) and isinstance(target.value, str) else ""
