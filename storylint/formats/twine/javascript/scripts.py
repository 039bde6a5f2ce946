"""What a script could do to a story, told from the parts of the engine that it names.

A script can reach the story only through the engine. Where it hands on a part of the engine, or gives it a name that
is computed, it may do whatever that part can.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from storylint.formats.twine.effects import ANY, SETUP, Effects, anything, has_markup
from storylint.formats.twine.javascript.syntax import extent, field, members, parse, string_value
from storylint.formats.twine.limits import MarkupBudget

if TYPE_CHECKING:
    from tree_sitter import Node

_ENGINE = re.compile(
    r"""(?<![\w$])(?:State|Engine|Story|Macro|Config|Wikifier|Scripting|SugarCube|Harlowe|Passages|Dialog|UI|Template
    |setup|setPageElement|importScripts|wiki\w*|location|prehistory|predisplay|prerender|postrender|postdisplay)\b
    |(?<![\w$.])(?:state\.(?:active|display|variables)|macros\s*[.\[]|(?:variables|temporary)\(\)|tale\.|config\.)
    |require\(\s*\[?["'](?:state|engine|macros)|tw-(?:broken-)?link|tw-passagedata|data-passage|passage-name""",
    re.VERBOSE,
)
_VARIABLE = re.compile(r"[$_][A-Za-z$][\w$]*")
_GLOBALS = ("window", "globalThis", "self", "parent", "top", "document", "SugarCube", "Harlowe", "API_ACCESS")
_STORES = {
    ("State", "variables"): "$",
    ("State", "active", "variables"): "$",
    ("State", "current", "variables"): "$",
    ("State", "temporary"): "_",
    ("variables", "()"): "$",
    ("temporary", "()"): "_",
}
_ONLY_LOOK = {"stringify", "log", "keys", "clone", "table", "dir"}
_LINKS = ("member_expression", "subscript_expression", "call_expression", "new_expression")
_FUNCTIONS = ("function_expression", "function_declaration", "arrow_function", "method_definition")
_COMPUTED = "[]"


class _Path(NamedTuple):
    """`a.b["c"](d)` is the names `a b c ()`. `inside` holds the code within it, `arguments` those of its first call."""

    names: tuple[str, ...]
    arguments: list[Node]
    inside: list[Node]


def concerns_story(code: str) -> bool:
    return _ENGINE.search(code) is not None


def effects_of(code: str, budget: MarkupBudget, has_variables: bool = False) -> Effects:
    """With `has_variables`, `$name` is a variable of the story."""
    if not (concerns_story(code) or has_markup(code) or (has_variables and _VARIABLE.search(code))):
        return Effects()
    if not budget.admits_script(len(code)):
        return anything()
    root = parse(code)
    scanner = _Scanner(code, has_variables, {})
    scanner.scan(root)
    if scanner.aliases:
        # A function may use an alias that is declared below it.
        scanner = _Scanner(code, has_variables, scanner.aliases)
        scanner.scan(root)
    return scanner.effects


class _Scanner:
    def __init__(self, code: str, has_variables: bool, aliases: dict[str, tuple[str, ...]]) -> None:
        self._code, self._has_variables, self.aliases = code, has_variables, aliases
        self.effects = Effects()
        self._pending: list[tuple[Node, str]] = []
        """Each node with how it is used: `write`, `look` (its value goes no further) or `read`."""

    def scan(self, root: Node) -> None:
        self._pending.append((root, "read"))
        while self._pending:
            self._visit(*self._pending.pop())

    def _visit(self, node: Node, use: str) -> None:
        kind = node.type
        self.effects.is_deferred |= kind in _FUNCTIONS
        if kind == "identifier" or kind == "shorthand_property_identifier" or kind in _LINKS:
            self._use(self._path(node), use)
        elif kind in ("string", "template_string"):
            self.effects.add_text(text := string_value(self._text(node)[1:-1]))
            self.effects.shows.update([ANY] * ("tw-passagedata" in text))
            self._push([each for each in members(node) if each.type == "template_substitution"], "read")
        elif kind in ("assignment_expression", "augmented_assignment_expression"):
            self._assign(field(node, "left"), field(node, "right"))
        elif kind == "variable_declarator" and node.child_by_field_name("value"):
            self._assign(field(node, "name"), field(node, "value"))
        elif kind == "update_expression" or (kind == "unary_expression" and self._text(node).startswith("delete")):
            self._push(members(node), "write")
        elif kind in ("unary_expression", "if_statement") or (kind == "parenthesized_expression" and use == "look"):
            self._push(members(node), "look")
        elif kind == "binary_expression":
            passes_on = self._text(field(node, "operator")) in ("||", "??", "&&") and use != "look"
            self._push(members(node), "read" if passes_on else "look")
        elif kind != "formal_parameters":
            self._push(members(node), use if kind.endswith("pattern") else "read")

    def _push(self, nodes: list[Node], use: str) -> None:
        self._pending += ((node, use) for node in reversed(nodes))

    def _assign(self, target: Node, value: Node) -> None:
        source, written = self._path(value).names, self._path(target).names
        is_engine = source in _STORES or source in (("State",), ("Engine",), ("Story",), ("State", "active"))
        if is_engine and target.type == "identifier":
            self.aliases[self._text(target)] = source
            return
        if source in _STORES and target.type == "object_pattern":
            self.effects.reads.update(_STORES[source] + name for name in re.findall(r"\w+", self._text(target)))
            return
        match written:
            case ("Config" | "config", "navigation", "override"):
                self._redirect(value)
            case ("Config" | "config", "passages", "start"):
                self.effects.starts.add(self._constant(value))
            case ("Config" | "config", "passages", "onProcess"):
                self.effects.rewrites = True
            case ("macros", name):
                self.effects.macros.add(ANY if name == _COMPUTED else name)
        self._pending += [(value, "read"), (target, "write")]

    def _redirect(self, function: Node) -> None:
        """It returns another passage's name, the name that it was given, or nothing."""
        self.effects.redirects = True
        given = re.findall(
            r"\w+", self._text(function.child_by_field_name("parameters") or field(function, "parameter"))
        )
        body = field(function, "body")
        pending = [(body, body.type != "statement_block")]
        while pending:
            node, is_result = pending.pop()
            if not is_result:
                pending += ((each, node.type == "return_statement") for each in members(node))
                is_changed = node.type == "assignment_expression" and self._text(field(node, "left")) in given
                pending += [(field(node, "right"), True)] if is_changed else []
            elif node.type == "ternary_expression":
                pending += ((each, True) for each in members(node)[1:])
            elif function is body or self._text(node) not in (*given, "false", "null", "undefined"):
                self.effects.goes_to.add(self._constant(node))

    def _path(self, node: Node) -> _Path:
        names: list[str] = []
        arguments: list[Node] = []
        inside: list[Node] = []
        while node.type in _LINKS and node.named_child_count:
            if node.type == "member_expression":
                names.append(self._text(field(node, "property")))
            elif node.type == "subscript_expression":
                key = self._constant(members(node)[-1])
                names.append(_COMPUTED if key == ANY else key)
                inside.append(members(node)[-1])
            else:
                given = node.child_by_field_name("arguments")
                arguments = [] if not given else members(given) if given.type == "arguments" else [given]
                names.append("()")
                inside += arguments
            node = node.named_children[0]
        if node.type.endswith("identifier"):
            root = self._text(node)
            names += self.aliases.get(root, ({"state": "State", "tale": "Story"}.get(root, root) if names else root,))[
                ::-1
            ]
        else:
            names.append("")
            inside.append(node)
        while len(names) > 1 and names[-1] in _GLOBALS:
            names.pop()
        return _Path(tuple(reversed(names)), arguments, inside)

    def _use(self, path: _Path, use: str) -> None:
        names = path.names
        self._push(path.inside, "look" if len(names) > 1 and names[-2] in _ONLY_LOOK else "read")
        store = next((names[:size] for size in (2, 3) if names[:size] in _STORES), None)
        if store:
            rest = names[len(store) :]
            name = _STORES[store] + rest[0] if rest and rest[0] != _COMPUTED else ANY
            self._touch(name, use == "write" or (not rest and use != "look"))
        elif self._has_variables and _VARIABLE.fullmatch(names[0]):
            self._touch(names[0], use == "write")
        elif use != "write":
            self._engine(path, use)
        if names[0] == SETUP:
            self.effects.writes.add(SETUP)

    def _touch(self, name: str, is_written: bool) -> None:
        (self.effects.writes if is_written else self.effects.reads).add(name)

    def _engine(self, path: _Path, use: str) -> None:
        effects = self.effects
        first, second = ([*map(self._constant, path.arguments[:2]), ANY, ANY])[:2]
        match path.names:
            case ("State", "setVar" | "getVar" as verb, *_):
                variable = _VARIABLE.match(first)
                self._touch(variable[0] if variable else ANY, verb == "setVar")
            case ("Engine", "play" | "display" | "goToPassage" | "redirect" | "show" | "showPassage", *_) | (
                "State",
                "display",
                *_,
            ):
                effects.goes_to.add(first)
            case ("Story", "get", "()", "tags" | "title" | "name" | "id" | "domId", *_):
                pass
            case ("Story" | "Passages", "get", *_) | ("Dialog", "wikiPassage", *_):
                effects.shows.add(first)
            case (*_, "wikiPassage", "()") | ("Story", "lookup" | "lookupWith" | "filter" | "find" | "getNormals", *_):
                effects.shows.add(ANY)
            case ("setPageElement", *_):
                effects.shows.add(second)
            case ("Story", "add", *_) | ("Wikifier", "Parser", "add" | "delete", *_) | ("Passages", "set", *_):
                effects.rewrites = True
            case ("Macro" | "Macros" | "macros", "add" | "addChanger" | "addCommand", *_) | ("macro", "()"):
                listed = path.arguments[0] if path.arguments and path.arguments[0].type == "array" else None
                effects.macros.update(map(self._constant, members(listed)) if listed else [first])
            case ("Engine" | "UI" | "State", "restart" | "backward" | "goBack" | "goTo" | "go", *_) | ("location", *_):
                effects.leaves = True
            case ("Scripting", "evalTwineScript" | "evalJavaScript", *_) | (
                "Wikifier",
                "setValue" | "evalStatements",
                *_,
            ):
                effects.writes.add(ANY)
            case ("importScripts", *_):
                effects.imports.update(map(self._constant, path.arguments))
            case ("require", *_) if first.lower() in ("state", "engine", "macros", "passages"):
                effects.update(anything())
            case ("State" | "Engine" | "Story" | "SugarCube" | "Passages" | "Macros",) if use != "look":
                effects.update(anything())
            case ("State", "active" | "current" | "history" | "top", *rest) if not {"title", "length"} & set(rest):
                effects.writes.add(ANY)

    def _constant(self, node: Node) -> str:
        is_plain = node.type == "string" or (node.type == "template_string" and "${" not in self._text(node))
        return string_value(self._text(node)[1:-1]) if is_plain else ANY

    def _text(self, node: Node) -> str:
        start, end = extent(node)
        return self._code[start:end]
