"""Splits a Harlowe passage into tokens, and nests them. As in the engine, an opener that is never closed is text."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from storylint.formats.twine.container.text import Text
from storylint.formats.twine.harlowe.macros import canonical
from storylint.formats.twine.limits import MarkupBudget, too_nested
from storylint.formats.twine.tree import MAX_NESTING

_LETTER = r"[0-9A-Za-z_\u00c0-\u00ff\u0150\u0151\u0170\u0171\U00010000-\U0010ffff]"
_WORD = rf"(?:{_LETTER}|-){{1,200}}+"
NAME = rf"(?=[0-9_]{{0,200}}+{_LETTER}){_LETTER}++"
_SHARED = rf"""
    (?P<comment><!--)
  | (?P<macro>\((?P<macro_name>[$_]?{_WORD}):(?!/))
  | (?P<link>\[\[(?!\[))
  | (?P<variable>[$_]{NAME})"""
_MARKUP = re.compile(
    rf"""{_SHARED}
  | (?P<script><(?i:(?P<element>script|style|textarea))\b[^<>]{{0,2000}}+>)
  | (?P<tag></?[a-zA-Z][\w-]*+(?:"[^"]*+"|'[^']*+'|[^'"<>])*+>)
  | (?P<old_macro><<[a-z]{{2,20}}\b[^<>\n]{{0,200}}+>>)
  | (?P<url>(?:https?|ftp|data)://[^\s<]+[^<.,:;"')\]\s])
  | (?P<hook>(?:\|(?P<front_name>{_WORD})(?P<front_mark>[>)]))?\[(?P<endless>=+)?)
  | (?P<close>\](?:(?P<back_mark>[<(])(?P<back_name>{_WORD})\|)?)
  | (?P<verbatim>`++)""",
    re.VERBOSE,
)
_CODE = re.compile(
    rf"""{_SHARED}
  | (?P<space>\s++) | (?P<hook>\[) | (?P<group>\() | (?P<end>\))
  | (?P<possessive>'s\s) | (?P<quote>["'])
  | (?P<hook_name>\?{_WORD})
  | (?P<time>(?:\d++\.?\d*+|\.\d++)m?s\b)
  | (?P<number>(?:\d++(?:\.\d++)?|\.\d++)(?:[eE][+-]?\d++)?\b)
  | (?P<colour>\#[\da-fA-F]{{3,6}}\b)
  | (?P<word>{_LETTER}++|-type\b)
  | (?P<symbol>\.\.\.|!==?|&&|\|\||\+\+|[-+*/%<>]=|.)""",
    re.VERBOSE,
)
_STRINGS = {quote: re.compile(rf"(?:[^{quote}\\]|\\[\s\S])*+{quote}") for quote in "\"'"}
_LINK_TEXT = r"(?:[^|\]]|\](?!\])){1,2000}+"
_LINK = re.compile(rf"(?=[^\]]{{0,2000}}?(?:->|\||<-))[^\]]{{1,4000}}+\]\]|{_LINK_TEXT}(?:\|{_LINK_TEXT})?\]\]")
_VALUES = ("variable", "hook_name", "word", "macro", "group", "string", "number")


@dataclass(slots=True, eq=False)
class Token:
    kind: str
    start: int
    end: int
    name: str = ""
    """Of a macro, a hook or an HTML element."""
    inner: int = 0
    """Where its contents start."""
    children: list[Token] = field(default_factory=list)
    is_hidden: bool = False
    is_endless: bool = False

    @property
    def built_in(self) -> str:
        """The canonical name of a macro that is no custom one. Empty for any other token."""
        return canonical(self.name) if self.kind == "macro" and self.name[0] not in "$_" else ""


def lex(text: Text, budget: MarkupBudget) -> list[Token]:
    """An opener that is never closed comes back as `open-hook` or `open-macro`. Raises UnreadableError."""
    return _Lexer(text, budget).run()


class _Lexer:
    def __init__(self, text: Text, budget: MarkupBudget) -> None:
        self._text, self._value, self._budget = text, text.value, budget
        self._unclosed: set[int] = set()
        """Where the macros start that an earlier pass found to be never closed."""
        self._absent: set[str] = set()
        """Closers that do not occur in the rest of the text."""
        self._open = [Token("root", 0, 0)]

    def run(self) -> list[Token]:
        position = 0
        while True:
            while position < len(self._value):
                self._budget.spend(self._text, position)
                position = self._code(position) if self._open[-1].kind in ("macro", "group") else self._markup(position)
            macro = next((index for index, token in enumerate(self._open) if token.kind == "macro"), None)
            if macro is None:
                break
            # What follows it was read as code. Reading it again as markup keeps its links in view.
            position = self._open[macro].start
            self._unclosed.add(position)
            self._absent.clear()
            self._budget.spend(self._text, position, (len(self._value) - position) // 100)
            del self._open[macro:]
        while len(self._open) > 1:
            self._give_up(len(self._value))
        return _fold_endless(self._open[0].children, len(self._value), self._text)

    def _markup(self, position: int) -> int:
        found = _MARKUP.search(self._value, position)
        if not found or found.start() > position:
            return self._add(Token("text", position, found.start() if found else len(self._value)))
        kind, end = found.lastgroup or "", found.end()
        match kind:
            case "script":
                closer = self._find(f"</{found['element']}>", end)
                if closer < 0:
                    return self._add(Token("tag", position, end))
                return self._add(Token("script", position, closer + len(found["element"]) + 3, found["element"], end))
            case "verbatim":
                closer = self._find(found[0], end)
                return self._add(Token("text", position, end if closer < 0 else closer + len(found[0])))
            case "hook":
                token = Token("hook", position, end, found["front_name"] or "", end, [], found["front_mark"] == ")")
                token.is_endless = bool(found["endless"])
                return self._add(token) if token.is_endless else self._push(token)
            case "close" if self._open[-1].kind == "hook":
                hook = self._open[-1]
                if found["back_name"]:
                    hook.name, hook.is_hidden = found["back_name"], found["back_mark"] == "("
                hook.children = _fold_endless(hook.children, position, self._text)
                return self._pop(end)
            case "close" | "url":
                return self._add(Token("text", position, end))
        return self._shared(found)

    def _code(self, position: int) -> int:
        found = _CODE.match(self._value, position)
        assert found
        kind, end = found.lastgroup or "", found.end()
        siblings = self._open[-1].children
        match kind:
            case "space":
                return end
            case "hook" | "group":
                return self._push(Token(kind, position, end, inner=end))
            case "end":
                return self._pop(end)
            case "possessive" if siblings and siblings[-1].kind in _VALUES:
                return self._add(Token(kind, position, position + 2))
            case "quote" | "possessive":
                string = _STRINGS[found[0][0]].match(self._value, position + 1)
                return self._add(Token("string", position, string.end())) if string else len(self._value)
        return self._shared(found)

    def _shared(self, found: re.Match[str]) -> int:
        kind, (start, end) = found.lastgroup or "", found.span()
        if kind == "comment":
            closer = self._find("-->", end)
            return self._add(Token("text", start, end)) if closer < 0 else closer + 3
        if kind == "macro":
            token = Token("open-macro" if start in self._unclosed else kind, start, end, found["macro_name"], end)
            return self._push(token) if token.kind == kind else self._add(token)
        if kind == "link":
            self._budget.spend(self._text, start, 2)
            link = _LINK.match(self._value, end)
            if not link:
                return self._push(Token("hook", start, start + 1, inner=start + 1))
            end = link.end()
        return self._add(Token(kind, start, end))

    def _find(self, closer: str, start: int) -> int:
        index = -1 if closer in self._absent else self._value.find(closer, start)
        if index < 0:
            self._absent.add(closer)
        return index

    def _add(self, token: Token) -> int:
        self._open[-1].children.append(token)
        return token.end

    def _push(self, token: Token) -> int:
        if len(self._open) > MAX_NESTING:
            raise too_nested(self._text.span(token.start, token.end))
        self._open.append(token)
        return token.end

    def _pop(self, end: int) -> int:
        token = self._open.pop()
        token.end = end
        return self._add(token)

    def _give_up(self, end: int) -> None:
        token = self._open.pop()
        self._open[-1].children += [Token("open-hook", token.start, min(token.end, end)), *token.children]


def _fold_endless(tokens: list[Token], end: int, text: Text) -> list[Token]:
    """`[=` opens a hook that holds all that follows it."""
    starts = [index for index, token in enumerate(tokens) if token.is_endless]
    if len(starts) > MAX_NESTING:
        raise too_nested(text.span(tokens[starts[MAX_NESTING]].start, tokens[starts[MAX_NESTING]].end))
    for index in reversed(starts):
        tokens[index].children, tokens[index].end = tokens[index + 1 :], end
        del tokens[index + 1 :]
    return tokens
