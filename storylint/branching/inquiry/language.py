"""Parses the language of conditions, which is the same for every format."""

from __future__ import annotations

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from storylint.source.spelling import suggestion

FUNCTIONS = ("at", "visited", "chose", "has")
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_KEYWORDS = ("and", "or", "not")
_LONGEST = 2_000
_MOST_OPERATORS = 60
"""Keeps the tree shallow enough for the passes, which recurse over it."""
_QUOTED = r""""[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’"""
_TOKEN = re.compile(
    rf"(?P<number>[0-9]{{1,18}}(?:\.[0-9]{{1,9}})?(?![\w.]))|(?P<name>\$?\w+(?:\.\w+)*)|(?P<quoted>{_QUOTED})"
    r"|(?P<sign>[<>=!]=(?!=)|[-+()]|[<>](?![<>=]))"
)
_ARGUMENT = re.compile(rf"\s*(?:({_QUOTED})|([^()/\s](?:[^()/]*[^()/\s])?))\s*")
_OTHER_SIGNS = re.compile(r"[=!<>&|]+|.")
_SPELLINGS = {
    **dict.fromkeys(("=", "===", "is", "eq"), "=="),
    **dict.fromkeys(("!==", "<>", "isnot", "neq"), "!="),
    "&&": "and",
    "&": "and",
    "||": "or",
    "|": "or",
    "!": "not",
    "=>": ">=",
    "=<": "<=",
    "gt": ">",
    "gte": ">=",
    "lt": "<",
    "lte": "<=",
}


class Piece(NamedTuple):
    """A node of the syntax tree, or a token."""

    kind: str
    """`number`, `name`, `quoted`, `true`, `false`, or the operator or function that joins the parts."""
    start: int
    end: int
    text: str = ""
    """Of a number or a name; quoted text without its quotes."""
    parts: tuple[Piece, ...] = ()

    @property
    def number(self) -> Fraction:
        return Fraction(self.text)


class ConditionError(Exception):
    def __init__(self, message: str, at: Piece, help: str | None = None) -> None:
        super().__init__(message)
        self.message, self.start, self.end, self.help = message, at.start, at.end, help


def parse(text: str) -> Piece:
    """Raises ConditionError."""
    if len(text) > _LONGEST:
        raise ConditionError(f"a condition may have {_LONGEST:,} characters at most", Piece("", _LONGEST, len(text)))
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._operators = 0
        self._next = self._token_at(0)

    def whole(self) -> Piece:
        condition = self._either()
        if self._next.kind != "end":
            raise self._unexpected("`and`, `or` or a comparison")
        return condition

    def _either(self) -> Piece:
        return self._chain(("or",), lambda: self._chain(("and",), self._negation))

    def _negation(self) -> Piece:
        if self._next.kind == "not":
            return self._prefixed("not", self._negation)
        left = self._sum()
        if self._next.kind not in _COMPARISONS:
            return left
        sign, right = self._operator(), self._sum()
        if self._next.kind in _COMPARISONS:
            raise ConditionError("comparisons cannot be chained", self._next, "join two of them with `and`")
        return Piece(sign.kind, left.start, right.end, parts=(left, right))

    def _sum(self) -> Piece:
        return self._chain(("+", "-"), self._atom)

    def _chain(self, signs: tuple[str, ...], operand: Callable[[], Piece]) -> Piece:
        left = operand()
        while self._next.kind in signs:
            sign, right = self._operator(), operand()
            left = Piece(sign.kind, left.start, right.end, parts=(left, right))
        return left

    def _prefixed(self, kind: str, operand: Callable[[], Piece]) -> Piece:
        sign, inner = self._operator(), operand()
        return Piece(kind, sign.start, inner.end, parts=(inner,))

    def _atom(self) -> Piece:
        token = self._next
        if token.kind == "-":
            return self._prefixed("negative", self._atom)
        if token.kind == "(":
            self._operator()
            inner = self._either()
            if self._next.kind != ")":
                raise self._unexpected("`)`")
            return inner._replace(start=token.start, end=self._take().end)
        if token.kind == "name" and self._text[token.end :].lstrip().startswith("("):
            return self._call(token)
        if token.kind not in ("number", "name", "quoted", "true", "false"):
            raise self._unexpected("a name or a number")
        return self._take()

    def _call(self, function: Piece) -> Piece:
        """The argument is not made of tokens, so that a passage's name needs no quotes."""
        if (name := function.text.lower()) not in FUNCTIONS:
            help = suggestion(name, FUNCTIONS) or "there are `at`, `visited`, `chose` and `has`"
            raise ConditionError(f"there is no function `{function.text}`", function, help)
        position, parts = self._text.index("(", function.end), []
        while self._text[position : position + 1] in ("(", "/") and (
            found := _ARGUMENT.match(self._text, position + 1)
        ):
            parts.append(Piece("name", *found.span(1 if found[1] else 2), found[1][1:-1] if found[1] else found[2]))
            if self._text[(position := found.end()) : position + 1] == ")":
                self._next = self._token_at(position + 1)
                return Piece(name, function.start, position + 1, parts=tuple(parts))
        help = "put a name in quotes if it has brackets or slashes"
        raise ConditionError(f"`{name}(` needs a name, and then `)`", function, help)

    def _operator(self) -> Piece:
        self._operators += 1
        if self._operators > _MOST_OPERATORS:
            raise ConditionError(f"a condition may have {_MOST_OPERATORS} operators at most", self._next)
        return self._take()

    def _take(self) -> Piece:
        token, self._next = self._next, self._token_at(self._next.end)
        return token

    def _token_at(self, position: int) -> Piece:
        start = len(self._text) - len(self._text[position:].lstrip())
        if start == len(self._text):
            return Piece("end", start, start)
        if not (found := _TOKEN.match(self._text, start)):
            found = _OTHER_SIGNS.match(self._text, start)
            assert found
            at = Piece("", *found.span())
            if found[0] in "\"'“‘":
                raise ConditionError("this quote is never closed", at)
            raise ConditionError(f"`{found[0]}` means nothing in a condition", at, _respelt(found[0]))
        word = found[0]
        if found["sign"] or word.lower() in (*_KEYWORDS, "true", "false"):
            return Piece(word.lower(), *found.span(), word)
        return Piece(found.lastgroup or "", *found.span(), word[1:-1] if found["quoted"] else word)

    def _unexpected(self, wanted: str) -> ConditionError:
        token = self._next
        if token.kind == "end":
            return ConditionError(f"the condition ends where {wanted} should follow", token)
        help = _respelt(token.text) or ("put a name in quotes if it has spaces" if token.kind == "name" else None)
        return ConditionError(f"expected {wanted}, not `{token.text}`", token, help)


def _respelt(word: str) -> str | None:
    return f"write `{_SPELLINGS[word]}`" if word in _SPELLINGS else None
