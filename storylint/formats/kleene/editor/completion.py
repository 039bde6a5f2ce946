"""Completes names, types and fields. It goes by the text, because a file that is being typed in seldom parses."""

import re
from collections.abc import Iterator

from storylint.formats.kleene.editor.cursor import Cursor, cursor_at, parents
from storylint.formats.kleene.editor.fields import keys_at, values_at
from storylint.formats.kleene.editor.mentions import PLACE
from storylint.formats.kleene.editor.quoting import as_yaml
from storylint.formats.symbols import Category, Completion, SymbolTable
from storylint.source.text import Source, Span

_LINK_KEYS = ("next_node", "next", "start_node", "initial_node", "blocked_next_node")
_OUTCOME_KEYS = ("discovery", "constraint", "limbo", "revelation")
_NAME_KEYS = {"flag": "flag", "item": "item", "trait": "trait", "character": "npc", "event": "event_id"}
_VALUE_KEYS = {key: sort for sort, key in _NAME_KEYS.items()} | dict.fromkeys(_LINK_KEYS + _OUTCOME_KEYS, PLACE)
_LIST_KEYS = {"inventory": "item", "items": "item", "flags": "flag", "entries": PLACE, "triggered_events": "event"}
_DECLARATIONS = {
    PLACE: {"nodes": "node", "endings": "ending"},
    "flag": {"flags": "flag"},
    "trait": {"traits": "trait"},
    "character": {"relationships": "character", "npc_locations": "character"},
}
_CATEGORIES: dict[str, Category] = {"node": "place", "ending": "ending", "item": "value"}
_LONGEST_LINE = 2_000

_TYPED = r"""(?P<typed>"[^"]*|'[^']*|[^\s"'#,\[\]{}][^"'#,\[\]{}:]*|)\Z"""
_KEY = r"""(?:^[ \t-]*|[{,][ \t]*)["']?(?P<key>\w+)["']?[ \t]*:"""
_IN_VALUE = re.compile(rf"{_KEY}(?P<gap>[ \t]*){_TYPED}")
_IN_BRACKETS = re.compile(rf"{_KEY}[ \t]*\[(?:[^\]{{]*,)?[ \t]*{_TYPED}")
_IN_LIST = re.compile(rf"[ \t]*-[ \t]+{_TYPED}")
_IN_KEY = re.compile(r"(?:^[ \t]*(?:-[ \t]+)*|[{,][ \t]*)(?P<typed>\w*)\Z")
_REST_OF_KEY = re.compile(r"\w*(?P<colon>[ \t]*:)?")
_NAME = r"""(?:"(?P<double>[^"\r\n]+)"|'(?P<single>[^'\r\n]+)'|(?P<plain>\w[\w .-]*+))"""
_KEY_LINE = re.compile(rf"(?P<indent>[ \t]*){_NAME}[ \t]*:(?!\S)")


def complete(source: Source, offset: int, known: SymbolTable, follows_schema: bool) -> list[Completion]:
    line = source.line_span(source.position(offset)[0])
    before = source.text[line.start : offset]
    if line.end - line.start > _LONGEST_LINE or not (cursor := cursor_at(source, offset)):
        return []
    found, sort = _IN_VALUE.search(before), None
    if found:
        sort = _VALUE_KEYS.get(found["key"])
    elif found := _IN_BRACKETS.search(before):
        sort = _LIST_KEYS.get(found["key"])
    elif cursor.path and cursor.path[-1] in _LIST_KEYS and (found := _IN_LIST.match(before)):
        sort = _LIST_KEYS[cursor.path[-1]]
    if not found:
        return list(_keys(line, offset, cursor)) if follows_schema else []
    quote = found["typed"][0] if found["typed"].startswith(('"', "'")) else ""
    rest = re.compile(rf"[^{quote},}}\]\r\n]*{quote}|[\w.-]*" if quote else r"[\w.-]*").match(source.text, offset)
    at = source.span(line.start + found.start("typed"), rest.end() if rest else offset)
    gap = " " if found.groupdict().get("gap") == "" else ""
    words = values_at(cursor) if follows_schema else ()
    offered = [Completion(word, noun, "value", at, gap + quote + word + quote) for word, noun in words]
    if sort and "location_flag" not in cursor.fields.get("type", ""):
        for name, noun in {**_written(source, sort, at), **_read(known, sort, at)}.items():
            offered.append(Completion(name, noun, _CATEGORIES.get(noun, "variable"), at, gap + as_yaml(name, quote)))
    return offered


def _keys(line: Span, offset: int, cursor: Cursor) -> Iterator[Completion]:
    source = line.source
    found, rest = _IN_KEY.search(source.text[line.start : offset]), _REST_OF_KEY.match(source.text, offset)
    if found and rest and cursor.takes_key and cursor.key is None:
        at = source.span(line.start + found.start("typed"), rest.start("colon") if rest["colon"] else rest.end())
        yield from (
            Completion(key, noun, "field", at, key if rest["colon"] else f"{key}: ") for key, noun in keys_at(cursor)
        )


def _read(known: SymbolTable, sort: str, at: Span) -> dict[str, str]:
    """A name that stands only where the writer is typing is the very word being typed."""
    return {
        symbol.text: known.describe(symbol).noun
        for symbol, spans in known.mentions.items()
        if symbol.sort == sort
        and ("declares" in spans.values() if sort == PLACE else any(span.line != at.line for span in spans))
    }


def _written(source: Source, sort: str, at: Span) -> dict[str, str]:
    nouns = {name: noun for key, noun in _DECLARATIONS.get(sort, {}).items() for name in _keys_under(source, key, sort)}
    if sort != PLACE:
        for found in re.finditer(rf"""\b{_NAME_KEYS[sort]}["']?:[ \t]+{_NAME}""", source.text):
            is_typed = found.start() <= at.start <= found.end()
            if not is_typed and not (sort == "flag" and _is_of_a_location(source, found.start())):
                nouns[_name(found)] = sort
    return nouns


def _keys_under(source: Source, key: str, sort: str) -> Iterator[str]:
    """Nodes and endings are at the top of the file. Variables are one level down, and any deeper are a location's."""
    indent = "" if sort == PLACE else r"[ ]{1,4}"
    for header in re.finditer(rf"(?m)^({indent}){key}:[ \t]*(?:#.*)?\r?$", source.text):
        first = source.position(header.start())[0]
        if len(list(parents(source, first, len(header[1])))) > 1:
            continue
        depth = None
        for number in range(first + 1, len(source.line_starts) + 1):
            if found := _KEY_LINE.match(source.text, source.line_starts[number - 1]):
                if len(found["indent"]) <= len(header[1]):
                    break
                depth = depth or found["indent"]
                if found["indent"] == depth:
                    yield _name(found)


def _is_of_a_location(source: Source, offset: int) -> bool:
    """Whether the `flag` here is in a block such as `set_location_flag`, by the `type` before it."""
    start = source.text.rfind("type", max(offset - 200, 0), offset)
    found = re.match(r"""type["']?: *["']?\w*location_flag""", source.text[start:offset]) if start >= 0 else None
    return bool(found) and not re.search(r"}|[\r\n][ \t]*- ", source.text[start:offset])


def _name(found: re.Match[str]) -> str:
    return (found["double"] or found["single"] or found["plain"]).strip()
