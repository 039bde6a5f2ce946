"""The text that a passage shows in place of a link. Where a player is left with it, that may well be an ending."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from storylint.formats.twine.lowering.records import QUESTIONS
from storylint.formats.twine.tree import (
    Body,
    Call,
    Evaluate,
    Expression,
    Goto,
    Hook,
    If,
    Include,
    Link,
    Node,
    Operation,
    Prose,
    Variable,
)
from storylint.formats.twine.walking import parts, walk

SHOWN = (Prose, Include, Call, Evaluate)


class _Decision(NamedTuple):
    """An `if` with its `else` branches."""

    tests: list[Expression]
    branches: list[Body]

    @property
    def subjects(self) -> set[str]:
        read = list(walk(self.tests))
        questions = {each.operator for each in read if isinstance(each, Operation) and each.operator in QUESTIONS}
        return questions | {each.name for each in read if isinstance(each, Variable)}


def outcomes(body: Body) -> set[Node | Expression]:
    """What is shown by a branch without a link, if a link hangs on the same decision, or on a like test."""
    decisions = [(each, any(map(_leads_on, each.branches))) for each in _decisions(body)]
    decisive = {name for each, leads_on in decisions if leads_on for name in each.subjects}
    related = (each for each, leads_on in decisions if leads_on or not decisive.isdisjoint(each.subjects))
    bare = (branch for each in related for branch in each.branches if not _leads_on(branch))
    return {item for branch in bare for item in walk(branch) if _is_shown(item)}


def _decisions(body: Body) -> Iterator[_Decision]:
    yield from _chains(body)
    for item in walk(body):
        yield from _chains(parts(item))
        if isinstance(item, If):
            branches = [*(each.body for each in item.branches), item.otherwise]
            yield _Decision([each.condition for each in item.branches], branches)


def _chains(siblings: Iterable[Node | Expression]) -> list[_Decision]:
    chains: list[_Decision] = []
    for hook in (each for each in siblings if isinstance(each, Hook)):
        if hook.test == "if" or not chains:
            chains.append(_Decision([], []))
        chains[-1].tests.append(hook.condition)
        chains[-1].branches.append(hook.body)
    return chains


def _is_shown(item: Node | Expression) -> bool:
    return item.is_printed if isinstance(item, Evaluate) else isinstance(item, SHOWN)


def _leads_on(branch: Body) -> bool:
    return any(isinstance(each, Link | Goto) and each.target for each in walk(branch))
