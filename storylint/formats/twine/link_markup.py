"""Reads only the links of a passage, for a story format whose logic is not modelled."""

import re

from storylint.formats.twine.container.text import Text
from storylint.formats.twine.context import Context
from storylint.formats.twine.links import is_address, near_links, split_link
from storylint.formats.twine.tree import Constant, Expression, Include, Jump, Link, Markup, Node, Prose, unknown

_MARKUP = re.compile(
    r"""(?P<code><%|<script\b|<!--|/\*|```)
  | \[\[(?P<link>(?!\[)[^\]\n]{1,2000}+)\]\]
  | \{(?:(?P<embed>embed\ passage(?:\ named)?)|link\ to):\s*
    (?P<quote>['"])(?P<name>[^'"\\\n]{1,500}+)(?P=quote)\s*[,}]""",
    re.VERBOSE,
)
_CLOSERS = {"<%": "%>", "<script": "</script>", "<!--": "-->", "/*": "*/", "```": "```"}
_COMPUTED = re.compile(r"<%|[{$]|<<")
_VARIABLES = re.compile(r"(?m)^--$")
_SCRIPT = re.compile(r"(?im)^\[(?:javascript|css|note[^\]\n]*|n\.?b\.?|todo|fixme)\]$")
_MODIFIER = re.compile(r"(?m)^\[[^\[\n].*\]$")


def parse(text: Text, context: Context, is_chapbook: bool) -> Markup:
    """Raises UnreadableError."""
    value = _without_code(text.value) if is_chapbook else text.value
    markup, position, absent = Markup(), 0, set()
    nodes: list[Node] = [Prose("", text.whole)] if text.value.strip() else []
    while found := _MARKUP.search(value, position):
        context.budget.spend(text, position)
        markup.problems += near_links(text, position, found.start(), context.passages) if not is_chapbook else ()
        position, at = found.end(), text.span(*found.span())
        if found["code"]:
            end = -1 if found[0] in absent else value.find(_CLOSERS[found[0]], position)
            absent.update([found[0]] if end < 0 else [])
            position = position if end < 0 else end + len(_CLOSERS[found[0]])
        elif found["link"]:
            label, target = split_link(value, *found.span("link"))
            is_away = value[slice(*target)] not in context.passages and is_address(value[slice(*target)].strip())
            goal = None if is_away else _target(text, *target, context)
            nodes.append(Link(value[slice(*label)], goal, (Jump("away", at),) if is_away else (), at))
        elif is_chapbook and not is_address(found["name"]):
            name = Constant(found["name"], text.span(*found.span("name")))
            nodes.append(Include(name, at) if found["embed"] else Link(found["name"], name, (), at))
    markup.problems += near_links(text, position, len(value), context.passages) if not is_chapbook else ()
    markup.body = tuple(nodes)
    return markup


def _without_code(value: str) -> str:
    """Blanks Chapbook's section of variables and its blocks of script, style and notes."""
    parts, position = [], found.end() if (found := _VARIABLES.search(value)) else 0
    parts.append(" " * position)
    while block := _SCRIPT.search(value, position):
        following = _MODIFIER.search(value, block.end())
        end = following.start() if following else len(value)
        parts += (value[position : block.start()], " " * (end - block.start()))
        position = end
    return "".join((*parts, value[position:]))


def _target(text: Text, start: int, end: int, context: Context) -> Expression:
    """Whether spaces round a name count depends on the format, so they are forgiven."""
    name, at = text.value[start:end], text.span(start, end)
    if name not in context.passages and _COMPUTED.search(name):
        return unknown(at)
    return Constant(name.strip() if name not in context.passages and name.strip() in context.passages else name, at)
