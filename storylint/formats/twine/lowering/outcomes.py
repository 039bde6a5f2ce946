"""The text that a passage shows in place of a link. Where a player is left with it, that may well be an ending."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from storylint.formats.twine.lowering.records import QUESTIONS
from storylint.formats.twine.tree import (
    Body,
    Call,
    Constant,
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
    Revise,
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
    replacements = (each.body for each in walk(body) if isinstance(each, Revise) and each.replaces)
    bare = (item for each in replacements if not _leads_on(each) for item in walk(each))
    return {*filter(_is_shown, bare), *_of_decisions(body, frozenset())}


def _of_decisions(body: Body, decisive: Set[str]) -> Iterator[Node | Expression]:
    """What a branch without a link shows, if a link hangs on the same decision, or on a test of the same thing.

    `decisive` is what links further out hang on. A test further in has no say until play comes to it.
    """
    decisions = [(each, any(map(_leads_on, each.branches))) for each in _outermost(body)]
    decisive = decisive | {name for each, leads_on in decisions if leads_on for name in each.subjects}
    for decision, leads_on in decisions:
        is_related = leads_on or not decisive.isdisjoint(decision.subjects)
        for branch in decision.branches:
            is_bare = is_related and not _leads_on(branch)
            yield from filter(_is_shown, walk(branch)) if is_bare else _of_decisions(branch, decisive)


def _outermost(siblings: Iterable[Node | Expression]) -> list[_Decision]:
    found: list[_Decision] = []
    chain: _Decision | None = None
    for item in siblings:
        if isinstance(item, If):
            branches = [*(each.body for each in item.branches), item.otherwise]
            found.append(_Decision([each.condition for each in item.branches], branches))
        elif not isinstance(item, Hook) or (item.test == "if" and isinstance(item.condition, Constant)):
            found += _outermost(parts(item))
        else:
            if item.test == "if" or not chain:
                found.append(chain := _Decision([], []))
            chain.tests.append(item.condition)
            chain.branches.append(item.body)
    return found


def _is_shown(item: Node | Expression) -> bool:
    return item.is_printed if isinstance(item, Evaluate) else isinstance(item, SHOWN)


def _leads_on(branch: Body) -> bool:
    return any(isinstance(each, Link | Goto) and each.target for each in walk(branch))
