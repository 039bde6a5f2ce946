"""Finds SugarCube's `<<macro>>` tags and `[[link]]` markup, and pairs opening tags with closing ones."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from storylint.formats.twine.container.text import Text
from storylint.formats.twine.limits import MarkupBudget

CHILDREN = {
    "if": ("elseif", "else"),
    "switch": ("case", "default"),
    "timed": ("next",),
    "cycle": ("option", "optionsfrom"),
    "listbox": ("option", "optionsfrom"),
}
_NAME = re.compile(r"<<(/?[A-Za-z](?a:[\w-])*+|[=-])\s*+")
_IN_TAG = re.compile(r""">>|["'`]|/\*|\[(?:[<>]?(?i:img))?\[""")
_SKIPPED = {quote: re.compile(rf"(?:[^{quote}\\]|\\[\s\S])*+{quote}") for quote in "\"'`"}
_SKIPPED |= {"*": re.compile(r"[\s\S]*?\*/"), "[": re.compile(r"[^\n]*?\]\]+")}
_OPENER = re.compile(r"\[(?:[<>]?(?i:img))?\[")
_IN_LINK = re.compile(r'"(?:[^"\\\n]|\\.)*+"|->|<-|[|\[\]\n"]')
_LONGEST_LINK = 10_000


@dataclass(slots=True, eq=False)
class Tag:
    name: str
    start: int
    arguments: tuple[int, int]
    end: int
    closer: Tag | None = None
    children: list[Tag] = field(default_factory=list)
    """Its clauses, such as `<<else>>`."""


class Brackets(NamedTuple):
    """`[[label|target][setter]]` or `[img[label|source][target][setter]]`, as ranges of the text."""

    label: tuple[int, int]
    target: tuple[int, int] | None
    setter: tuple[int, int] | None
    end: int


def find_tags(text: Text, budget: MarkupBudget) -> dict[int, Tag]:
    """By where they start. As in the engine, a tag is paired by counting its name, even inside a comment."""
    tags: dict[int, Tag] = {}
    open_tags: dict[str, list[Tag]] = defaultdict(list)
    position = 0
    while found := _NAME.search(text.value, position):
        tag = tag_at(text, found.start(), budget)
        position = tag.end if tag else found.end()
        if not tag:
            continue
        tags[tag.start] = tag
        closed = tag.name.removeprefix("/") if tag.name[0] == "/" else tag.name.removeprefix("end")
        if closed != tag.name and open_tags[closed] and tag.arguments[0] == tag.arguments[1]:
            open_tags[closed].pop().closer = tag
            continue
        open_tags[tag.name].append(tag)
        for parent, children in CHILDREN.items():
            if tag.name in children and open_tags[parent]:
                open_tags[parent][-1].children.append(tag)
    return tags


def tag_at(text: Text, start: int, budget: MarkupBudget) -> Tag | None:
    value = text.value
    if not (name := _NAME.match(value, start)):
        return None
    position, nearest = name.end(), value.find(">>", name.end())
    budget.spend(text, start, 1 + ((nearest if nearest >= 0 else len(value)) - start) // 1000)
    if nearest < 0:
        return None
    unclosed: dict[str, int] = {}
    """For each kind of opener, how far its closer is known to be missing."""
    while (found := _IN_TAG.search(value, position)) and found[0] != ">>":
        kind, position = found[0][-1], found.end()
        is_hopeless = unclosed.get(kind, 0) > position
        if not is_hopeless and (skipped := _SKIPPED[kind].match(value, position)):
            position = skipped.end()
        elif not is_hopeless:
            line_end = value.find("\n", position) if kind == "[" else -1
            unclosed[kind] = line_end if line_end >= 0 else len(value)
            budget.spend(text, start, (unclosed[kind] - position) // 50)
        budget.spend(text, start)
    end = found.start() if found else nearest
    budget.spend(text, start, (0 if found else len(value) - start) // 50 + (end - start) // 50)
    return Tag(name[1], start, (name.end(), name.end() + len(value[name.end() : end].rstrip())), end + 2)


def brackets_at(text: Text, start: int, end: int, budget: MarkupBudget, spans_lines: bool) -> Brackets | None:
    """The first arrow counts, and each part is trimmed."""
    value = text.value
    if not (opener := _OPENER.match(value, start, end)):
        return None
    parts: list[tuple[int, int]] = []
    arrow: re.Match[str] | None = None
    begin, depth = opener.end(), 2
    for found in _IN_LINK.finditer(value, begin, min(end, begin + _LONGEST_LINK if opener[0] == "[[" else end)):
        budget.spend(text, start)
        mark = found[0]
        if mark == '"' or (mark == "\n" and not spans_lines):
            return None
        if mark in ("|", "->", "<-") and not parts:
            arrow = arrow or found
        depth += (mark == "[") - (mark == "]")
        if mark == "]" and depth == 1:
            parts.append((begin, found.start()))
            begin = found.end() + 1
            if value[found.end() : begin] == "]":
                return _brackets(value, parts, arrow, opener[0] != "[[", begin)
            if value[found.end() : begin] != "[":
                return None
    return None


def _brackets(
    value: str, parts: list[tuple[int, int]], arrow: re.Match[str] | None, is_image: bool, end: int
) -> Brackets:
    def trimmed(start: int, stop: int) -> tuple[int, int]:
        start = stop - len(value[start:stop].lstrip())
        return start, start + len(value[start:stop].rstrip())

    label = target = parts[0]
    if arrow:
        label, target = (parts[0][0], arrow.start()), (arrow.end(), parts[0][1])
        if arrow[0] == "<-":
            label, target = target, label
    rest = [trimmed(*part) for part in (parts[1:] if is_image else [target, *parts[1:]])]
    return Brackets(trimmed(*label), rest[0] if rest else None, rest[1] if len(rest) > 1 else None, end)
