"""Harlowe's expressions. As in the engine, a run of tokens is split at its weakest operator."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from storylint.formats.twine.container.text import Text
from storylint.formats.twine.harlowe import macros
from storylint.formats.twine.harlowe.lexer import Token
from storylint.formats.twine.tree import (
    MAX_NESTING,
    Assignment,
    Constant,
    Expression,
    Operation,
    Variable,
    assign,
    unknown,
)
from storylint.source.text import Span

# Weakest first. The longest phrase that fits is the operator.
_LEVELS = (
    ("to", "=", "into"),
    ("where", "when", "via", "making", "each"),
    ("-type",),
    ("+=", "-=", "*=", "/=", "%="),
    ("and", "or"),
    ("is", "is not"),
    ("contains", "does not contain", "is in", "is not in"),
    ("is a", "is an", "is not a", "is not an", "matches", "does not match"),
    tuple(prefix + sign for prefix in ("", "is ", "is not ") for sign in ("<", "<=", ">", ">=")),
    ("+", "-"),
    ("*", "/", "%"),
    ("...", "bind", "2bind"),
    ("not",),
    ("of",),
    ("'s", "its"),
)
_LEVEL = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators}
_COMPARISONS = range(_LEVEL["is"], _LEVEL["<"] + 1)
_UNARY = {
    "not": "not",
    "-": "negative",
    "+": "positive",
    "...": "spread",
    "when": "when",
    "bind": "bind",
    "2bind": "bind",
}
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "contains": "is in", "is in": "contains"}
_MIRRORED |= {"does not contain": "is not in", "is not in": "does not contain"}
_POSITION = re.compile(r"(?i)(\d{1,9})(?:st|nd|rd|th)(last)?|(last)")
_NOT_DATA = re.compile(r"(?i)any|some|all|start|end|(?:\d+\w\w|last)\w*to\w+")


class Item(NamedTuple):
    """An operator, or else a token that is a value."""

    operator: str
    token: Token
    end: int


Items = Sequence[Item]


class Expressions:
    def __init__(self, text: Text, version: tuple[int, ...], leaf: Callable[[Token], Expression]) -> None:
        """`leaf` reads the tokens that may hold markup: strings, hooks and macros that are not modelled here."""
        self.text, self._version, self._leaf = text, version, leaf
        self._it: Expression | None = None
        self._depth = 0

    def arguments(self, macro: Token) -> list[Items]:
        runs: list[list[Token]] = [[]]
        for token in macro.children:
            if token.kind == "symbol" and self.written(token) == ",":
                runs.append([])
            else:
                runs[-1].append(token)
        return [self._items(run) for run in runs if run]

    def values(self, macro: Token) -> tuple[Expression, ...]:
        return tuple(map(self.value, self.arguments(macro)))

    def written(self, token: Token) -> str:
        return self.text.value[token.start : token.end]

    def span(self, items: Items) -> Span:
        return self.text.span(items[0].token.start, items[-1].end)

    def place(self, token: Token) -> Span:
        return self.text.span(token.start, token.end)

    def value(self, items: Items) -> Expression:
        at = self.span(items)
        if self._depth > MAX_NESTING:
            return self._unmodelled(items)
        self._depth += 1
        try:
            index = _weakest(items)
            if index is None:
                return self.atom(items[0].token) if len(items) == 1 else self._unmodelled(items)
            return self._operation(items[:index], items[index], items[index + 1 :], at) or self._unmodelled(items)
        finally:
            self._depth -= 1

    def assignment(self, items: Items) -> Assignment | None:
        index = _weakest(items)
        operator = "" if index is None else items[index].operator
        if not index or index == len(items) - 1 or _LEVEL[operator] not in (_LEVEL["to"], _LEVEL["+="]):
            return None
        written, source = items[:index], items[index + 1 :]
        if operator == "into":
            written, source = source, written
        typed = [place for place, item in enumerate(written[:-1]) if item.operator == "-type"]
        target = self.value(written[typed[-1] + 1 :] if typed else written)
        self._it = None if operator == "into" else target
        value, at = self.value(source), self.span(items)
        if _LEVEL[operator] == _LEVEL["+="]:
            # It was never documented, and fails in the later versions.
            value = Operation(operator[0], (target, value), at) if self._version < (3, 2) else unknown(at, value)
        return assign(target, value, at)

    def _items(self, tokens: Sequence[Token]) -> Items:
        words = [self.written(each).lower() if each.kind in ("word", "symbol", "possessive") else "" for each in tokens]
        items: list[Item] = []
        index = 0
        while index < len(tokens):
            is_name = bool(items) and items[-1].operator in ("'s", "its") and tokens[index].kind == "word"
            phrases = () if is_name or not words[index] else (words[index : index + size] for size in (3, 2, 1))
            phrase = next((phrase for phrase in phrases if " ".join(phrase) in _LEVEL), [])
            items.append(Item(" ".join(phrase), tokens[index], tokens[index + max(len(phrase), 1) - 1].end))
            index += max(len(phrase), 1)
        return items

    def _operation(self, left: Items, item: Item, right: Items, at: Span) -> Expression | None:
        operator, level = item.operator, _LEVEL[item.operator]
        if not right:
            return None
        if level in _COMPARISONS:
            subject = self.value(left) if left else self._it
            other = self.value(right)
            self._it = subject
            return subject and _compare(_comparison(operator), subject, other, at)
        if operator == "its" and not left and self._it:
            return self._member(self._it, right, at)
        if not left:
            return Operation(_UNARY[operator], (self.value(right),), at) if operator in _UNARY else None
        match operator:
            case "and" | "or":
                return self._junction(left, operator, right, at)
            case "'s":
                return self._member(self.value(left), right, at)
            case "of":
                return self._member(self.value(right), left, at)
            case "+" | "-" | "*" | "/" | "%":
                return Operation(operator, (self.value(left), self.value(right)), at)
            case "to" | "=":
                return Operation("error", (self._unmodelled(left), self._unmodelled(right)), at)
        return None

    def _junction(self, left: Items, operator: str, right: Items, at: Span) -> Expression:
        """`$x is 1 or 2` compares `$x` with each, unless the bare value is a boolean."""
        first, second = _comparison_in(left, operator), _comparison_in(right, operator)
        if (first is None) == (second is None):
            return Operation(operator, (self.value(left), self.value(right)), at)
        compared = self.value(left if first else right)
        comparison = first or second or ""
        if comparison == "is not":
            return Operation("error", (compared, self.value(right if first else left)), at)
        subject = self._it
        if second:
            comparison = _MIRRORED.get(comparison, comparison)
            subject = compared.operands[-1] if isinstance(compared, Operation) and compared.operands else None
        for items in _operands(right if first else left, operator):
            bare = self.value(items)
            elided = _compare(comparison, subject, bare, at) if subject else unknown(at)
            chosen = Operation("if", (Operation("is-boolean", (bare,), bare.at), bare, elided), bare.at)
            compared = Operation(operator, (compared, elided if _is_data(bare) else chosen), at)
        return compared

    def _member(self, owner: Expression, key: Items, at: Span) -> Expression:
        if len(key) > 1 or key[0].token.kind != "word":
            return _item(owner, self.value(key), at)
        name, place = self.written(key[0].token), self.span(key)
        if position := _POSITION.fullmatch(name):
            number = float(position[1] or 1)
            return _item(owner, Constant(-number if position[2] or position[3] else number, place), at)
        if name == "random":
            return Operation("either", (Operation("spread", (owner,), at),), at)
        if _NOT_DATA.fullmatch(name):
            return Operation(name.lower(), (owner,), at) if name in ("any", "some", "all") else unknown(at, owner)
        return _item(owner, Constant(name, place), at)

    def atom(self, token: Token) -> Expression:
        at, written = self.place(token), self.written(token)
        match token.kind, written.lower():
            case "variable", _:
                return Variable(written, at)
            case "number", _:
                return Constant(float(written), at)
            case "time", _:
                return Constant(float(written.rstrip("ms")) * (1 if written.endswith("ms") else 1000), at)
            case "hook_name", _:
                return Operation("hook", (Constant("?" + macros.canonical(written[1:]), at),), at)
            case "group", _ if len(inner := self.arguments(token)) == 1:
                return self.value(inner[0])
            case "word", "true" | "false" as word:
                return Constant(word == "true", at)
            case "word", "it" if self._it:
                return self._it
            case "word", "visit" | "visits":
                return Operation("visits", (Operation("passage", (), at),), at)
            case "word", "turn" | "turns":
                return Operation("turns", (), at)
            case "word", "time":
                return Operation("time", (), at)
            case "macro", _:
                return self._macro(token, at)
            case "string" | "hook" | "link", _:
                return self._leaf(token)
        return unknown(at, *(self.values(token) if token.kind == "group" else ()))

    def _macro(self, token: Token, at: Span) -> Expression:
        name = macros.canonical(token.name)
        if name in macros.STYLES:
            return Operation("style", self.values(token), at)
        if token.name[0] in "$_" or name not in (*macros.OPERATORS, "cond", "visited", "history", "passage"):
            return self._leaf(token)
        values = self.values(token)
        match name, values:
            case "cond", (*pairs, last) if len(pairs) % 2 == 0 and len(pairs) < MAX_NESTING:
                for index in range(len(pairs) - 2, -1, -2):
                    last = Operation("if", (pairs[index], pairs[index + 1], last), at)
                return last
            case "visited", (Constant() as passage,):
                return Operation(">", (Operation("visits", (passage,), at), Constant(0.0, at)), at)
            case "history", ():
                return Operation("history", (), at)
            case "passage", () | (Constant(),):
                return Operation("passage-data", values or (Operation("passage", (), at),), at)
            case "count", (Operation("history"), passage):
                return _past_visits(passage, at)
        return Operation(macros.OPERATORS.get(name, "unknown"), values, at)

    def _unmodelled(self, items: Items) -> Expression:
        values = [self.atom(item.token) for item in items if not item.operator and item.token.kind != "word"]
        return unknown(self.span(items), *values)


def _weakest(items: Items) -> int | None:
    """The operator to split at: the last of the weakest level, or the first where that level binds to the right."""
    best, weakest = None, len(_LEVELS)
    for index, item in enumerate(items):
        if not item.operator:
            continue
        is_sign = item.operator in "+-" and (index == 0 or items[index - 1].operator)
        level = _LEVEL["not" if is_sign else item.operator]
        if level < weakest or (level == weakest and not _LEVEL["..."] <= level <= _LEVEL["of"]):
            best, weakest = index, level
    return best


def _comparison(operator: str) -> str:
    sign = operator.split()[-1]
    return (_NEGATED[sign] if "not" in operator else sign) if sign in _NEGATED else operator


def _comparison_in(items: Items, junction: str) -> str | None:
    for operand in _operands(items, junction):
        if (index := _weakest(operand)) is not None and _LEVEL[operand[index].operator] in _COMPARISONS:
            return _comparison(operand[index].operator)
    return None


def _operands(items: Items, junction: str) -> list[Items]:
    found: list[Items] = []
    while len(found) < MAX_NESTING and (index := _weakest(items)) and items[index].operator == junction:
        items, found = items[:index], [items[index + 1 :], *found]
    return [operand for operand in (items, *found) if operand]


def _is_data(value: Expression) -> bool:
    return isinstance(value, Constant) and not isinstance(value.value, bool)


def _compare(operator: str, left: Expression, right: Expression, at: Span) -> Expression:
    match operator, left, right:
        case "is in" | "is not in", _, _:
            return _compare(_MIRRORED[operator], right, left, at)
        case "does not contain", _, _:
            return Operation("not", (_compare("contains", left, right, at),), at)
        case "contains", Operation("history"), Constant() | Variable():
            return Operation(">", (_past_visits(right, at), Constant(0.0, at)), at)
        case "contains", _, Operation("any" | "some" | "all" as amount, (Operation("list", members),)) if (
            0 < len(members) < MAX_NESTING
        ):
            result = _compare(operator, left, members[0], at)
            for member in members[1:]:
                result = Operation(
                    "and" if amount == "all" else "or", (result, _compare(operator, left, member, at)), at
                )
            return result
    return Operation({"is": "==", "is not": "!="}.get(operator, operator), (left, right), at)


def _past_visits(passage: Expression, at: Span) -> Expression:
    """`(history:)` leaves out the present visit."""
    is_here = Operation("==", (Operation("passage", (), at), passage), at)
    visits = Operation("visits", (passage,), at)
    return Operation("if", (is_here, Operation("-", (visits, Constant(1.0, at)), at), visits), at)


def _item(owner: Expression, key: Expression, at: Span) -> Expression:
    match owner, key:
        case Operation("history"), Constant(-1.0):
            return Operation("previous", (), at)
        case Operation("history"), Constant("length"):
            return Operation("-", (Operation("turns", (), at), Constant(1.0, at)), at)
        case Operation("passage-data", (name,)), Constant("name"):
            return name
        case Operation("passage-data", names), Constant("tags"):
            return Operation("tags", names, at)
    return Operation("item", (owner, key), at)
