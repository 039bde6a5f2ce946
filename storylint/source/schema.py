"""Loads our JSON Schemas and runs jsonschema over plain data."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from storylint.source.interruption import allow_interruption

if TYPE_CHECKING:
    from jsonschema import ValidationError

Schema = dict[str, Any]
_sound_blocks: set[tuple[int, str]] = set()
"""Tagged blocks that have passed, each with its schema's id. A story repeats its conditions and effects."""


@cache
def load_schema(name: str) -> Schema:
    """`schemas/<name>.schema.json`, with each `$ref` replaced by its target; following them is jsonschema's main cost.

    A `oneOf` marked `x-tag` gains `x-variants`, its branches by the value of that key.
    """
    import storylint_schemas

    path = Path(storylint_schemas.__file__).with_name(f"{name}.schema.json")
    root: Schema = json.loads(path.read_text(encoding="utf-8"))
    tagged: list[Schema] = []
    _link(root, root, tagged)
    for schema in tagged:
        schema["x-variants"] = {branch["properties"][schema["x-tag"]]["const"]: branch for branch in schema["oneOf"]}
    # With `$schema` in place jsonschema would switch back from our validator class to its own.
    root.pop("$schema", None)
    root.pop("$id", None)
    return root


def violations(data: Any, schema: Schema) -> Iterator["ValidationError"]:
    _sound_blocks.clear()
    errors: Iterator[ValidationError] = _validator_class()(schema).iter_errors(data)
    return errors


def _link(part: Any, root: Schema, tagged: list[Schema]) -> None:
    if isinstance(part, dict) and "x-tag" in part:
        tagged.append(part)
    for key, child in list(part.items() if isinstance(part, dict) else enumerate(part)):
        if isinstance(child, dict) and "$ref" in child:
            file, _, pointer = child["$ref"].partition("#")
            target = load_schema(file.removesuffix(".schema.json")) if file else root
            for step in pointer.split("/")[1:]:
                target = target[step]
            part[key] = target
        elif isinstance(child, dict | list):
            _link(child, root, tagged)


@cache
def _validator_class() -> Any:
    from jsonschema import Draft202012Validator, ValidationError, validators

    def one_of(validator: Any, branches: list[Schema], instance: Any, schema: Schema) -> Iterator[ValidationError]:
        # Only the branch that the tag names is tried: one plain error, and none of the other branches' cost.
        if not isinstance(instance, dict):
            return
        tag = instance.get(schema["x-tag"])
        if not (isinstance(tag, str) and tag in schema["x-variants"]):
            yield ValidationError("unknown tag")
        elif (block := (id(schema), repr(instance))) not in _sound_blocks:
            errors = list(validator.descend(instance, schema["x-variants"][tag]))
            _sound_blocks.update(() if errors else [block])
            yield from errors

    def properties(*arguments: Any) -> Any:
        allow_interruption()
        return Draft202012Validator.VALIDATORS["properties"](*arguments)

    keywords = {"oneOf": one_of, "properties": properties}
    return validators.extend(Draft202012Validator, keywords)  # type: ignore[no-untyped-call]
