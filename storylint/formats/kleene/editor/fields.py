"""What the schema allows where the cursor stands."""

from collections.abc import Iterator

from storylint.formats.kleene.editor.cursor import Cursor
from storylint.source.schema import Schema, load_schema


def keys_at(cursor: Cursor) -> Iterator[tuple[str, str]]:
    """Those that are not yet written, each with a word on it."""
    block = _block(cursor)
    if tag := block.get("x-tag"):  # Its fields depend on a type, which it has yet to be given.
        block = {"properties": [tag], "required": [tag]}
    for key in block.get("properties", ()):
        if key not in cursor.fields:
            yield key, "required" if key in block.get("required", ()) else "optional"


def values_at(cursor: Cursor) -> Iterator[tuple[str, str]]:
    """The words that the cursor's key may have, each with what it goes with."""
    holder = _reached(cursor.path)
    if cursor.key and cursor.key == holder.get("x-tag"):
        for name, variant in holder["x-variants"].items():
            yield name, ", ".join(key for key in variant["properties"] if key != cursor.key) or holder["title"]
        return
    field = _block(cursor).get("properties", {}).get(cursor.key, {})
    words = ("true", "false") if field.get("type") == "boolean" else field.get("enum") or field.get("examples", ())
    yield from ((word, cursor.key or "") for word in words)


def _block(cursor: Cursor) -> Schema:
    holder = _reached(cursor.path)
    variant: Schema = holder.get("x-variants", {}).get(cursor.fields.get(holder.get("x-tag", "")), holder)
    return variant


def _reached(path: tuple[str, ...]) -> Schema:
    """The schema of the mapping that the keys lead to. Lists are passed through."""
    schema = load_schema("scenario")
    for key in path:
        fields = (each["properties"] for each in schema.get("oneOf", [schema]) if key in each.get("properties", ()))
        schema = next((each[key] for each in fields), schema.get("additionalProperties") or {})
        schema = schema.get("items", schema)
    return schema
