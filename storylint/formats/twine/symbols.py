"""Where each passage, variable and widget is defined and used."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from storylint.formats.twine.parsed import ParsedStory
from storylint.formats.twine.tree import (
    Assignment,
    Call,
    Constant,
    Evaluate,
    Expression,
    Goto,
    Include,
    Input,
    Link,
    Node,
    Operation,
    Silent,
    Variable,
    Widget,
    is_custom_macro,
)
from storylint.formats.twine.walking import parts
from storylint.source.text import Span

Role = Literal["definition", "link", "goto", "include", "mention", "call", "write", "read", "print"]
"""A `mention` is a name asked about, or a link that is never drawn. A `print` is a bare variable in prose."""


class Use(NamedTuple):
    kind: Literal["passage", "variable", "widget"]
    name: str
    role: Role
    at: Span
    passage: str
    """In which it stands."""


def uses_in(story: ParsedStory) -> list[Use]:
    """In the order of the text."""
    found: list[Use] = []
    for name, markup in story.markup.items():
        found.append(Use("passage", name, "definition", story.passages[name].at, name))
        pending: list[tuple[Node | Expression, bool]] = [(node, True) for node in reversed(markup.body)]
        while pending:
            item, is_live = pending.pop()
            found += (Use(*use, name) for use in _uses(item, is_live))
            if not (isinstance(item, Evaluate) and item.is_naked and isinstance(item.expression, Variable)):
                # A string may be a mere piece of markup, and a silent link is never drawn.
                hides_link = isinstance(item, Silent) and any(isinstance(each, Link) for each in item.body)
                is_live = is_live and not hides_link and not isinstance(item, Constant)
                pending += ((part, is_live) for part in reversed(parts(item)))
    return found


def _uses(
    item: Node | Expression, is_live: bool
) -> Iterator[tuple[Literal["passage", "variable", "widget"], str, Role, Span]]:
    match item:
        case Evaluate(Variable() as variable, is_naked=True):
            yield "variable", variable.name, "print", variable.at
        case Variable() if "#" not in item.name:
            yield "variable", item.name, "read" if is_live else "print", item.at
        case Assignment(variable=variable) | Input(variable=variable) if "#" not in variable.name:
            yield "variable", variable.name, "write", variable.at
        case Widget() if not is_custom_macro(item.name):
            yield "widget", item.name, "definition", item.at
        case Call() if not is_custom_macro(item.name):
            start = item.at.start + item.at.text.find(item.name)
            yield "widget", item.name, "call", item.at._replace(start=start, end=start + len(item.name))
        case Operation("visits" | "tags" | "has-passage", (name,)):
            yield from (("passage", text, "mention", at) for text, at in _names(name))
    if isinstance(item, Link | Goto | Include | Input) and item.target:
        role: Role = "goto" if isinstance(item, Goto) else "include" if isinstance(item, Include) else "link"
        yield from (("passage", text, role if is_live else "mention", at) for text, at in _names(item.target))


def _names(target: Expression) -> Iterator[tuple[str, Span]]:
    match target:
        case Constant(value=str(text)):
            yield text, target.at
        case Operation("either" | "flat", operands) | Operation("if", (_, *operands)):
            yield from (name for operand in operands for name in _names(operand))
