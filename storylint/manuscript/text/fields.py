"""The fields of a block of front matter. One that is mistyped costs only itself."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

from storylint.source.problem import Problem, UnreadableError
from storylint.source.text import Span
from storylint.source.tree import Entry, Mapping, Scalar, Sequence, Value
from storylint.source.yaml import parse_yaml
from storylint.translation.message import tr

_KEY = re.compile(r"(?<![^\r\n])(\w[\w -]{0,40}?) ?([:：])")
_TIGHT_KEY = re.compile(r"(?<![^\r\n])\w[\w -]{0,40}(?:：|:(?!\s|\Z|//))")
"""YAML wants an ASCII colon, and a space after it."""
_TEXT_WITH_COLON = re.compile(r"(?<![^\r\n])\w[\w -]{0,40}: +(\w[^\r\n#]*?: [^\r\n]*+)")
"""YAML wants quotes around a value such as `Winch: a start`. A writer does not."""
_TOML_LINE = re.compile(r"line (\d+)")
_MOST_FIELDS = 200
_DEEPEST = 8


class Fields(NamedTuple):
    entries: dict[str, Entry]
    problems: tuple[Problem, ...]


def yaml_fields(block: Span) -> Fields:
    problems: tuple[Problem, ...] = ()
    if not any(typed.search(block.source.text, block.start, block.end) for typed in (_TIGHT_KEY, _TEXT_WITH_COLON)):
        try:
            document = parse_yaml(block.source, block.start, block.end)
            return Fields(dict(document.top.entries), document.problems)
        except UnreadableError as error:
            problems = (error.problem,)
    entries, faults = _one_by_one(block)
    return Fields(entries, problems or faults[:1])


def _one_by_one(block: Span) -> Fields:
    source = block.source
    keys = list(_KEY.finditer(source.text, block.start, block.end))[:_MOST_FIELDS]
    entries: dict[str, Entry] = {}
    problems = []
    for key, (start, end) in zip(keys, pairwise([*(key.start() for key in keys), block.end]), strict=True):
        name = Scalar(key[1], key[1], source.span(*key.span(1)))
        try:
            if (line := _TEXT_WITH_COLON.match(source.text, start, end)) and not source.text[line.end() : end].strip():
                entries[key[1]] = Entry(name, Scalar(line[1].strip(), line[1].strip(), source.span(*line.span(1))))
            elif not _TIGHT_KEY.match(source.text, start, end):
                entries |= parse_yaml(source, start, end).top.entries
            elif source.text[key.end() : end].strip():
                entries[key[1]] = Entry(name, parse_yaml(source, key.end(), end).root)
        except UnreadableError as error:
            problems.append(error.problem)
    return Fields(entries, tuple(problems))


def toml_fields(block: Span) -> Fields:
    import tomllib

    try:
        data = tomllib.loads(block.text)
    except (ValueError, RecursionError) as error:
        line = _TOML_LINE.search(str(error))
        at = block.source.line_span(min(block.line + (int(line[1]) - 1 if line else 0), len(block.source.line_starts)))
        help = tr('between `+++` lines, write `dies = ["Odo"]`; for `dies: [Odo]`, use `---` lines')
        return Fields({}, (Problem("syntax-error", tr("this front matter is not valid TOML"), at, help),))
    # Zola and Hugo keep an author's own keys in a table.
    tables = [data.get("extra"), data.get("params"), data]
    entries = [_toml_entries(table, block, 0) for table in tables if isinstance(table, dict)]
    return Fields({key: entry for table in entries for key, entry in table.items()}, ())


def _toml_entries(table: dict[str, Any], within: Span, depth: int) -> dict[str, Entry]:
    """tomllib keeps no places, so each key and value is looked up in the text."""
    entries = {}
    for key, value in list(table.items())[:_MOST_FIELDS]:
        at = _find(rf"(?<![\w-]){re.escape(key)}(?=[\"']?\s*[=\].])", within)
        rest = within.source.span(at.start, within.end)
        entries[key] = Entry(Scalar(key, key, at), _toml_value(value, rest, depth + 1))
    return entries


def _toml_value(value: Any, within: Span, depth: int) -> Value:
    if depth > _DEEPEST:
        return Scalar(None, "", within.first_line())
    if isinstance(value, dict):
        return Mapping(_toml_entries(value, within, depth), within.first_line())
    if isinstance(value, list):
        return Sequence([_toml_value(item, within, depth + 1) for item in value[:_MOST_FIELDS]], within.first_line())
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return Scalar(value if isinstance(value, int | float) else text, text, _find(re.escape(text[:100]), within))


def _find(pattern: str, within: Span) -> Span:
    found = re.compile(pattern).search(within.source.text, within.start, within.end)
    return within.source.span(*found.span()) if found else within.first_line()
