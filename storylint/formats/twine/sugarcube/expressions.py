"""TwineScript: JavaScript with words for operators, and `$name` for the story's variables."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import reduce
from typing import TYPE_CHECKING

from storylint.formats.twine.building import assign
from storylint.formats.twine.container.text import Text
from storylint.formats.twine.context import Context
from storylint.formats.twine.effects import SETUP, has_markup
from storylint.formats.twine.javascript.scripts import effects_of
from storylint.formats.twine.javascript.syntax import extent, field, members, parse, string_value
from storylint.formats.twine.sugarcube.functions import function_call, method_call
from storylint.formats.twine.tree import (
    MAX_NESTING,
    Assignment,
    Body,
    Constant,
    Evaluate,
    Expression,
    Goto,
    Include,
    Jump,
    Node,
    Operation,
    Revise,
    Script,
    Variable,
    unknown,
)
from storylint.formats.twine.walking import walk
from storylint.source.text import Span

if TYPE_CHECKING:
    from tree_sitter import Node as Syntax

VARIABLE = r"[$_][A-Za-z$_][\w$]*+"
# Each is padded to the length of its word, so offsets hold; the word itself then says which operator is meant.
_WORDS = {"to": "=", "eq": "==", "is": "==", "neq": "!=", "isnot": "!=", "gt": ">", "gte": ">=", "lt": "<", "lte": "<="}
_WORDS |= {"and": "&&", "or": "||", "not": "!", "def": "~", "ndef": "~"}
_SUGAR = re.compile(
    r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|`(?:[^`\\]|\\.)*+`)"""
    rf"""|(?<![\w$.])(?:(?P<is_not>is\s+not)|(?P<word>{"|".join(_WORDS)}))(?![\w$.])"""
)
_OPERATORS = {"is": "==", "===": "==", "isnot": "!=", "!==": "!=", "eq": "~=", "==": "~=", "neq": "!~", "!=": "!~"}
_OPERATORS |= {word: _WORDS[word] for word in ("gt", "gte", "lt", "lte", "and", "or")}
_OPERATORS |= {sign: sign for sign in ("<", "<=", ">", ">=", "+", "-", "*", "/", "%", "&&", "||")}
_UNARY = {"!": "not", "not": "not", "-": "negative", "+": "number", "typeof": "typeof"}
_OPERATOR = re.compile(r"is\s+not\b|[a-z]+|[-+*/%<>=!&|?~^]+")
_LITERALS: dict[str, bool | None] = {"true": True, "false": False, "undefined": None}
_STORES = {"State.variables": "$", "State.active.variables": "$", "variables()": "$", "State.temporary": "_"}
_STORES |= {"temporary()": "_", "state.active.variables": "$", SETUP: SETUP + "."}
_JUMPS = {"Engine.restart": "restart", "UI.restart": "restart", "Engine.backward": "undo", "state.restart": "restart"}
_DIALOG = re.compile(
    r"""Dialog(?:\.create\([^()]*\))?\s*\.(?:wikiPassage|wiki\(\s*Story\.get)\(\s*(["'])(?P<name>[^"'\\]+)\1\s*\)"""
    r"(?:\.(?:processText\(\)|text)\s*\))?(?:\s*\.open\(\))?"
)
_DIALOG_BODY = "#ui-dialog-body"
_ABOUT_PLAY = {"State.turns": "turns", "State.length": "turns"} | dict.fromkeys(
    ("State.passage", "State.active.title", "state.active.title"), "passage"
)
_WITH_CALLBACK = ("some", "every", "find", "findIndex", "filter", "map", "reduce", "sort", "countWith", "deleteWith")
IS_NOT_UNTIL = (2, 37)
"""From this version on, `is not` is read as `is` and then `not`."""


class TwineScript:
    """One piece of code. `scripts` collects the parts that are not modelled."""

    def __init__(
        self,
        text: Text,
        start: int,
        end: int,
        context: Context,
        inner: Callable[[int, int], Body],
        is_plain: bool = False,
    ) -> None:
        """`inner` parses the markup in a string. `is_plain` is for JavaScript, which has no words and no sigils."""
        self._text, self._start, self._context, self._inner, self._is_plain = text, start, context, inner, is_plain
        self._written = text.value[start:end]
        self._code = self._written if is_plain else _SUGAR.sub(self._desugar, self._written)
        self._whole = text.span(start, end)
        self._root = parse(self._code) if context.budget.admits_script(len(self._code)) else None
        context.budget.spend(text, start, 1 + len(self._code) // 10)
        self.scripts: list[Script] = []
        self.is_valid = self._root is not None and not self._root.has_error
        self._depth = 0
        self._parameters: dict[str, Variable] = {}
        """Of the arrow functions that are being read."""

    def value(self) -> Expression:
        statements = members(self._root) if self._root and self.is_valid else []
        if len(statements) != 1 or statements[0].type != "expression_statement":
            return self._opaque(None)
        return self._value(members(statements[0])[0])

    def statements(self) -> Iterator[Node]:
        found = members(self._root) if self._root and self.is_valid else []
        if not found or any(each.type not in ("expression_statement", "empty_statement") for each in found):
            self._opaque(None)
            return
        pending = [part for each in reversed(found) for part in members(each)]
        while pending:
            node = pending.pop()
            called = self._source(field(node, "function")) if node.type == "call_expression" else ""
            arguments = members(field(node, "arguments")) if called else []
            if node.type == "sequence_expression":
                pending += reversed(members(node))
            elif called.removeprefix("SugarCube.") in ("Engine.play", "state.display") and arguments:
                yield Goto(self._value(arguments[0]), self._span(node))
            elif shown := _DIALOG.fullmatch(self._written, *extent(node)):
                name = Constant(shown["name"], self._text.span(*(self._start + each for each in shown.span("name"))))
                yield Revise((_DIALOG_BODY,), (Include(name, self._span(node)),), replaces=True)
            elif called in _JUMPS:
                yield Jump("undo" if _JUMPS[called] == "undo" else "restart", self._span(node))
            else:
                yield Evaluate(self._value(node))

    def _desugar(self, found: re.Match[str]) -> str:
        if found["is_not"]:
            sign = "!=" if self._context.version < IS_NOT_UNTIL else "==!"
            return sign.ljust(len(found[0]))
        return _WORDS[found[0]].ljust(len(found[0])) if found["word"] else found[0]

    def _value(self, node: Syntax) -> Expression:
        if self._depth > MAX_NESTING:
            return self._opaque(node)
        self._depth += 1
        value = self._modelled(node, self._span(node))
        self._depth -= 1
        return value or self._opaque(node)

    def _modelled(self, node: Syntax, at: Span) -> Expression | None:
        match node.type:
            case "parenthesized_expression":
                return self._value(members(node)[0])
            case "identifier" if parameter := self._parameters.get(self._source(node)):
                return Variable(parameter.name, at)
            case "identifier" if not self._is_plain and re.fullmatch(VARIABLE, self._source(node)):
                return Variable(self._source(node), at)
            case "true" | "false" | "undefined":
                return Constant(_LITERALS[node.type], at)
            case "null":
                return Operation("null", (), at)
            case "number" if re.fullmatch(r"(?!0\d)[\d.]+(?:[eE][-+]?\d+)?", self._source(node)):
                return Constant(float(self._source(node)), at)
            case "string" | "template_string" if node.type == "string" or "${" not in self._source(node):
                start, end = (self._start + offset for offset in extent(node))
                return string_constant(self._text, start + 1, end - 1, self._inner)
            case "template_string":
                return self._template(node, at)
            case "spread_element":
                return Operation("spread", (self._value(members(node)[0]),), at)
            case "new_expression":
                return self._new(node, at)
            case "array":
                return Operation("list", tuple(map(self._value, members(node))), at)
            case "object" if all(each.type == "pair" for each in members(node)):
                pairs = ((self._key(field(each, "key")), self._value(field(each, "value"))) for each in members(node))
                return Operation("map", tuple(part for pair in pairs for part in pair), at)
            case "ternary_expression":
                return Operation("if", tuple(map(self._value, members(node))), at)
            case "member_expression" | "subscript_expression":
                return self._member(node, at)
            case "unary_expression":
                return self._unary(node, at)
            case "binary_expression":
                written = self._operator(node)
                is_not = written.startswith("is") and written.endswith("not") and written != "isnot"
                if is_not:
                    written = "isnot" if self._context.version < IS_NOT_UNTIL else "is"
                return _binary(written, self._value(field(node, "left")), self._value(field(node, "right")), at)
            case "assignment_expression" | "augmented_assignment_expression" | "update_expression":
                return self._assignment(node, at)
            case "call_expression" if field(node, "arguments").type == "arguments":
                return self._call(node, at)
        return None

    def _template(self, node: Syntax, at: Span) -> Expression | None:
        position, end = (self._start + offset for offset in extent(node))
        filled = [each for each in members(node) if each.type == "template_substitution"]
        if len(filled) > MAX_NESTING // 2 or not all(map(members, filled)):
            return None
        pieces: list[Expression] = []
        for each in filled:
            first, last = (self._start + offset for offset in extent(each))
            pieces += string_constant(self._text, position + 1, first, self._inner), self._value(members(each)[0])
            position = last - 1
        pieces.append(string_constant(self._text, position + 1, end - 1, self._inner))
        return reduce(lambda left, right: Operation("+", (left, right), at), pieces)

    def _new(self, node: Syntax, at: Span) -> Expression | None:
        arguments = node.child_by_field_name("arguments")
        kind, given = self._source(field(node, "constructor")), members(arguments) if arguments else []
        if kind not in ("Set", "Map", "Array", "Object") or (given and kind == "Object"):
            return None
        match kind, tuple(map(self._value, given)):
            case _, ():
                return Operation("list" if kind in ("Set", "Array") else "map", (), at)
            case "Array", values:
                return Operation("Array", values, at)
            case "Set", values:
                return Operation("toUnique", values, at)
            case _, (Operation("list", pairs),):
                listed = [each.operands for each in pairs if isinstance(each, Operation) and each.operator == "list"]
                if len(listed) == len(pairs) and all(len(each) == 2 for each in listed):
                    return Operation("map", tuple(part for each in listed for part in each), at)
        return unknown(at, *map(self._value, given))

    def _callback(self, node: Syntax, method: str) -> Expression:
        """A function that only gives the value of one expression is a lambda. Any other is unknown code."""
        if node.type not in ("arrow_function", "function_expression") or method not in _WITH_CALLBACK:
            return self._value(node)
        body, listed = field(node, "body"), node.child_by_field_name("parameters")
        if body.type == "statement_block" and [each.type for each in members(body)] == ["return_statement"]:
            body = (members(members(body)[0]) or [body])[0]
        named = members(listed) if listed else [field(node, "parameter")]
        if body.type == "statement_block" or len(named) > 2 or any(each.type != "identifier" for each in named):
            return self._opaque(node)
        at = self._span(node)
        member, index, total = (Variable(f"_#{role}{at.start}", at) for role in ("member", "index", "total"))
        outer, known_scripts = self._parameters, len(self.scripts)
        roles = (total, member) if method == "reduce" else (member, index)
        self._parameters = outer | dict(zip(map(self._source, named), roles, strict=False))
        value = self._value(body)
        self._parameters = outer
        if len(self.scripts) > known_scripts or any(isinstance(each, Assignment) for each in walk([value])):
            del self.scripts[known_scripts:]
            return self._opaque(node)
        return Operation("lambda", (value, member, index, total), at)

    def _key(self, node: Syntax) -> Expression:
        if node.type == "property_identifier":
            return Constant(self._source(node), self._span(node))
        return self._value(members(node)[0] if node.type == "computed_property_name" else node)

    def _member(self, node: Syntax, at: Span) -> Expression | None:
        owner = field(node, "object")
        key = self._key(members(node)[-1])
        if sigil := _STORES.get(self._source(owner).removeprefix("SugarCube.")):
            return Variable(f"{sigil}{key.value}", at) if isinstance(key, Constant) else None
        if subject := _ABOUT_PLAY.get(self._source(node)):
            return Operation(subject, (), at)
        return Operation("item", (self._value(owner), key), at) if self._is_data(owner) else None

    def _is_data(self, node: Syntax) -> bool:
        """It begins with a value of the story, and not with a part of the engine or the browser."""
        source = self._source(node)
        starts = (
            "new Array(",
            "Array(",
            "tags(",
            "passage(",
            "previous(",
            "either(",
            "[",
            "(",
            '"',
            "'",
            *(store + "." for store in _STORES),
        )
        if source.startswith(
            (*starts, "`", "Object.keys(", "Object.values(", "Object.entries(", "Array.from(", "String(", "clone(")
        ):
            return True
        return re.split(r"[^\w$]", source, maxsplit=1)[0] in self._parameters or (
            not self._is_plain and re.match(VARIABLE, source) is not None
        )

    def _unary(self, node: Syntax, at: Span) -> Expression | None:
        written = self._operator(node)
        if written in ("def", "ndef"):
            operands = (self._value(field(node, "argument")),)
            return Operation("defined", operands, at) if written == "def" else _not(Operation("defined", operands, at))
        if written == "delete":
            match self._value(field(node, "argument")):
                case Operation("item", (owner, key)):
                    return assign(owner, Operation("without-key", (owner, key), at), at, in_place=True, is_whole=True)
                case Variable() as variable:
                    return Assignment(variable, (), Constant(None, at), at)
        operator = _UNARY.get(field(node, "operator").type)
        return Operation(operator, (self._value(field(node, "argument")),), at) if operator else None

    def _assignment(self, node: Syntax, at: Span) -> Expression | None:
        written, *rest = members(node)
        if not self._is_data(written):
            return None
        target = self._value(written)
        value = self._value(rest[0]) if rest else Constant(1.0, at)
        if node.type == "assignment_expression":
            return assign(target, value, at, in_place=True)
        sign = field(node, "operator").type[:-1]
        # `++` takes a text for a number, as `-` does and `+` does not.
        step = Operation("-", (target, Constant(-1.0 if sign == "+" else 1.0, at)), at)
        changed = _binary(sign, target, value, at) if rest else step
        made = assign(target, changed, at, in_place=True)
        is_postfix = not rest and written.start_byte == node.start_byte
        if made and is_postfix and self._depth > 1:
            return Operation("-" if sign == "+" else "+", (made, value), at)
        return made

    def _call(self, node: Syntax, at: Span) -> Expression | None:
        callee, given = field(node, "function"), members(field(node, "arguments"))
        if callee.type == "member_expression" and self._is_data(owner := field(callee, "object")):
            name = self._source(field(callee, "property"))
            return method_call(name, self._value(owner), tuple(self._callback(each, name) for each in given), at)
        return function_call(self._source(callee), lambda: tuple(map(self._value, given)), at)

    def _opaque(self, node: Syntax | None) -> Expression:
        at = self._span(node) if node else self._whole
        code = self._code[slice(*extent(node))] if node else self._code
        effects = effects_of(code, self._context.budget, has_variables=not self._is_plain)
        if not self.is_valid:
            effects.writes |= effects.reads
        self.scripts.append(Script(effects, at))
        return unknown(at)

    def _operator(self, node: Syntax) -> str:
        operator = field(node, "operator")
        word = _OPERATOR.match(self._written, extent(operator)[0])
        return word[0] if word and word[0][0].isalpha() else operator.type

    def _source(self, node: Syntax) -> str:
        return self._written[slice(*extent(node))]

    def _span(self, node: Syntax) -> Span:
        start, end = extent(node)
        return self._text.span(self._start + start, self._start + end)


def string_constant(text: Text, start: int, end: int, inner: Callable[[int, int], Body]) -> Constant:
    value = string_value(text.value[start:end])
    return Constant(value, text.span(start, end), inner(start, end) if has_markup(value) or "$" in value else None)


def _binary(sign: str, left: Expression, right: Expression, at: Span) -> Expression:
    if sign == "in":
        return Operation("has", (right, left), at)
    if sign == "??" and not any(isinstance(each, Assignment) for each in walk([left])):
        return Operation("if", (Operation("~=", (left, Constant(None, at)), at), right, left), at)
    return Operation("Math.pow" if sign == "**" else _OPERATORS.get(sign, "unknown"), (left, right), at)


def _not(operand: Operation) -> Operation:
    return Operation("not", (operand,), operand.at)
