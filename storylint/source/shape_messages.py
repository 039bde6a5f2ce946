"""Turns a jsonschema error into plain words at the exact value.

A schema steers the words: `title` names a thing, `x-expected` says what belongs there, and `x-mistaken` says what a
wrong tag really is.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from storylint.source.problem import Problem
from storylint.source.schema import Schema
from storylint.source.spelling import suggestion
from storylint.source.text import Span
from storylint.source.tree import Mapping, Scalar, Sequence, Value

if TYPE_CHECKING:
    from jsonschema import ValidationError

_TYPE_WORDS = {
    "array": "a list",
    "boolean": "`true` or `false`",
    "integer": "a whole number",
    "null": "empty",
    "number": "a number",
    "object": "a block of keys and values",
    "string": "text",
}


def types_of(schema: Schema) -> list[str]:
    types = schema.get("type", [])
    return [types] if isinstance(types, str) else types


def describe(error: "ValidationError", root: Value) -> Iterator[Problem]:
    value, key, in_list = _follow(root, error.absolute_path)
    schema: Any = error.schema
    name = f"`{key.text}`" if key else "this file"
    subject = f"each entry of {name}" if in_list else name
    # A block is best pointed at by its key, an entry of a list by its first line.
    head = key.span if key and not in_list else value.span.first_line()
    if error.validator == "required" and isinstance(value, Mapping):
        owner = f"this {schema.get('title', 'entry')}" if in_list or not key else name
        missing = [f"`{wanted}`" for wanted in schema["required"] if wanted not in value]
        if not _strangers(value, schema):
            yield _violation(f"{owner} has no {_listed(missing, 'and no')}", head)
    elif error.validator == "additionalProperties" and isinstance(value, Mapping):
        yield from _unknown_keys(value, schema)
    elif error.validator == "oneOf" and isinstance(value, Mapping):
        yield _unknown_tag(value, schema, head)
    else:
        at = value.span.first_line() if isinstance(value, Scalar) and value.text else head
        help = suggestion(value.text, map(str, schema.get("enum", ()))) if isinstance(value, Scalar) else None
        written = "" if error.validator in ("minItems", "maxItems", "minProperties") else f", not {_shown(value)}"
        yield _violation(f"{subject} must be {_expected(str(error.validator), schema)}{written}", at, help)


def _violation(message: str, at: Span, help: str | None = None) -> Problem:
    return Problem("schema-violation", message, at, help)


def _follow(root: Value, path: Iterable[str | int]) -> tuple[Value, Scalar | None, bool]:
    """The value at a path, the last key on the way, and whether the value is an entry of a list."""
    value, key, in_list = root, None, False
    for step in path:
        if isinstance(value, Mapping):
            (key, value), in_list = value.entries[str(step)], False
        elif isinstance(value, Sequence):
            value, in_list = value.items[int(step)], True
    return value, key, in_list


def _strangers(value: Mapping, schema: Schema) -> list[str]:
    closed = schema.get("additionalProperties") is False
    return [name for name in value.entries if closed and name not in schema.get("properties", {})]


def _unknown_keys(value: Mapping, schema: Schema) -> Iterator[Problem]:
    known = [name for name in schema.get("properties", {}) if name not in value]
    missing = [f"`{name}`" for name in schema.get("required", ()) if name not in value]
    owner = f"this {schema['title']}" if "title" in schema else "this block"
    for name in _strangers(value, schema):
        others = f"it can also have {_listed([f'`{other}`' for other in known], 'and')}" if known else "remove it"
        help = suggestion(name, known) or (f"it needs {_listed(missing, 'and')}" if missing else others)
        yield _violation(f"`{name}` does not belong in {owner}", value.entries[name].key.span, help)


def _unknown_tag(value: Mapping, schema: Schema, head: Span) -> Problem:
    tag, title = value.scalar(schema["x-tag"]), schema["title"]
    if tag is None:
        return _violation(f"this {title} has no `{schema['x-tag']}`", head)
    if really := schema.get("x-mistaken", {}).get(tag.text):
        return _violation(f"`{tag.text}` is a {really}, not a {title}", tag.span, schema.get("x-mistaken-help"))
    return _violation(f"there is no {title} `{tag.text}`", tag.span, suggestion(tag.text, schema["x-variants"]))


def _expected(keyword: str, schema: Schema) -> str:
    if "x-expected" in schema:
        return str(schema["x-expected"])
    if "enum" in schema:
        return _listed([f"`{word}`" for word in schema["enum"]], "or")
    if "minimum" in schema and "maximum" in schema:
        return f"a number from {schema['minimum']} to {schema['maximum']}"
    if keyword == "minimum":
        return f"at least {schema['minimum']}"
    if keyword == "maximum":
        return f"at most {schema['maximum']}"
    if keyword in ("minItems", "maxItems"):
        return f"a list of at {'least' if keyword == 'minItems' else 'most'} {schema[keyword]}"
    return _listed([_TYPE_WORDS[name] for name in types_of(schema) if name != "null"], "or") or "something else"


def _shown(value: Value) -> str:
    if not isinstance(value, Scalar):
        return _TYPE_WORDS["array" if isinstance(value, Sequence) else "object"]
    text = " ".join(value.text.split())
    return f"`{text[:40]}{'…' if len(text) > 40 else ''}`" if text and value.value is not None else "empty"


def _listed(words: list[str], last: str) -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
