"""Writes the tables of conditions and consequences in docs/scenarios.md: `python tools/field_reference.py`."""

import re
from pathlib import Path

from storylint.source.schema import Schema, load_schema

PAGE = Path(__file__).parent.parent / "docs" / "scenarios.md"
_TABLES = re.compile(r"(?s)(?<=<!-- Made by tools/field_reference\.py from the schema\. -->\n).*?(?=<!-- End\. -->)")
_HOLDS = {"number": "number", "boolean": "true or false", "array": "list"}


def reference() -> str:
    """The whole page."""
    definitions = load_schema("scenario")["$defs"]
    units = ", ".join(f"`{each}`" for each in definitions["unit"]["enum"])
    tables = "".join(_table(kind, definitions[kind]) for kind in ("condition", "consequence"))
    return _TABLES.sub(lambda _: f"{tables}\nA `unit` is one of {units}.\n", PAGE.read_text(encoding="utf-8"))


def _table(kind: str, schema: Schema) -> str:
    """Types that have the same fields share a row."""
    rows: dict[str, list[str]] = {}
    for name, variant in schema["x-variants"].items():
        fields = {key: _field(key, field) for key, field in variant["properties"].items() if key != "type"}
        required = ", ".join(text for key, text in fields.items() if key in variant["required"])
        optional = ", ".join(text for key, text in fields.items() if key not in variant["required"])
        rows.setdefault(f"{required} | {optional}", []).append(f"`{name}`")
    lines = (f"| {', '.join(names)} | {fields} |\n".replace("  ", " ") for fields, names in rows.items())
    return f"\n| `type` of a {kind} | Required | Optional |\n|---|---|---|\n{''.join(lines)}"


def _field(key: str, schema: Schema) -> str:
    inner = ", ".join(f"`{each}`" for each in schema.get("properties", ()))
    holds = inner or _HOLDS.get(str(schema.get("type")))
    return f"`{key}` ({holds})" if holds else f"`{key}`"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
