"""What changers, such as `(if:)` and `(link:)`, do to the hook or command that they are attached to."""

from collections.abc import Sequence
from dataclasses import replace

from storylint.formats.twine.building import for_each
from storylint.formats.twine.harlowe import macros
from storylint.formats.twine.harlowe.commands import label_of, selector_of
from storylint.formats.twine.harlowe.expressions import Expressions
from storylint.formats.twine.harlowe.lexer import Token
from storylint.formats.twine.tree import (
    Body,
    Capture,
    Constant,
    Evaluate,
    Expression,
    Hook,
    Link,
    Markup,
    Operation,
    Prose,
    Region,
    Revise,
    Timer,
    Variable,
    unknown,
)
from storylint.source.problem import Problem
from storylint.source.text import Span


def attach(changers: Sequence[Token], content: Body, hook: Token | None, code: Expressions, markup: Markup) -> Body:
    """`hook` is None where the changers are attached to a link or another command."""
    names = ("?" + macros.canonical(hook.name),) if hook and hook.name else ()
    is_hidden = bool(hook and hook.is_hidden) or any(each.built_in == "hidden" for each in changers)
    body: Body = () if is_hidden else content
    read = [(each, each.built_in, code.values(each) if each.built_in in macros.CHANGERS else ()) for each in changers]
    tests: list[Expression] = []
    before: Body = ()
    # Whatever their order, the hook is repeated, then moved, then made to wait.
    for token, name, values in sorted(
        read, key=lambda each: (each[1] not in ("for", "loop"), each[1] not in macros.REVISIONS)
    ):
        at = code.place(token)
        if name in macros.CONDITIONS:
            tests += _test(token, name, values, code, markup)
        elif name in macros.LINKS | macros.CLICKS and not values:
            message = f"`({token.name}:)` does not say what to click, so the player is shown an error, and the hook"
            markup.problems.append(Problem("syntax-error", message, at, "give it a text in quotes", severity="warning"))
        elif name in ("for", "loop"):
            body = _loop(token, body, code)
        elif name in macros.CHANGERS:
            before += tuple(
                Evaluate(each, name in macros.LINKS or name.endswith("with"))
                for each in values
                if _is_evaluated_here(each)
            )
            body = _changed(name, values, body, code, at)
        else:
            # A boolean hides or shows the hook; any other value is printed before it, or styles it.
            value = code.atom(token)
            before += (Evaluate(value, is_printed=True),)
            tests.append(Operation("!=", (value, Constant(False, at)), at))
    if names and not tests:
        body = (Region(names, body, content),)
    elif names:
        before, body = (*before, Region(names, (), content)), (Region(names, body),)
    if not changers:
        return body
    used = {name for _, name, _ in read}
    at = code.place(changers[0])
    if not tests and (hook is None or is_hidden or used & (macros.CLICKS | macros.TIMERS)):
        return before + body
    condition = tests[0] if tests else Constant(True, at)
    for test in tests[1:]:
        condition = Operation("and", (condition, test), at)
    kind = Hook("else" if "else" in used else "else-if" if "elseif" in used else "if", condition, body)
    return (*before, replace(kind, is_remembered=hook is not None))


def _is_evaluated_here(value: Expression) -> bool:
    return (
        bool(value.markup)
        if isinstance(value, Constant)
        else not (isinstance(value, Operation) and value.operator == "when")
    )


def _test(token: Token, name: str, values: Sequence[Expression], code: Expressions, markup: Markup) -> list[Expression]:
    at = code.place(token)
    if name in ("testtrue", "testfalse"):
        return [Constant(name == "testtrue", at)]
    if len(values) != (name != "else"):
        return [Operation("error", tuple(values), at)]
    signs = [each for each in token.children if each.kind in ("symbol", "word") and code.written(each) in ("=", "to")]
    if signs and not any(code.written(each) in "<>" for each in token.children if each.end == signs[0].start):
        is_double = len(signs) > 1 and signs[1].start == signs[0].end
        place = code.text.span(signs[0].start, signs[is_double].end)
        markup.problems.append(
            Problem(
                "assignment-in-condition",
                f"Harlowe cannot compare with `{code.text.value[signs[0].start : signs[is_double].end]}`: "
                "it shows an error, and the hook as well",
                place,
                "write `is`",
            )
        )
    if name == "else":
        return [Constant(True, at)]
    return [Operation("not", tuple(values), values[0].at) if name == "unless" else values[0]]


def _changed(name: str, values: Sequence[Expression], body: Body, code: Expressions, at: Span) -> Body:
    first = values[0] if values else unknown(at)
    if name in macros.LINKS:
        target = None
        if name == "linkrevealgoto":
            target = values[1] if len(values) > 1 and isinstance(values[1], Constant | Variable) else first
        return (Link(label_of(first, code), target, body, at, repeats=name in ("linkrepeat", "linkrerun")),)
    if name in macros.CLICKS:
        selector = selector_of(first)
        if name.endswith("replace"):
            body = (Revise((selector,), body, replaces=True),)
        return (Link(label_of(first, code), None, body, at, name.endswith("rerun"), selector),)
    if name in macros.REVISIONS:
        return (Revise(tuple(map(selector_of, values)), body, replaces=name == "replace"),)
    if name in macros.TIMERS:
        seconds = first.value / 1000 if isinstance(first, Constant) and isinstance(first.value, float) else None
        when = first.operands[0] if isinstance(first, Operation) and first.operator == "when" else None
        condition = unknown(at) if name == "aftererror" or (name == "event" and not when) else when
        return (Timer(seconds, body, at, repeats=name == "live", condition=condition),)
    return (Prose("…", at),) if name in ("verbatim", "v6m") else body


def _loop(token: Token, body: Body, code: Expressions) -> Body:
    at = code.place(token)
    lambda_, *rest = code.arguments(token) or [()]
    items = Operation("list", tuple(map(code.value, rest)), at)
    named = next((item.token for item in lambda_ if item.token.kind == "variable"), None)
    variable = code.variable(named) if named else Variable("_#each", at)
    words = [item.operator for item in lambda_]
    if "where" in words[:-1]:
        body = (Hook("if", code.value(lambda_[words.index("where") + 1 :]), body),)
    return for_each(items, None, variable, (Capture((variable.name,), body),))
