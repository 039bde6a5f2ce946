"""SugarCube's text boxes, lists and ticks."""

import re
from collections.abc import Iterator, Sequence

from storylint.formats.twine.building import assign
from storylint.formats.twine.effects import ANY, Effects, has_markup
from storylint.formats.twine.sugarcube.arguments import Arguments, destination
from storylint.formats.twine.sugarcube.expressions import VARIABLE
from storylint.formats.twine.sugarcube.tags import Tag
from storylint.formats.twine.tree import (
    ANY_OPTION,
    Branch,
    Constant,
    Evaluate,
    Expression,
    If,
    Input,
    Node,
    Operation,
    Script,
    Variable,
    unknown,
)
from storylint.source.text import Span

CONTROLS = ("textbox", "numberbox", "textarea", "checkbox", "radiobutton", "cycle", "listbox")
_KEYWORDS = ("autofocus", "autocheck", "checked", "autoselect", "selected", "once")


def control(tag: Tag, arguments: Arguments) -> Iterator[Node]:
    at = arguments.text.span(tag.start, tag.end)
    given = arguments.of(tag)
    values, keywords = _split(given[1:], 1 + (tag.name == "checkbox") if tag.name not in ("cycle", "listbox") else 0)
    name = arguments.text.between(given[0].at) if given and isinstance(given[0], Constant) else ""
    start = arguments.text.value.find(name, *tag.arguments)
    receiver = arguments.expression(start, start + len(name)) if re.match(VARIABLE, name) else None
    place = receiver and assign(receiver, unknown(at), at, in_place=True)
    if not receiver or not place:
        # The name of its variable is itself computed.
        yield from map(Evaluate, given)
        yield Script(Effects(writes={ANY}), at)
        return
    variable, keys = place.variable, place.keys
    match tag.name, values:
        case "textbox" | "textarea" | "numberbox", (default, *rest):
            target = destination(rest[0]) if rest else None
            is_number = tag.name == "numberbox"
            default = Operation("number", (default,), at) if is_number else default
            yield Input("number" if is_number else "text", variable, keys, (), default, at, target)
        case "checkbox", (off, on, *_):
            kept = Operation("if", (Operation("==", (receiver, on), at), on, off), at)
            default = on if "checked" in keywords else kept if "autocheck" in keywords else off
            yield Input("checkbox", variable, keys, (("tick", on), ("untick", off)), default, at)
        case "radiobutton", (value, *_):
            option = (arguments.label(value), value)
            yield Input("radio", variable, keys, (option,), value if "checked" in keywords else None, at)
        case "cycle" | "listbox", _:
            labels: list[Expression] = []
            options, default = _options(tag, arguments, labels)
            for label in labels:
                # Its own links are there only while that option is chosen.
                shown = Evaluate(label, is_printed=True)
                is_markup = isinstance(label, Constant) and has_markup(str(label.value))
                yield If((Branch(unknown(at), (shown,)),)) if is_markup else shown
            if not options:
                yield Evaluate(place)
                return
            if "autoselect" in keywords:
                is_listed = Operation("contains", (_all_values(options, at), receiver), at)
                default = Operation("if", (is_listed, receiver, default), at)
            yield Input("cycle" if tag.name == "cycle" else "list", variable, keys, tuple(options), default, at)


def _split(given: Sequence[Expression], required: int) -> tuple[list[Expression], set[object]]:
    """The values, and the keywords among them."""
    words = [each for each in given[required:] if isinstance(each, Constant) and each.value in _KEYWORDS]
    return [each for each in given if each not in words], {each.value for each in words}


def _options(
    tag: Tag, arguments: Arguments, labels: list[Expression]
) -> tuple[list[tuple[str, Expression]], Expression]:
    options: list[tuple[str, Expression]] = []
    selected = None
    for child in tag.children:
        if child.name == "optionsfrom":
            match arguments.expression(*child.arguments):
                case Operation("list", listed) if all(isinstance(each, Constant | Variable) for each in listed):
                    options += ((arguments.label(each), each) for each in listed)
                case other:
                    listed = (Operation("spread", (Operation("values", (other,), other.at),), other.at),)
                    options.append((ANY_OPTION, Operation("answer", listed, other.at)))
        elif (split := _split(arguments.of(child), 1))[0]:
            values, keywords = split
            labels.append(values[0])
            options.append((arguments.label(values[0]), values[:2][-1]))
            selected = options[-1][1] if "selected" in keywords else selected
    at = arguments.text.span(tag.start, tag.end)
    if options and options[0][0] != ANY_OPTION:
        return options, selected or options[0][1]
    return options, selected or Operation("item", (_all_values(options, at), Constant(0.0, at)), at)


def _all_values(options: Sequence[tuple[str, Expression]], at: Span) -> Operation:
    listed = (
        value.operands[0] if label == ANY_OPTION and isinstance(value, Operation) else value for label, value in options
    )
    return Operation("list", tuple(listed), at)
