"""The data at the head of a chapter file: fenced YAML, and the unfenced blocks that some templates leave."""

import json
import re
from typing import NamedTuple

from storylint.manuscript.plan.values import is_placeholder
from storylint.source.memo import Memo
from storylint.source.problem import Problem, UnreadableError
from storylint.source.schema import load_schema
from storylint.source.shape import check_shape
from storylint.source.text import Source, whole_file
from storylint.source.tree import Entry, Mapping, Scalar, Value, plain
from storylint.source.yaml import parse_yaml

_EOL = r"(?:\r\n|\r|\n|\Z)"
_OPENING = re.compile(
    rf"\s*+---[ \t]*{_EOL}(?=(?:[ \t]*+(?:#[^\r\n]*+)?[\r\n])*+ *[\"']?[\w-]+(?: [\w-]+){{0,2}}[\"']? ?:\s)"
)
_CLOSING = re.compile(rf"(?<=[\r\n])(?:---|\.\.\.)[ \t]*{_EOL}")
_TOML = re.compile(rf"\+\+\+[ \t]*[\r\n].*?[\r\n]\+\+\+[ \t]*{_EOL}", re.DOTALL)
_KEY_LINE = rf"[a-z][a-z0-9_-]*:(?:[ \t][^\r\n]*+)?{_EOL}"
_CAPTION = r"(?:(?:# )?---[^\r\n]*+|# 회차 정보[^\r\n]*+)"
_UNFENCED = re.compile(
    rf"(?:\s|{_CAPTION})*+(?P<yaml>{_KEY_LINE}(?:{_KEY_LINE}|(?:[ \t]+\S|- |#\s+- |# [a-z_]+:)[^\r\n]*+{_EOL})*+)"
    rf"(?:\s*+(?:# )?---[ \t]*{_EOL})?"
)
_TELLING_KEY = re.compile(r"(?<![^\r\n])(?:[a-z0-9]+_\w+|title|tags|chapter|episode|status|pov|layout|tension):")


class FrontMatter(NamedTuple):
    data: Mapping
    end: int
    """Where the chapter's body starts."""
    problems: tuple[Problem, ...] = ()


def no_front_matter(source: Source) -> Mapping:
    return Mapping({}, source.span(0, 0) if source.text else whole_file(source.path))


def body_start(source: Source) -> int:
    """A quick estimate, made without parsing."""
    opening = _OPENING.match(source.text)
    closing = _CLOSING.search(source.text, opening.end()) if opening else None
    end = closing.end() if closing else 0
    while (block := _UNFENCED.match(source.text, end)) and _TELLING_KEY.search(block["yaml"]):
        end = block.end()
    return end


def read_front_matter(source: Source) -> FrontMatter:
    entries: dict[str, Entry] = {}
    problems: list[Problem] = []
    end = 0
    if toml := _TOML.match(source.text):
        end = toml.end()
    elif (opening := _OPENING.match(source.text)) and (closing := _CLOSING.search(source.text, opening.end())):
        try:
            document = parse_yaml(source, opening.end(), closing.start())
            entries, end = dict(document.top.entries), closing.end()
            problems.extend(document.problems)
        except UnreadableError as error:
            # Without a key that front matter has, this is prose between two scene breaks.
            if _TELLING_KEY.search(source.text, opening.end(), closing.start()) or not _has_gap(
                source, closing.start()
            ):
                problems.append(error.problem)
                end = closing.end()
    while (block := _UNFENCED.match(source.text, end)) and _TELLING_KEY.search(block["yaml"]):
        entries = _lenient(source, *block.span("yaml")) | entries
        end = block.end()
    return FrontMatter(Mapping(entries, source.span(0, end)), end, tuple(problems))


def shape_problems(data: Mapping, memo: Memo) -> tuple[Problem, ...]:
    """Faults in storylint's own keys. Any other key is some other tool's."""
    known = load_schema("front-matter")["properties"] if data.entries else ()
    ours = Mapping(
        {key: entry for key, entry in data.entries.items() if key in known and not _is_blank(entry.value)}, data.span
    )
    if not ours.entries:
        return ()
    is_sound = memo.remember(
        "front-matter", json.dumps(plain(ours)), lambda: not check_shape(ours, "front-matter").problems
    )
    return () if is_sound else check_shape(ours, "front-matter").problems


def _is_blank(value: Value) -> bool:
    return isinstance(value, Scalar) and is_placeholder(value)


def _has_gap(source: Source, end: int) -> bool:
    return any(not line.strip() for line in source.text[:end].strip().splitlines())


def _lenient(source: Source, start: int, end: int) -> dict[str, Entry]:
    """Nothing says that an unfenced block is YAML, so its faults are none."""
    try:
        return parse_yaml(source, start, end).top.entries
    except UnreadableError:
        return {}
