"""Completes names. It goes by the text, because a file that is being typed in seldom parses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from storylint.lsp.names import Sort, SymbolTable, names_of
from storylint.lsp.quoting import as_yaml
from storylint.model.scenario import Scenario
from storylint.source.text import Source, Span

_LINK_KEYS = ("next_node", "next", "start_node", "initial_node", "blocked_next_node")
_OUTCOME_KEYS = ("discovery", "constraint", "limbo", "revelation")
_VALUE_KEYS: dict[str, Sort] = {"flag": "flag", "item": "item", **dict.fromkeys(_LINK_KEYS + _OUTCOME_KEYS, "place")}
_LIST_KEYS: dict[str, Sort] = {"inventory": "item", "items": "item", "flags": "flag", "entries": "place"}
_LONGEST_LINE = 2_000

_TYPED = r"""(?P<typed>"[^"]*|'[^']*|[^\s"'#,\[\]{}][^"'#,\[\]{}:]*|)\Z"""
_KEY = r"""(?:^[ \t-]*|[{,][ \t]*)["']?(?P<key>\w+)["']?[ \t]*:"""
_IN_VALUE = re.compile(rf"{_KEY}(?P<gap>[ \t]*){_TYPED}")
_IN_BRACKETS = re.compile(rf"{_KEY}[ \t]*\[(?:[^\]]*,)?[ \t]*{_TYPED}")
_IN_LIST = re.compile(rf"[ \t]*-[ \t]+{_TYPED}")
_NAME = r"""(?:"(?P<double>[^"\r\n]+)"|'(?P<single>[^'\r\n]+)'|(?P<plain>\w[\w .-]*+))"""
_KEY_LINE = re.compile(rf"(?P<indent>[ \t]*){_NAME}[ \t]*:(?!\S)")
_TEXT_BLOCK = re.compile(r"[ \t-]*+[^#]*: +[|>][-+0-9]*\s*(?:#.*)?")
_DECLARATIONS: dict[Sort, dict[str, str]] = {
    "place": {"nodes": "node", "endings": "ending"},
    "flag": {"flags": "flag"},
    "item": {},
}


class Completion(NamedTuple):
    name: str
    noun: str
    at: Span
    text: str


def complete(source: Source, offset: int, last_read: Scenario | None) -> list[Completion]:
    """`last_read` is from the last text that could be read."""
    line = source.line_span(source.position(offset)[0])
    before = source.text[line.start : offset]
    if len(before) > _LONGEST_LINE or before.lstrip().startswith("#"):
        return []
    parents = list(_parents(source, line.line))
    if any(_TEXT_BLOCK.fullmatch(parent) for parent in parents):
        return []
    if found := _IN_VALUE.search(before):
        sort = _VALUE_KEYS.get(found["key"])
    elif found := _IN_BRACKETS.search(before):
        sort = _LIST_KEYS.get(found["key"])
    elif (found := _IN_LIST.match(before)) and parents:
        sort = _LIST_KEYS.get(parents[0].partition(":")[0].strip())
    if not found or not sort or (sort == "flag" and _is_of_a_location(source, line.start + found.start("typed"))):
        return []
    quote = found["typed"][0] if found["typed"].startswith(('"', "'")) else ""
    rest = re.compile(rf"[^{quote},}}\]\r\n]*{quote}|[\w.-]*" if quote else r"[\w.-]*").match(source.text, offset)
    at = source.span(line.start + found.start("typed"), rest.end() if rest else offset)
    gap = " " if found.groupdict().get("gap") == "" else ""
    nouns = {**_written(source, sort, at), **(_read(names_of(last_read), sort, at) if last_read else {})}
    return [Completion(name, noun, at, gap + as_yaml(name, quote)) for name, noun in nouns.items()]


def _read(known: SymbolTable, sort: Sort, at: Span) -> dict[str, str]:
    """A name that stands only where the writer is typing is the very word being typed."""
    return {
        name.text: known.noun(name)
        for name, spans in known.mentions.items()
        if name.sort == sort
        and ("declares" in spans.values() if sort == "place" else any(span.line != at.line for span in spans))
    }


def _written(source: Source, sort: Sort, at: Span) -> dict[str, str]:
    nouns = {name: noun for key, noun in _DECLARATIONS[sort].items() for name in _keys_under(source, key)}
    if sort != "place":
        for found in re.finditer(rf"""\b{sort}["']?:[ \t]+{_NAME}""", source.text):
            is_typed = found.start() <= at.start <= found.end()
            if not is_typed and not (sort == "flag" and _is_of_a_location(source, found.start())):
                nouns[_name(found)] = sort
    return nouns


def _keys_under(source: Source, key: str) -> Iterator[str]:
    """Nodes and endings are at the top of the file. Flags are one level down, and any deeper belong to a location."""
    indent = r"[ ]{1,4}" if key == "flags" else ""
    for header in re.finditer(rf"(?m)^({indent}){key}:[ \t]*(?:#.*)?\r?$", source.text):
        if indent and len(list(_parents(source, source.position(header.start())[0]))) > 1:
            continue
        depth = None
        for number in range(source.position(header.start())[0] + 1, len(source.line_starts) + 1):
            if found := _KEY_LINE.match(source.text, source.line_starts[number - 1]):
                if len(found["indent"]) <= len(header[1]):
                    break
                depth = depth or found["indent"]
                if found["indent"] == depth:
                    yield _name(found)


def _parents(source: Source, line: int) -> Iterator[str]:
    """The lines under which this one is indented, nearest first."""
    depth = _depth(source.line_text(line))
    while depth and (line := line - 1):
        text = source.line_text(line)
        if text.strip() and not text.lstrip().startswith("#") and _depth(text) < depth:
            depth = _depth(text)
            yield text


def _depth(line: str) -> int:
    """A list may stand at the very column of its key, so its dash counts as indentation."""
    return len(line) - len(line.lstrip(" \t-"))


def _is_of_a_location(source: Source, offset: int) -> bool:
    """Whether the `flag` here is in a block such as `set_location_flag`, by the `type` before it."""
    start = source.text.rfind("type", max(offset - 200, 0), offset)
    found = re.match(r"""type["']?: *["']?\w*location_flag""", source.text[start:offset]) if start >= 0 else None
    return bool(found) and not re.search(r"}|[\r\n][ \t]*- ", source.text[start:offset])


def _name(found: re.Match[str]) -> str:
    return (found["double"] or found["single"] or found["plain"]).strip()
