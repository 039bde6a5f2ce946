"""Twine's own words for findings."""

from collections.abc import Collection, Set

from storylint.branching.words import Words
from storylint.formats.twine.values import Odd
from storylint.model.severity import Severity
from storylint.program.blocks import Block
from storylint.program.expressions import Variable
from storylint.program.values import Value


class TwineWords(Words):
    node = "passage"
    option = "link"
    link = "link"
    gist = "out of every player's reach because of this"
    folds_pasted_guards = True
    stuck = Severity.WARNING
    declare_ending = "tag the passage `ending`"

    def __init__(self, outcomes: Set[Block] = frozenset()) -> None:
        """`outcomes` are where a player waits who is shown text in place of a link."""
        self._outcomes = outcomes

    def may_be_ending(self, asks: Collection[Block], has_shut_exit: bool) -> bool:
        """An accident shows in a link that is hidden from this player, with nothing in its place."""
        return not has_shut_exit or not self._outcomes.isdisjoint(asks)

    def value(self, variable: Variable, value: Value) -> str | None:
        return "undefined" if value is None else "NaN" if value is Odd.NAN else super().value(variable, value)
