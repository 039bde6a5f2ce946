"""YAML 1.2 to a tree, built from parser events without recursion: the C composer crashes on deep nesting."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from storylint.source import limits
from storylint.source.interruption import allow_interruption
from storylint.source.problem import Problem, UnreadableError
from storylint.source.text import Source, Span
from storylint.source.tree import Document, Entry, Mapping, Scalar, Sequence, Value, is_empty, put
from storylint.source.yaml_errors import explain
from storylint.source.yaml_parsers import parsers_for
from storylint.translation.message import tr

_WORDS: dict[str, bool | float | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(
    r"(?P<whole>[-+]?[0-9]{1,30})|(?P<based>0x[0-9a-fA-F]{1,24}|0o[0-7]{1,30})"
    r"|[-+]?(?:\.[0-9]+|[0-9]{1,30}(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]{1,2})?"
)


def parse_yaml(source: Source, start: int = 0, end: int | None = None) -> Document:
    """Parse a file, or a stretch of it such as front matter. Raises UnreadableError."""
    from ruamel.yaml.error import YAMLError

    text = source.text[start:end]
    complaint = None
    for events in parsers_for(text):
        try:
            return _Builder(source, start).build(events(text))
        except (YAMLError, AssertionError, ValueError, OverflowError) as error:
            complaint = explain(error, source, start, start + len(text))
    assert complaint is not None
    raise complaint


def _resolve(text: str) -> str | int | float | bool | None:
    if text in _WORDS:
        return _WORDS[text]
    number = text[0] in "+-.0123456789" and _NUMBER.fullmatch(text)
    if not number:
        return text
    return int(text) if number["whole"] else int(text, 0) if number["based"] else float(text)


@dataclass(slots=True)
class _Open:
    """A list or mapping whose end has not come yet."""

    start: int
    anchor: str | None
    values_before: int
    children: list[Value] = field(default_factory=list)
    height: int = 0


class _Anchored(NamedTuple):
    value: Value
    size: int
    height: int


class _Builder:
    def __init__(self, source: Source, offset: int) -> None:
        self.source = source
        self.offset = offset
        self.problems: list[Problem] = []
        self.anchors: dict[str, _Anchored] = {}
        self.stack = [_Open(offset, None, 0)]
        self.values = 0
        self.aliased = 0

    def build(self, events: Iterator[Any]) -> Document:
        for event in events:
            kind = type(event).__name__
            if kind == "ScalarEvent":
                self._add(self._scalar(event), event.anchor, 1, 0)
            elif kind in ("MappingStartEvent", "SequenceStartEvent"):
                if len(self.stack) > limits.MAX_DEPTH:
                    raise limits.too_deep(self._span(event))
                self.stack.append(_Open(self._span(event).start, event.anchor, self.values))
            elif kind in ("MappingEndEvent", "SequenceEndEvent"):
                self._close(event, kind == "MappingEndEvent")
            elif kind == "AliasEvent":
                self._alias(event)
        documents = [value for value in self.stack[0].children if not is_empty(value)]
        if len(documents) > 1:
            message = tr("a second document begins here, after a `---` line")
            raise UnreadableError(message, documents[1].span.first_line(), tr("remove the `---`, or split the file"))
        root = documents[0] if documents else Scalar(None, "", Span(self.source, self.offset, self.offset))
        return Document(root, tuple(self.problems))

    def _span(self, event: Any) -> Span:
        return Span(self.source, self.offset + event.start_mark.index, self.offset + event.end_mark.index)

    def _scalar(self, event: Any) -> Scalar:
        text, span = event.value, self._span(event)
        if span.end - span.start != len(text) and text and event.style not in ("|", ">"):
            # Point at the word itself, past any quote, anchor or tag.
            inner = self.source.text.rfind(text, span.start, span.end)
            span = span if inner < 0 else Span(self.source, inner, inner + len(text))
        if not text.isascii():
            text = unicodedata.normalize("NFC", text)
        is_text = event.style or (event.tag and str(event.tag).endswith(":str"))
        return Scalar(text if is_text else _resolve(text), text, span)

    def _add(self, value: Value, anchor: str | None, size: int, height: int) -> None:
        self.values += 1
        if self.values > limits.MAX_VALUES:
            raise limits.too_many_values(value.span.first_line())
        if anchor:
            self.anchors[anchor] = _Anchored(value, size, height)
        parent = self.stack[-1]
        parent.children.append(value)
        if height > parent.height:
            parent.height = height

    def _close(self, event: Any, is_mapping: bool) -> None:
        allow_interruption()
        opened = self.stack.pop()
        span = self.source.span(opened.start, self.offset + event.end_mark.index)
        value = self._mapping(opened.children, span) if is_mapping else Sequence(opened.children, span)
        self._add(value, opened.anchor, self.values - opened.values_before + 1, opened.height + 1)

    def _alias(self, event: Any) -> None:
        at, name = self._span(event), event.anchor
        if any(opened.anchor == name for opened in self.stack):
            raise UnreadableError(
                tr("`*{name}` stands inside the block that it repeats, so it would never end", name=name), at
            )
        if name not in self.anchors:
            message = tr("`*{name}` repeats a block marked `&{name}`, but there is none above it", name=name)
            raise UnreadableError(message, at, tr("if this is text that begins with `*`, put it in quotes"))
        anchored = self.anchors[name]
        self.aliased += anchored.size
        if self.aliased > limits.MAX_ALIASED_VALUES:
            message = tr(
                "the aliases up to here repeat more than {most:,} values",
                most=limits.MAX_ALIASED_VALUES,
            )
            raise limits.too_large(message, at, tr("avoid aliases of blocks that are full of aliases themselves"))
        if len(self.stack) + anchored.height > limits.MAX_DEPTH:
            raise limits.too_deep(at)
        self.values += anchored.size - 1
        self._add(anchored.value, None, anchored.size, anchored.height)

    def _mapping(self, children: list[Value], span: Span) -> Mapping:
        entries: dict[str, Entry] = {}
        merged: list[Value] = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                message = tr("a list or a block stands where a name should be")
                raise UnreadableError(
                    message, key.span.first_line(), tr("put text that begins with `{` or `[` in quotes")
                )
            if key.text == "<<":
                merged.extend(value.items if isinstance(value, Sequence) else [value])
            else:
                put(entries, key, value, self.problems)
        for other in merged:
            if not isinstance(other, Mapping):
                raise UnreadableError(tr("`<<` can only merge a block of keys and values"), other.span.first_line())
            for name, entry in other.entries.items():
                entries.setdefault(name, entry)
        return Mapping(entries, span)
