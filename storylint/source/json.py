"""JSON to a tree. The standard reader judges the syntax; a second pass over the tokens adds the places."""

import json
import re
import unicodedata

from storylint.source import limits
from storylint.source.problem import Problem, UnreadableError
from storylint.source.text import Source, Span
from storylint.source.tree import Document, Entry, Mapping, Scalar, Sequence, Value, put
from storylint.translation.message import tr

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]|[^\s\[\]{},:"]+')
_WORDS = {"true": True, "false": False, "null": None}
_MESSAGES = {
    "Expecting ',' delimiter": tr("a comma or a closing bracket is missing before this"),
    "Expecting ':' delimiter": tr("a colon is missing before this"),
    "Expecting property name": tr("a name in double quotes should stand here"),
    "Expecting value": tr("a value should stand here, and text needs double quotes"),
    "Extra data": tr("more text follows the closing bracket"),
    "Illegal trailing comma": tr("JSON allows no comma after the last entry"),
    "Invalid control character": tr("a line break or a tab stands inside quotes; a closing quote may be missing"),
    "Invalid \\": tr("a backslash in quotes starts a code, and this is not one"),
    "Unterminated string": tr("this quotation mark is never closed"),
}


def parse_json(source: Source) -> Document:
    """Raises UnreadableError."""
    try:
        # Only the syntax matters here. Kept, millions of `{}` would fill the memory before they are counted.
        json.loads(source.text, parse_int=str, object_pairs_hook=len)
    except json.JSONDecodeError as error:
        raise _explain(error, source) from None
    except RecursionError:
        pass  # The pass below stops where the nesting passes our own limit.
    problems: list[Problem] = []
    stack: list[tuple[int, list[Value]]] = [(0, [])]
    for count, token in enumerate(_TOKEN.finditer(source.text)):
        text, (start, end) = token[0], token.span()
        if count > limits.MAX_VALUES:
            raise limits.too_many_values(Span(source, start, end))
        if text in "[{":
            if len(stack) > limits.MAX_DEPTH:
                raise limits.too_deep(Span(source, start, end))
            stack.append((start, []))
        elif text in "]}":
            opened, children = stack.pop()
            span = Span(source, opened, end)
            stack[-1][1].append(Sequence(children, span) if text == "]" else _mapping(children, span, problems))
        else:
            stack[-1][1].append(_scalar(text, source, start, end))
    return Document(stack[0][1][0], tuple(problems))


def _scalar(token: str, source: Source, start: int, end: int) -> Scalar:
    if token[0] == '"':
        text = unicodedata.normalize("NFC", json.loads(token) if "\\" in token else token[1:-1])
        return Scalar(text, text, Span(source, start + 1, end - 1))
    if token in _WORDS:
        return Scalar(_WORDS[token], token, Span(source, start, end))
    is_whole = len(token) < 30 and token.lstrip("-").isdigit()
    return Scalar(int(token) if is_whole else float(token), token, Span(source, start, end))


def _mapping(children: list[Value], span: Span, problems: list[Problem]) -> Mapping:
    entries: dict[str, Entry] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        assert isinstance(key, Scalar)
        put(entries, key, value, problems)
    return Mapping(entries, span)


def _explain(error: json.JSONDecodeError, source: Source) -> UnreadableError:
    written = len(source.text.rstrip())
    if not written:
        return UnreadableError(tr("this file is empty"), source.span(0, 0), tr("restore it, or write `{}` in it"))
    if error.pos >= written:
        at = source.span(written - 1, written)
        return UnreadableError(
            tr("the file ends before its brackets are closed"), at, tr("check that it was not cut off")
        )
    before = source.text[: error.pos].rstrip()
    if before.endswith(",") and source.text[error.pos] in "]}":
        # Python 3.13 points at the comma and older versions past it; say the same on all.
        return UnreadableError(_MESSAGES["Illegal trailing comma"], source.span(len(before) - 1, len(before)))
    if source.text.startswith("```", error.pos):
        fence = source.span(error.pos, error.pos + 3)
        return UnreadableError(
            tr("a Markdown code fence stands here"), fence, tr("delete this line and the fence that closes it")
        )
    if source.text.startswith(("//", "/*", "#"), error.pos):
        return UnreadableError(tr("JSON allows no comments"), source.span(error.pos, error.pos + 1))
    message = next((ours for theirs, ours in _MESSAGES.items() if error.msg.startswith(theirs)), error.msg)
    return UnreadableError(message, source.span(error.pos, error.pos + 1))
