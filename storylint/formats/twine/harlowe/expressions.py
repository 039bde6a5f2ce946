"""Harlowe's expressions. As in the engine, a run of tokens is split at its weakest operator."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from storylint.formats.twine.building import assign
from storylint.formats.twine.container.text import Text
from storylint.formats.twine.harlowe import datatypes, macros
from storylint.formats.twine.harlowe.lexer import Token
from storylint.formats.twine.harlowe.operations import MIRRORED, compare, item_of, macro_value, named_part
from storylint.formats.twine.tree import (
    MAX_NESTING,
    Assignment,
    Constant,
    Expression,
    Node,
    Operation,
    Variable,
    unknown,
)
from storylint.source.problem import Problem
from storylint.source.text import Span

# Weakest first. The longest phrase that fits is the operator.
_LEVELS = (
    ("to", "=", "into"),
    ("where", "when", "via", "making", "each"),
    ("-type",),
    ("+=", "-=", "*=", "/=", "%="),
    ("and", "or"),
    ("is", "is not", "!=", "!=="),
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
    "bind": "bind",
    "2bind": "bind",
}
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_JAVASCRIPT = {"!=": "is not", "!==": "is not", "&&": "and", "||": "or", "++": "to it + 1"}
_JAVASCRIPT |= {sign + "=": f"to it {sign}" for sign in "+-*/"}
_STRICT_SINCE = (3, 3)
"""Earlier versions hand on to JavaScript what they do not understand, and many stories count on that."""
_CLAUSES = _LEVELS[1]


class Item(NamedTuple):
    """An operator, or else a token that is a value."""

    operator: str
    token: Token
    end: int


Items = Sequence[Item]


class Expressions:
    def __init__(
        self, text: Text, version: tuple[int, ...], leaf: Callable[[Token], Expression], problems: list[Problem]
    ) -> None:
        """`leaf` reads the tokens that may hold markup: strings, hooks and macros that are not modelled here."""
        self.text, self._version, self._leaf, self._problems = text, version, leaf, problems
        self._it: Expression | None = None
        self._depth = 0
        self._position: Variable | None = None
        self.is_deferred = False
        """What is being read runs later or many times, as the body of a lambda does."""
        self.hoisted: list[Node] = []
        """What must run before the values that were read so far, until the parser takes it."""
        self.target: Expression | None = None
        """What is being assigned to."""
        self.scope = ""
        """Sets the temporary variables of a custom macro apart from all others."""

    def variable(self, token: Token) -> Variable:
        name = self.written(token)
        return Variable(name + self.scope if name[0] == "_" else name, self.place(token))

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
        if refused := self._refused(items):
            return refused
        self._depth += 1
        try:
            index = _weakest(items)
            if index is None:
                return self.atom(items[0].token) if len(items) == 1 else self._javascript(items, at)
            if items[index].operator in _CLAUSES:
                return self._lambda(items, at)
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
        self.target = target
        value, at = self.value(source), self.span(items)
        self.target = None
        if _LEVEL[operator] == _LEVEL["+="]:
            changed = Operation(operator[0], (target, value), at) if self._version < (3, 2) else unknown(at, value)
            value = self._refused(items) or changed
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
            return subject and compare(_comparison(operator), subject, other, at)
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

    def _lambda(self, items: Items, at: Span) -> Expression:
        clause: list[Item] = []
        clauses = {"": clause}
        for item in items:
            if item.operator in _CLAUSES:
                clauses[item.operator] = clause = []
            else:
                clause.append(item)

        def parameter(named: Items | None, role: str) -> Variable:
            is_named = named and named[-1].token.kind == "variable"
            return self.variable(named[-1].token) if named and is_named else Variable(f"_#{role}{at.start}", at)

        member = parameter(clauses[""] or clauses.get("each"), "it")
        index, total = parameter(None, "index"), parameter(clauses.get("making"), "total")
        outer = self._it, self._position, self.is_deferred
        read: dict[str, Expression] = {}
        for word in ("when", "where", "via"):
            self._it, self._position, self.is_deferred = None if word == "when" else member, index, True
            read.update({word: self.value(clauses[word])} if clauses.get(word) else {})
        self._it, self._position, self.is_deferred = outer
        if "when" in read:
            return Operation("when", (read["when"],), at)
        body = read.get("via") or read.get("where") or Constant(True, at)
        if len(read) == 2:
            body = Operation("if", (read["where"], body, total if "making" in clauses else member), at)
        return Operation("lambda", (body, member, index, total), at)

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
            comparison = MIRRORED.get(comparison, comparison)
            subject = compared.operands[-1] if isinstance(compared, Operation) and compared.operands else None
        for items in _operands(right if first else left, operator):
            bare = self.value(items)
            elided = compare(comparison, subject, bare, at) if subject else unknown(at)
            chosen = Operation("if", (Operation("is-boolean", (bare,), bare.at), bare, elided), bare.at)
            compared = Operation(operator, (compared, elided if _is_data(bare) else chosen), at)
        return compared

    def _member(self, owner: Expression, key: Items, at: Span) -> Expression:
        if len(key) > 1 or key[0].token.kind != "word":
            return item_of(owner, self.value(key), at)
        return named_part(owner, self.written(key[0].token), self.span(key), at)

    def atom(self, token: Token) -> Expression:
        at, written = self.place(token), self.written(token)
        match token.kind, written.lower():
            case "variable", _:
                return self.variable(token)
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
            case "word", "pos" if self._position:
                return Operation("+", (self._position, Constant(1.0, at)), at)
            case "word", word if word in datatypes.NAMES:
                return Operation("named-datatype", (Constant(datatypes.NAMES[word], at),), at)
            case kind, word if kind == "colour" or (kind == "word" and word in macros.COLOUR_NAMES):
                return Operation("style", (), at)
            case "macro", _ if token.built_in in macros.VALUES:
                return macro_value(token.built_in, self.values(token), at)
            case "string" | "hook" | "link" | "macro", _:
                return self._leaf(token)
        return unknown(at, *(self.values(token) if token.kind == "group" else ()))

    def _refused(self, items: Items) -> Expression | None:
        """An operator of JavaScript is an error."""
        symbols = (item.token for item in items if item.token.kind == "symbol")
        found = next((each for each in symbols if self.written(each) in _JAVASCRIPT), None)
        if not found or self._version < _STRICT_SINCE:
            return None
        sign = self.written(found)
        message, help = f"Harlowe 3.3 has no `{sign}`, so the player is shown an error", f"write `{_JAVASCRIPT[sign]}`"
        self._problems.append(Problem("syntax-error", message, self.place(found), help))
        return Operation("error", (self._unmodelled(items),), self.span(items))

    def _javascript(self, items: Items, at: Span) -> Expression:
        words = [self.written(each.token) for each in items[1:3]]
        given = [self.values(each.token) for each in items[3:] if each.token.kind == "group"]
        match words, given:
            case _ if self._version >= _STRICT_SINCE or len(given) != len(items[3:]):
                pass
            case [index], [] if items[1].token.kind == "hook" and len(inside := items[1].token.children) == 1:
                key = Constant(float(index[1:-1]), at) if index[1:-1].isdecimal() else self.atom(inside[0])
                return Operation("element", (self.atom(items[0].token), key), at)
            case [".", "length"], []:
                return item_of(self.atom(items[0].token), Constant("length", at), at)
            case [".", "join"], [(separator,)]:
                return Operation("joined", (separator, Operation("spread", (self.atom(items[0].token),), at)), at)
        return self._unmodelled(items)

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
    if sign.startswith("!"):
        return "is not"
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
