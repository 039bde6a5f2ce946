"""Binds each use of a name to its symbol, and reports the names that nothing declares."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain

from storylint.formats.ink import syntax
from storylint.formats.ink.symbols import BUILT_IN_ARITY, PLACES, STOPS, Kind, Names, Role, Scope, Symbol, Use
from storylint.formats.ink.syntax import Call, Divert, DivertValue, Name, Node, Path, dotted
from storylint.source.problem import Problem, Related
from storylint.source.spelling import near_twin, suggestion
from storylint.source.text import Span
from storylint.source.typos import is_respelling, is_typo

_MAX_SUGGESTIONS = 200
"""Each one compares a name with all others."""


@dataclass
class _Unknown:
    rule: str
    message: str
    help: str | None
    meant: str | None
    """The name that it surely stands for."""
    places: list[Span] = field(default_factory=list)


@dataclass
class Resolution:
    problems: list[Problem] = field(default_factory=list)
    """All uses of one unknown name make one."""
    broken_diverts: dict[Span, str | None] = field(default_factory=dict)
    """By the place of the unknown name, each with the name that it probably means."""
    intended: dict[Node, Symbol] = field(default_factory=dict)
    """The broken diverts that would work with that twin."""


def resolve(names: Names) -> Resolution:
    """Fills `names.bindings` and the uses of each symbol."""
    resolver = _Resolver(names)
    for scope in names.scopes:
        for node in syntax.walk(scope.body):
            resolver.visit(node, scope)
    for unknown in resolver.unknown.values():
        first, *others = unknown.places
        related = tuple(Related(at, "also here") for at in others)
        edits = tuple((at, unknown.meant) for at in unknown.places) if unknown.meant else ()
        resolver.found.problems.append(Problem(unknown.rule, unknown.message, first, unknown.help, related, edits))
    return resolver.found


class _Resolver:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._passed: set[Node] = set()
        """The declarations met so far: ink follows a divert to a variable only below its declaration."""
        self._roles: dict[Node, Role] = {}
        self._listed: set[Node] = set()
        self._guesses: dict[str, tuple[str | None, str | None, str | None]] = {}
        """By message: the near twin, the same if it is sure, and the words that suggest it."""
        self._local: dict[str, list[Symbol]] = defaultdict(list)
        """The names within knots."""
        for symbol in names.symbols:
            if symbol.owner and symbol.kind is not Kind.ITEM:
                self._local[symbol.name].append(symbol)
        self.found = Resolution()
        self.unknown: dict[tuple[str, str | None], _Unknown] = {}

    def visit(self, node: Node, scope: Scope) -> None:
        match node:
            case Name() if node in self._listed:
                self._item(node, scope)
            case Name():
                self._name(node, scope)
            case syntax.ListLiteral():
                self._listed.update(node.items)
            case syntax.Assignment():
                self._assignment(node, scope)
            case syntax.Declaration():
                self._passed.add(node)
            case Call():
                self._call(node, scope)
            case Divert() | DivertValue() if node.path and dotted(node.path) not in STOPS:
                self._target(node, scope, "divert" if isinstance(node, Divert) else "value")

    def _bind(self, node: Node, path: Path, symbols: list[Symbol], role: Role) -> None:
        for word, symbol in zip(path, symbols, strict=False):
            symbol.uses.append(Use(word.at, role if symbol is symbols[-1] else "qualifier"))
        self._names.bindings[node] = symbols[-1]

    def _report(self, rule: str, message: str, at: Span, help: str | None, meant: str | None = None) -> None:
        self.unknown.setdefault((message, help), _Unknown(rule, message, help, meant)).places.append(at)

    def _guess(
        self, rule: str, message: str, word: syntax.Word, known: Iterable[str], help: str | None = None
    ) -> str | None:
        """Reports the word, and gives its near twin."""
        if message not in self._guesses:
            candidates = set(known if len(self._guesses) < _MAX_SUGGESTIONS else ())
            twin = near_twin(word.text, candidates)
            is_sure = twin and (is_respelling(word.text, twin) or is_typo(word.text, twin, word.at.source.text))
            self._guesses[message] = twin, twin if is_sure else None, suggestion(word.text, candidates)
        twin, meant, hint = self._guesses[message]
        self._report(rule, message, word.at, hint or help, meant)
        return twin

    def _name(self, node: Name, scope: Scope) -> None:
        names, text = self._names, dotted(node.path)
        places = names.places(node.path, scope)
        if text in names.constants:
            self._bind(node, node.path, [names.constants[text]], "read")
        elif names.list_items(node.path):
            self._item(node, scope)
        elif len(places) == len(node.path):
            self._bind(node, node.path, places, "read")
        elif variable := names.variable(text, scope):
            self._bind(node, node.path, [variable], self._roles.get(node, "read"))
        elif places:
            self._no_place("unknown-variable", node.path, places, scope)
        elif len(node.path) == 2 and node.path[0].text in names.variables:
            self._item(node, scope)
        else:
            known = (symbol.name for symbol in chain(names.visible_values(scope), names.visible_places(scope)))
            message = f"there is no variable, knot or label `{node.path[0].text}`"
            if elsewhere := self._elsewhere(node.path[0].text):
                self._report("unknown-variable", f"{message} here", node.path[0].at, elsewhere)
            else:
                self._guess("unknown-variable", message, node.path[0], chain(known, ("true", "false")))

    def _item(self, node: Name, scope: Scope) -> None:
        items, word = self._names.list_items(node.path), node.path[-1]
        if len(items) == 1 and items[0].owner:
            self._bind(node, node.path, [items[0].owner, items[0]][-len(node.path) :], "read")
        elif items:
            help = "write " + " or ".join(f"`{item.full_name}`" for item in items)
            self._report("name-clash", f"`{word.text}` is an item of more than one list", node.at, help)
        elif len(node.path) > 1:
            self._guess("unknown-variable", f"there is no list item `{dotted(node.path)}`", word, self._names.items)
        elif self._names.variable(word.text, scope) or scope.place(word.text) or word.text in ("true", "false"):
            message = f"ink reads `({word.text})` as a list, and `{word.text}` is not a list item"
            self._report("unknown-variable", message, node.at, "leave out the brackets")
        else:
            self._guess("unknown-variable", f"there is no list item `{word.text}`", word, self._names.items)

    def _assignment(self, node: syntax.Assignment, scope: Scope) -> None:
        names, name = self._names, node.name.text
        variable = names.variable(name, scope)
        if variable and node.declares:
            names.bindings[node] = variable
            self._passed.add(node)
        elif variable:
            self._bind(node, (node.name,), [variable], "write" if node.operator == "=" else "update")
        elif name in names.constants:
            help = "declare it with `VAR` in place of `CONST`"
            self._report("unknown-variable", f"`{name}` is a constant, and cannot be set", node.name.at, help)
        elif elsewhere := self._elsewhere(name):
            self._report("unknown-variable", f"there is no variable `{name}` here", node.name.at, elsewhere)
        else:
            known = (*scope.locals, *names.variables)
            help = f"declare it: `VAR {name} = ...`"
            self._guess("unknown-variable", f"there is no variable `{name}`", node.name, known, help)

    def _call(self, node: Call, scope: Scope) -> None:
        names, name = self._names, node.path[0].text
        variable = names.variables.get(name)
        if name in BUILT_IN_ARITY or name in STOPS:
            return
        if variable and variable.kind is Kind.LIST:
            self._bind(node, node.path, [variable], "qualifier")
        elif name in names.externals:
            if stand_in := scope.place(name):
                stand_in.uses.append(Use(node.path[0].at, "call"))
            self._bind(node, node.path, [names.externals[name]], "call")
        else:
            self._target(node, scope, "call")

    def _target(self, node: Divert | DivertValue | Call, scope: Scope, role: Role) -> None:
        names, first = self._names, node.path[0]
        variable = names.variable(first.text, scope)
        places = names.places(node.path, scope)
        if variable and (variable.kind is Kind.PARAMETER or variable.declaration in self._passed):
            self._bind(node, node.path, [variable], "read")
        elif len(places) == len(node.path):
            self._bind(node, node.path, places, role)
            for parameter, argument in zip(places[-1].parameters, node.arguments, strict=False):
                if parameter.is_reference:
                    self._roles[argument] = "reference"
        elif variable:
            message = f"ink cannot divert through `{first.text}` above the line that declares it"
            self._report("broken-link", message, first.at, "move the declaration to the top of the entry file")
        elif isinstance(node, Call) and not self._elsewhere(first.text):
            functions = [symbol.name for symbol in names.visible_places(scope) if symbol.kind is Kind.FUNCTION]
            known = (*functions, *names.externals, *BUILT_IN_ARITY)
            help = "if the game supplies it, declare it with `EXTERNAL`"
            self._guess("broken-link", f"there is no function `{first.text}`", first, known, help)
        else:
            meant = self._no_place("broken-link", node.path, places, scope)
            if isinstance(node, Divert):
                self._note_broken(node, len(places), meant, scope)

    def _note_broken(self, node: Divert, index: int, meant: str | None, scope: Scope) -> None:
        word = node.path[index]
        self.found.broken_diverts[word.at] = meant
        parts = (word._replace(text=part) for part in (meant or word.text).split("."))
        path = (*node.path[:index], *parts, *node.path[index + 1 :])
        places = self._names.places(path, scope)
        if len(places) == len(path) and not node.arguments and not places[-1].parameters:
            self.found.intended[node] = places[-1]

    def _no_place(self, rule: str, path: Path, found: list[Symbol], scope: Scope) -> str | None:
        """Reports the first part of the path that names nothing, and gives what it probably means."""
        word = path[len(found)]
        if found:
            inner = self._names.scope_of.get(found[-1])
            message = f"the {found[-1].kind} `{found[-1].full_name}` has no stitch or label `{word.text}`"
            return self._guess(rule, message, word, (*inner.children, *inner.labels) if inner else ())
        message = f"there is no knot, stitch or label `{word.text}`"
        if hidden := [symbol.full_name for symbol in self._local[word.text] if symbol.kind in PLACES]:
            self._report(rule, f"{message} here", word.at, self._elsewhere(word.text))
            return hidden[0]
        known = (symbol.name for symbol in self._names.visible_places(scope) if symbol.kind is not Kind.FUNCTION)
        return self._guess(rule, message, word, chain(known, STOPS))

    def _elsewhere(self, name: str) -> str | None:
        """Help for a name that is declared, but out of sight."""
        hidden = self._local[name]
        if places := [f"`{symbol.full_name}`" for symbol in hidden if symbol.kind in (Kind.STITCH, Kind.LABEL)]:
            return f"did you mean {' or '.join(places[:3])}?"
        if hidden and hidden[0].owner:
            return f"the {hidden[0].kind} of that name exists only in `{hidden[0].owner.full_name}`"
        return None
