"""What the scenario dialects have in common: blocks under ids, and links between them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from storylint.model import causes
from storylint.model.scenario import Link, Node
from storylint.source.problem import Problem
from storylint.source.text import Span
from storylint.source.tree import Mapping, Scalar, Sequence, Value


def blocks_under(top: Mapping, key: str) -> Iterator[tuple[Scalar, Mapping]]:
    """An id with no proper block under it still exists, so links to it are not broken."""
    for name, block in top.mapping(key).entries.values():
        yield name, block if isinstance(block, Mapping) else Mapping({}, block.span)


def link_at(block: Mapping, key: str) -> Link | None:
    target = block.scalar(key)
    return Link(target.text, target.span) if target and target.text else None


def first_node(nodes: dict[str, Node]) -> Link | None:
    return next((Link(node.id, node.span) for node in nodes.values()), None)


def flaws_by_node(problems: Iterable[Problem], top: Mapping) -> list[Problem]:
    """Marks each violation that cost the reader a part of the scenario as the cause of what then seems missing."""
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
                    _note_misplaced_tests(option.mappings("consequence"), lost)
                else:
                    note(None, option, cause)
        _note_misplaced_tests(node.mappings("on_enter"), lost)
    return [replace(problem, explains=(lost[problem.at],)) if problem.at in lost else problem for problem in problems]


def _note_misplaced_tests(consequences: list[Mapping], lost: dict[Span, str]) -> None:
    """`flag_set` written for `set_flag` is why the flag is never set."""
    for block in consequences:
        kind, name = block.scalar("type"), block.text("flag", "item")
        if kind and name and kind.text in ("flag_set", "has_item"):
            lost[kind.span] = causes.misplaced(name)
