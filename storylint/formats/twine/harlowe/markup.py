"""Turns a Harlowe passage into its tree."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from storylint.formats.twine.container.text import Text
from storylint.formats.twine.context import Context
from storylint.formats.twine.effects import Effects, anything, has_markup
from storylint.formats.twine.harlowe import custom_macros, macros
from storylint.formats.twine.harlowe.changers import attach
from storylint.formats.twine.harlowe.commands import command, returning
from storylint.formats.twine.harlowe.expressions import Expressions
from storylint.formats.twine.harlowe.lexer import NAME, Token, lex
from storylint.formats.twine.html_tags import attributes, behaviour, visible
from storylint.formats.twine.javascript.scripts import effects_of
from storylint.formats.twine.limits import too_nested
from storylint.formats.twine.links import near_links, split_link
from storylint.formats.twine.tree import (
    FOREIGN_HELP,
    MAX_NESTING,
    Body,
    Call,
    Capture,
    Constant,
    Evaluate,
    Expression,
    Hook,
    Link,
    Markup,
    Node,
    Operation,
    Prose,
    Script,
    Silent,
    Variable,
    is_custom_macro,
    unknown,
)
from storylint.formats.twine.walking import effects_in, walk
from storylint.source.problem import Problem

_BLANK = re.compile(r"(?i)(?:\s|\\(?=\n)|(?<=\n)\\|<br\s*/?>)*+")
_STYLING = re.compile(r"''|//|\*\*?|~~|\^\^|</?[a-zA-Z][^<>]*+>|[`{}]")
_COMPUTED = re.compile(rf"(?<![^\s])_{NAME}|\${NAME}|\([\w-]+:")
_ESCAPE = re.compile(r"\\[\s\S]")


def parse(text: Text, context: Context) -> Markup:
    """Raises UnreadableError."""
    markup = Markup()
    markup.body = _Parser(text, context, markup, 0).body(lex(text, context.budget))
    return markup


class _Parser:
    def __init__(self, text: Text, context: Context, markup: Markup, depth: int) -> None:
        self._text, self._context, self._markup, self._depth = text, context, markup, depth
        self._code = Expressions(text, context.version, self._leaf, markup.problems)
        self._is_mute = False
        """In a custom macro, nothing is shown or followed but its output."""

    def body(self, tokens: Sequence[Token]) -> Body:
        if self._depth > MAX_NESTING and tokens:
            raise too_nested(self._text.span(tokens[0].start, tokens[0].end))
        self._depth += 1
        nodes: list[Node] = []
        index = 0
        outer, self._code.hoisted = self._code.hoisted, []
        while index < len(tokens):
            first = len(nodes)
            changers, following = self._changers(tokens, index)
            if changers:
                index = self._attach(changers, tokens, following, nodes)
            else:
                nodes += self._nodes(tokens[index])
                index += 1
            nodes[first:first], self._code.hoisted = self._code.hoisted, []
        self._code.hoisted = outer
        self._depth -= 1
        return tuple(nodes)

    def _changers(self, tokens: Sequence[Token], index: int) -> tuple[list[Token], int]:
        """The changers, joined by `+`, that begin here, and the position of what follows them."""
        chain: list[Token] = []
        following = index
        while index < len(tokens) and tokens[index].kind in ("macro", "variable") and len(chain) < MAX_NESTING:
            if tokens[index].built_in in macros.COMMANDS | macros.INSTANTS:
                break
            chain.append(tokens[index])
            following = self._skip_blanks(tokens, index + 1)
            if following == len(tokens) or self._code.written(tokens[following]).strip() != "+":
                break
            index = self._skip_blanks(tokens, following + 1)
        is_on_hook = following < len(tokens) and tokens[following].kind == "hook"
        is_changer = chain and chain[0].built_in in macros.CHANGERS
        return (chain if is_changer or is_on_hook else []), following

    def _skip_blanks(self, tokens: Sequence[Token], index: int) -> int:
        while index < len(tokens) and _BLANK.fullmatch(self._text.value, tokens[index].start, tokens[index].end):
            index += 1
        return index

    def _attach(self, changers: list[Token], tokens: Sequence[Token], index: int, nodes: list[Node]) -> int:
        """Adds the changers with what they act on, and gives the position after that."""
        target = tokens[index] if index < len(tokens) else None
        if target is None or not (target.kind in ("hook", "link") or target.built_in in macros.COMMANDS):
            self._report_unattached(changers[-1], target)
            nodes += (Evaluate(value) for each in changers for value in self._code.values(each))
            return index
        if target.built_in in macros.DEPARTURES:
            if idle := next((each for each in changers if each.built_in in macros.CHANGERS - macros.STYLES), None):
                message = f"`({idle.name}:)` does not hold back a `({target.name}:)`, which always runs at once"
                self._warn(idle, message, f"put the `({target.name}:)` in square brackets")
            nodes += (Evaluate(value) for each in changers for value in self._code.values(each))
            return index
        if target.kind != "hook":
            made = attach(changers, tuple(self._nodes(target)), None, self._code, self._markup)
        elif self._is_mute and any(each.built_in in ("output", "out") for each in changers):
            made = self._output(changers, target)
        else:
            self._find_near_links(target)
            made = attach(changers, self.body(target.children), target, self._code, self._markup)
        if made and isinstance(made[-1], Hook) and made[-1].test != "if":
            earlier = [node for node in nodes[-MAX_NESTING:] if isinstance(node, Hook)]
            if earlier and len(nodes) < MAX_NESTING and not any(each.is_remembered for each in earlier):
                message = f"`({changers[0].name}:)` has no hook to answer to, so Harlowe shows an error, and this too"
                self._warn(changers[0], message, "put what follows the `(if:)` in a hook: `(if: ...)[[[Link]]]`")
        nodes += made
        return index + 1

    def _output(self, changers: list[Token], hook: Token) -> Body:
        self._is_mute = False
        shown = self.body(hook.children)
        self._is_mute = True
        names = {
            each.name for each in walk(shown) if isinstance(each, Variable) and each.name.endswith(self._code.scope)
        }
        nothing = returning(Constant("", self._code.place(hook)), self._code)
        return attach(changers, (Capture(tuple(sorted(names)), shown), *nothing), hook, self._code, self._markup)

    def _report_unattached(self, changer: Token, following: Token | None) -> None:
        name = changer.built_in
        if name in macros.STYLES and not (following and following.built_in in macros.CHANGERS):
            return
        self._markup.is_garbled = True
        if changer.kind != "macro" or (following and following.kind in ("variable", "open-hook", "open-macro")):
            if following and following.kind == "open-hook":
                self._report(following, f"the hook of `({changer.name}:)` is never closed", "add the missing `]`")
        elif following and following.built_in in macros.CHANGERS:
            message = f"`({changer.name}:)` is followed by `({following.name}:)`, not by a hook"
            self._warn(changer, message, "join the two with `+`, or put the second inside a hook")
        elif not (following and following.kind == "macro" and following.built_in not in macros.INSTANTS):
            message = f"`({changer.name}:)` has no hook to act on, so the player is shown an error"
            self._warn(changer, message, "put what it applies to in square brackets, right after it")

    def _nodes(self, token: Token) -> Iterator[Node]:
        at = self._text.span(token.start, token.end)
        match token.kind:
            case _ if self._is_mute and token.kind != "hook" and token.built_in not in macros.INSTANTS:
                pass
            case "text" if words := visible(self._code.written(token).strip("{}\\ \n\t")):
                yield Prose(words, at)
            case "variable":
                yield Evaluate(self._code.variable(token), is_printed=True)
            case "link":
                yield from self._link(token)
            case "hook":
                self._find_near_links(token)
                yield from attach([], self.body(token.children), token, self._code, self._markup)
            case "macro":
                yield from self._macro(token)
            case "tag":
                yield from self._tag(token)
            case "script" if token.name.lower() == "script":
                source = self._text.value[token.inner : token.end - len("</script>")]
                effects = effects_of(source, self._context.budget, has_variables=True)
                yield Script(effects, at)
            case "open-hook":
                found = near_links(self._text, token.start, token.start + 310, self._context.passages)
                self._markup.problems += (each for each in found if each.at.start == at.start)
            case "open-macro":
                self._markup.is_garbled = True
                if macros.canonical(token.name) in macros.KNOWN:
                    help = "look for a missing `)`, or a quotation mark without its partner"
                    self._report(token, f"`({token.name}:` is never closed", help)
            case "old_macro":
                message = "this is a SugarCube macro, which Harlowe shows as an error"
                self._warn(token, message, FOREIGN_HELP)
                self._markup.is_garbled = True

    def _macro(self, token: Token) -> Iterator[Node]:
        at = self._text.span(token.start, token.end)
        if token.built_in in macros.COMMANDS | macros.INSTANTS:
            yield from command(token, self._code, self._markup)
        elif token.name[0] in "$_" or token.built_in in macros.KNOWN:
            yield Evaluate(self._code.atom(token), is_printed=True)
        else:
            yield Call(token.name, (), None, at)

    def _tag(self, token: Token) -> Iterator[Node]:
        yield from behaviour(self._text, token.start, token.end, self._context.budget)
        found = attributes(self._text, token.start, token.end)
        if place := found.get("passage-name"):
            effects = Effects(goes_to={self._text.value[slice(*place)]})
            yield Script(effects, self._text.span(token.start, token.end), waits_for_click=True)

    def _link(self, token: Token) -> Iterator[Node]:
        label, (start, end) = split_link(self._text.value, token.start + 2, token.end - 2)
        name, at = self._text.value[start:end], self._text.span(start, end)
        target: Expression = Constant(name, at)
        if name not in self._context.passages:
            if _COMPUTED.search(name):
                target = self._computed(start, end)
            elif (plain := _STYLING.sub("", name)) in self._context.passages:
                target = Constant(plain, at)
        shown = self._text.value[slice(*label)]
        if _COMPUTED.search(shown):
            yield Silent(self._inner(*label))
        yield Link(visible(_STYLING.sub("", shown)), target, (), self._text.span(token.start, token.end))

    def _computed(self, start: int, end: int) -> Expression:
        """A link's target that is no passage's name is read as markup."""
        at = self._text.span(start, end)
        text = self._text.unescaped(start, end, _ESCAPE, lambda escape: escape)
        code = self._nested(text)._code
        code.hoisted = self._code.hoisted
        pieces = [
            Constant(code.written(token), at) if token.kind == "text" else code.atom(token)
            for token in lex(text, self._context.budget)
        ]
        return pieces[0] if len(pieces) == 1 else Operation("text", tuple(pieces), at)

    def _inner(self, start: int, end: int, is_string: bool = False) -> Body:
        """Markup inside a string or a label. It may be a mere piece, so its slips are not reported."""
        text = self._text.unescaped(start, end, _ESCAPE, _unescape if is_string else lambda escape: escape)
        return self._nested(text).body(lex(text, self._context.budget))

    def _nested(self, text: Text) -> _Parser:
        parser = _Parser(text, self._context, Markup(scripts=self._markup.scripts), self._depth + 1)
        parser._code.scope = self._code.scope
        return parser

    def _leaf(self, token: Token) -> Expression:
        at = self._text.span(token.start, token.end)
        if token.kind == "string":
            value = _ESCAPE.sub(lambda found: _unescape(found[0]), self._code.written(token)[1:-1])
            is_markup = has_markup(value) or "$" in value
            inside = self._inner(token.start + 1, token.end - 1, is_string=True) if is_markup else None
            return Constant(value, self._text.span(token.start + 1, token.end - 1), inside)
        if token.kind == "hook":
            return Constant(self._code.written(token), at, self.body(token.children))
        if token.kind == "link" or token.built_in in macros.COMMANDS | macros.INSTANTS:
            return self._stored(tuple(self._link(token) if token.kind == "link" else self._macro(token)), token)
        if is_custom_macro(token.name):
            return custom_macros.call(token, self._code, self._markup)
        if token.built_in == "macro" and isinstance(self._code.target, Variable) and token.children:
            return custom_macros.define(self._code.target, token, self._code, self._macro_body)
        if token.built_in in macros.CHANGERS - {"output", "out"} - macros.CONDITIONS:
            # Whichever hook it is attached to may run later, or many times.
            self._markup.scripts.append(Script(anything(), at))
        values = self._code.values(token)
        if token.built_in == "macro":
            self._markup.scripts.append(Script(effects_in(tuple(map(Evaluate, values))), at))
        return unknown(at, *values)

    def _macro_body(self, hook: Token) -> Body:
        was_mute, self._is_mute = self._is_mute, True
        body = self.body(hook.children)
        self._is_mute = was_mute
        return body

    def _stored(self, command: Body, token: Token) -> Expression:
        """It runs when it is printed, but with the values that its variables had when it was made."""
        at = self._code.place(token)
        if not any(isinstance(each, Variable) for each in walk(command)):
            return Constant(self._code.written(token), at, command)
        self._markup.scripts.append(Script(effects_in(command), at))
        return unknown(at)

    def _find_near_links(self, hook: Token) -> None:
        if hook.end - hook.start < 300 and all(child.kind == "text" for child in hook.children):
            self._markup.problems += near_links(self._text, hook.start, hook.end + 1, self._context.passages)

    def _report(self, token: Token, message: str, help: str) -> None:
        self._markup.problems.append(Problem("syntax-error", message, self._text.span(token.start, token.end), help))

    def _warn(self, token: Token, message: str, help: str) -> None:
        """For a slip at which Harlowe shows an error, and reads on as before."""
        self._markup.problems.append(
            Problem("syntax-error", message, self._code.place(token), help, severity="warning")
        )


def _unescape(escape: str) -> str:
    return {"n": "\n", "t": "\t"}.get(escape[1], escape[1])
