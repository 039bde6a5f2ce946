"""Holds a tree against a schema, mending plain slips so that one of them causes no second wave of faults."""

from dataclasses import replace

from storylint.source.interruption import allow_interruption
from storylint.source.problem import Problem
from storylint.source.schema import Schema, load_schema, violations
from storylint.source.shape_messages import describe, types_of
from storylint.source.spelling import near_twin
from storylint.source.tree import Document, Entry, Mapping, Scalar, Sequence, Value, is_empty, plain
from storylint.source.typos import is_another_word
from storylint.translation.message import tr


def check_shape(root: Value, schema_name: str) -> Document:
    """The tree as its author meant it, and a `schema-violation` for each way in which it breaks the schema."""
    schema = load_schema(schema_name)
    problems: list[Problem] = []
    mended = _mend(root, schema, problems)
    for error in violations(plain(mended), schema):
        problems.extend(describe(error, mended))
    # A block that an alias repeats is at fault once.
    return Document(mended, tuple({(problem.at, problem.message): problem for problem in problems}.values()))


def _mend(value: Value, schema: Schema, problems: list[Problem]) -> Value:
    if isinstance(value, Scalar):
        return _mend_scalar(value, schema, problems)
    if isinstance(value, Sequence):
        items = schema.get("items")
        return Sequence([_mend(item, items, problems) for item in value.items], value.span) if items else value
    allow_interruption()
    entries = dict(value.entries)
    if tag := schema.get("x-tag"):
        _respell_keys(entries, [tag], problems)
        if tag not in entries or not isinstance(written := entries[tag].value, Scalar):
            return value
        if written.text not in schema.get("x-mistaken", {}):
            written = _respell_value(written, list(schema["x-variants"]), problems)
        entries[tag] = Entry(entries[tag].key, written)
        schema = schema["x-variants"].get(written.text, {})
    known, others = schema.get("properties", {}), schema.get("additionalProperties")
    if not isinstance(others, dict) and not schema.get("x-open"):
        _respell_keys(entries, list(known), problems)
    for name, entry in list(entries.items()):
        inner = known.get(name, others)
        if name in known and is_empty(entry.value):
            del entries[name]  # A key with nothing after it says nothing.
        elif isinstance(inner, dict):
            entries[name] = Entry(entry.key, _mend(entry.value, inner, problems))
    return Mapping(entries, value.span)


def _mend_scalar(scalar: Scalar, schema: Schema, problems: list[Problem]) -> Scalar:
    types = types_of(schema)
    if "enum" in schema and isinstance(scalar.value, str):
        return _respell_value(scalar, [word for word in schema["enum"] if isinstance(word, str)], problems)
    if isinstance(scalar.value, str):
        if "string" in types:
            return scalar
        if ("number" in types or "integer" in types) and scalar.number is not None:
            return replace(scalar, value=scalar.number)
        if "boolean" in types and scalar.text.lower() in ("true", "false"):
            return replace(scalar, value=scalar.text.lower() == "true")
    elif scalar.value is not None and "string" in types and not {"number", "integer", "boolean"} & set(types):
        return replace(scalar, value=scalar.text)  # `101` and `true` are fine names.
    return scalar


def _respell_keys(entries: dict[str, Entry], known: list[str], problems: list[Problem]) -> None:
    if all(key in entries for key in known):
        return
    for name in [name for name in entries if name not in known]:
        if twin := near_twin(name, [key for key in known if key not in entries]):
            entries[twin] = entries.pop(name)
            problems.append(_slip(tr("there is no key `{name}` here", name=name), entries[twin].key, twin))


def _respell_value(scalar: Scalar, allowed: list[str], problems: list[Problem]) -> Scalar:
    if scalar.text in allowed or not (twin := near_twin(scalar.text, allowed)):
        return scalar
    problems.append(_slip(tr("`{word}` is not one of the words allowed here", word=scalar.text), scalar, twin))
    return Scalar(twin, twin, scalar.span)


def _slip(message: str, written: Scalar, twin: str) -> Problem:
    help = tr("did you mean `{twin}`?", twin=twin)
    replacements = () if is_another_word(written.text, twin) else ((written.span, twin),)
    return Problem("schema-violation", message, written.span, help, replacements=replacements)
