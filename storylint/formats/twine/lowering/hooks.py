"""Spells out Harlowe's `(else:)`, which answers to the last hook before it, as plain conditionals.

A condition that is no boolean shows an error and its hook, and is not remembered.
"""

from collections.abc import Callable, Iterator

from storylint.formats.twine.tree import (
    Assignment,
    Body,
    Branch,
    Constant,
    Evaluate,
    Expression,
    Hook,
    If,
    Node,
    Operation,
    Prose,
    Region,
    Variable,
)

Test = Callable[[Expression], bool]


def without_hooks(body: Body, may_fail: Test, is_repeatable: Test) -> Body:
    hooks = [node for node in body if isinstance(node, Hook)]
    if not hooks:
        return body
    return _chained(body, may_fail) or tuple(_remembered(body, hooks[0], may_fail, is_repeatable))


def _chained(body: Body, may_fail: Test) -> Body | None:
    """The usual case: each `(else:)` follows its `(if:)`, with nothing but prose between."""
    result: list[Node] = []
    is_open = False
    for node in body:
        if not isinstance(node, Hook):
            is_open = is_open and (isinstance(node, Prose) or (isinstance(node, Region) and not node.body))
            result.insert(len(result) - is_open, node)
        elif may_fail(node.condition):
            return None
        elif node.test == "if":
            result.append(If((Branch(node.condition, node.body),)))
            is_open = node.is_remembered
        elif is_open and isinstance(last := result[-1], If):
            is_last = node.test == "else" and isinstance(node.condition, Constant)
            added = () if is_last else (Branch(node.condition, node.body),)
            result[-1] = If(last.branches + added, node.body if is_last else ())
            is_open = node.test == "else-if" and node.is_remembered
        else:
            return None
    return tuple(result)


def _remembered(body: Body, first: Hook, may_fail: Test, is_repeatable: Test) -> Iterator[Node]:
    at = first.condition.at
    shown = Variable(f"_#shown{at.start}", at)

    def remember(value: bool | None) -> Evaluate:
        return Evaluate(Assignment(shown, (), Constant(value, at), at))

    def was(value: bool | None) -> Operation:
        return Operation("is", (shown, Constant(value, at)), at)

    answered = max(
        (index for index, node in enumerate(body) if isinstance(node, Hook) and node.test != "if"), default=0
    )
    if answered:
        yield remember(None)
    for index, node in enumerate(body):
        if not isinstance(node, Hook):
            yield node
            continue
        is_noticed = node.is_remembered and index < answered
        on: Body = (remember(True),) * is_noticed
        off = (remember(False),) * (is_noticed and node.test != "else-if")
        if may_fail(node.condition):
            held, checked = node.condition, Operation("checked", (node.condition,), node.condition.at)
            if is_repeatable(held):
                yield Evaluate(checked)
            else:
                held = Variable(f"_#test{held.at.start}", held.at)
                yield Evaluate(Assignment(held, (), checked, held.at))
            test: Expression = Operation("shows", (held,), held.at)
            on = (If((Branch(Operation("is", (held, Constant(True, at)), at), on),)),) if on else ()
        else:
            test = node.condition
        if node.test != "if":
            # With nothing before it to answer to, it is an error too.
            is_due = Operation("&&", (was(False), test), node.condition.at)
            test = Operation("||", (was(None), is_due), node.condition.at)
            on = (If((Branch(was(False), on),)),) if on else ()
        yield If((Branch(test, on + node.body),), off)
