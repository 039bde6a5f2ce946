"""Turns a scenario's schema violations into causes: one for each mistake, standing for what then seems missing."""

import re
from collections.abc import Iterator
from dataclasses import replace

from storylint.formats.kleene.reader.outline import blocks_under
from storylint.formats.kleene.reader.stray_keys import lost_with
from storylint.model import causes
from storylint.source.problem import Problem, Related
from storylint.source.text import Span
from storylint.source.tree import Entry, Mapping, Scalar, Sequence, Value

_MOST_APART = 3
_LOGIC_KEYS = ("precondition", "conditions", "consequence", "consequences", "on_enter")
_LACK = re.compile(r" has no .*")


def as_causes(violations: tuple[Problem, ...], top: Mapping) -> list[Problem]:
    if not violations:
        return []
    lost = _lost_parts(top)
    values = {key.span: value for key, value in _entries_in(top)}
    blocks = _logic_blocks(top)
    kinds: dict[str, list[Problem]] = {}
    for problem in violations:
        lack = _LACK.search(problem.message)
        explains: tuple[str, ...] = (lost[problem.at],) if problem.at in lost else ()
        # A block that only lacks a key, or whose key is respelt, is still read.
        if problem.at in values and not lack and not problem.replacements:
            explains += lost_with(values[problem.at])
        if problem.at.start in blocks:
            explains += (causes.not_understood(blocks[problem.at.start]),)
        kind = lack[0] if lack and problem.at in values else problem.message
        kinds.setdefault(kind, []).append(replace(problem, explains=explains))
    return [each for alike in kinds.values() for each in ([_habit(alike)] if len(alike) > _MOST_APART else alike)]


def _habit(alike: list[Problem]) -> Problem:
    """The same mistake all through a file is one finding."""
    first, *others = sorted(alike, key=lambda problem: problem.at.start)
    return replace(
        first,
        message=f"{first.message}, and the same goes for other places",
        related=tuple(Related(other.at, other.message) for other in others),
        replacements=tuple(edit for problem in alike for edit in problem.replacements),
        explains=tuple(cause for problem in alike for cause in problem.explains),
    )


def _entries_in(value: Value) -> Iterator[Entry]:
    if isinstance(value, Mapping):
        for entry in value.entries.values():
            yield entry
            yield from _entries_in(entry.value)
    elif isinstance(value, Sequence):
        for item in value.items:
            yield from _entries_in(item)


def _logic_blocks(top: Mapping) -> dict[int, Span]:
    """For each offset at which a violation may begin, the innermost condition or consequence that it would spoil."""
    found: dict[int, Span] = {}
    for key, value in _entries_in(top):
        if key.text in _LOGIC_KEYS:
            if not isinstance(value, Sequence):
                found[key.span.start] = value.span
            for block in value.items if isinstance(value, Sequence) else [value]:
                parts = (block, *(part for entry in _entries_in(block) for part in entry))
                found.update((part.span.start, block.span) for part in parts)
    return found


def _lost_parts(top: Mapping) -> dict[Span, str]:
    """Where a violation would cost the reader a part of the outline, and the cause that it then stands for."""
    lost: dict[Span, str] = {}

    def note(key: Scalar | None, value: Value, cause: str) -> None:
        lost[value.span.first_line()] = cause
        if key:
            lost[key.span] = cause

    def expect(block: Mapping, key: str, kind: type, cause: str) -> None:
        if key in block and not isinstance(block.entries[key].value, kind):
            note(*block.entries[key], cause)

    for key in ("nodes", "endings"):
        expect(top, key, Mapping, causes.MALFORMED_OUTLINE)
    expect(top, "start_node", Scalar, causes.MALFORMED_OUTLINE)
    for name, node in blocks_under(top, "nodes"):
        cause = causes.malformed(name.text)
        choice = node.mapping("choice")
        expect(top.mapping("nodes"), name.text, Mapping, cause)
        expect(node, "choice", Mapping, cause)
        for owner, key in ((choice, "options"), (node, "choices")):
            expect(owner, key, Sequence, cause)
            for option in owner.items(key):
                if isinstance(option, Mapping):
                    expect(option, "next_node", Scalar, cause)
                    expect(option, "next", Scalar, cause)
                    lost.update((key.span, cause) for key, _ in _entries_in(option) if key.text == "next_node")
                    _note_misplaced_tests(option.mappings("consequence"), lost)
                else:
                    note(None, option, cause)
        _note_misplaced_tests(node.mappings("on_enter"), lost)
    return lost


def _note_misplaced_tests(consequences: list[Mapping], lost: dict[Span, str]) -> None:
    """`flag_set` written for `set_flag` is why the flag is never set."""
    for block in consequences:
        kind, name = block.scalar("type"), block.text("flag", "item")
        if kind and name and kind.text in ("flag_set", "has_item"):
            lost[kind.span] = causes.misplaced(name)
