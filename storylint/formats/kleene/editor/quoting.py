"""Writes a name so that YAML reads it back as that very text, in a block or between braces."""

import json
import re

_PLAIN = re.compile(r"[^\W\d][\w.-]*(?: [\w.-]+)*")
# With the words that YAML 1.1, which other tools may follow, takes for truths.
_NOT_TEXT = frozenset(("null", "true", "false", "yes", "no", "on", "off", "y", "n"))


def as_yaml(name: str, quote: str = "") -> str:
    """`quote` is the mark that the author used, if any."""
    if quote == "'" and name.isprintable():
        return "'" + name.replace("'", "''") + "'"
    if not quote and _PLAIN.fullmatch(name) and name.lower() not in _NOT_TEXT:
        return name
    return json.dumps(name, ensure_ascii=not name.isprintable())
