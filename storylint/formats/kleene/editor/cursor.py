"""Where the cursor stands in YAML that is half typed, going by indentation and brackets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from storylint.source.text import Source

_TOKEN = re.compile(
    r"""(?P<key>"[^"]*"|'[^']*'|[^\s"'#,\[\]{}:-][^"'#,\[\]{}:]*+)[ \t]*:(?=[\s\[{]|\Z)[ \t]*"""
    r"""|"[^"]*"?|'[^']*'?|#.*|[^\s"',\[\]{}-][^,\[\]{}]*|[,\[\]{}]"""
)
_WORD = re.compile(r"""[ \t]*["']?(\w*)""")
_TEXT_BLOCK = re.compile(r"[ \t-]*+[^#]*: +[|>][-+0-9]*\s*(?:#.*)?")


class Cursor(NamedTuple):
    path: tuple[str, ...]
    """The keys that lead to the mapping or list in which it stands."""
    key: str | None
    """The key whose value is being typed."""
    fields: dict[str, str]
    """The keys of that mapping, each with the first word of its value."""
    takes_key: bool


@dataclass
class _Level:
    bracket: str
    start: int
    """Within its line."""
    key: str | None = None


def cursor_at(source: Source, offset: int) -> Cursor | None:
    """None in a comment, or in a text of several lines."""
    number = source.position(offset)[0]
    line, column = source.line_text(number), offset - source.line_starts[number - 1]
    above = list(parents(source, number, depth_of(line[:column])))
    if any(map(_TEXT_BLOCK.fullmatch, above)):
        return None
    levels: list[_Level] = []
    for text in reversed(above):
        _follow(text, levels)
    outer = levels[-1] if levels else None
    if _follow(line[:column], levels).startswith("#"):
        return None
    inner = levels[-1]
    if inner.bracket == "{" and inner is not outer:
        fields = _flow_fields(line, inner.start)
    else:
        fields = _block_fields(source, number, depth_of(line[:column]))
    return Cursor(tuple(each.key for each in levels[:-1] if each.key), inner.key, fields, inner.bracket != "[")


def parents(source: Source, line: int, depth: int) -> Iterator[str]:
    """The lines under which this one is indented, nearest first."""
    while depth and (line := line - 1):
        text = source.line_text(line)
        if _has_content(text) and depth_of(text) < depth:
            depth = depth_of(text)
            yield text


def depth_of(line: str) -> int:
    """A list may stand at the very column of its key, so its dash counts as indentation."""
    return len(line) - len(line.lstrip(" \t-"))


def _follow(line: str, levels: list[_Level]) -> str:
    """Opens and closes the levels that the line does, and gives its last token."""
    if not levels or not levels[-1].bracket:
        levels.append(_Level("", 0))
    text = ""
    for token in _TOKEN.finditer(line):
        inner, text = levels[-1], token[0]
        if token["key"] and inner.key is None:
            inner.key = token["key"].strip(" \t\"'")
        elif text in "[{":
            levels.append(_Level(text, token.end()))
        elif text in "]}" and inner.bracket:
            levels.pop()
        elif text == "," and inner.bracket:
            inner.key = None
        elif not inner.bracket:  # A plain value, in which brackets mean nothing.
            return "#" if text.startswith("#") or " #" in line[token.start() :] else text
    return text


def _flow_fields(line: str, start: int) -> dict[str, str]:
    fields, depth = dict[str, str](), 0
    for token in _TOKEN.finditer(line, start):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth < 0:
            break
        if token["key"] and not depth:
            fields |= _field(token)
    return fields


def _block_fields(source: Source, line: int, depth: int) -> dict[str, str]:
    fields: dict[str, str] = {}
    for numbers in (range(line, 0, -1), range(line + 1, len(source.line_starts) + 1)):
        for number in numbers:
            text = source.line_text(number)
            opens_item = text.lstrip().startswith("-") and depth_of(text) == depth
            if (_has_content(text) and depth_of(text) < depth) or (opens_item and number > line):
                break
            if depth_of(text) == depth and (token := _TOKEN.match(text, depth)) and token["key"]:
                fields |= _field(token)
            if opens_item:
                break
    return fields


def _field(token: re.Match[str]) -> dict[str, str]:
    word = _WORD.match(token.string, token.end())
    return {token["key"].strip(" \t\"'"): word[1] if word else ""}


def _has_content(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")
