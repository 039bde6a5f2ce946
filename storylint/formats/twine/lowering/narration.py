"""A lowering for `play`, which also says what the passages show. No proof needs that."""

import re

from storylint.formats.twine import tree
from storylint.formats.twine.lowering.nodes import NodeLowering
from storylint.formats.twine.lowering.pages import Frame
from storylint.program.expressions import ANYTHING, Const, Expression
from storylint.source.text import Span

_LEADING = re.compile(r"[ \t\r\n]*\Z")
_TRAILING = re.compile(r"[ \t\r\n]*")
_NEARBY = 8


class NarratedLowering(NodeLowering):
    """It says texts, and variables that hold a printed value. An unknown value then spoils no other text."""

    def _matters(self, node: tree.Node) -> bool:
        return True

    def _node(self, node: tree.Node, frame: Frame) -> None:
        if not frame.is_silent:
            match node:
                case tree.Prose(words, at):
                    self._say(words, at)
                case tree.Link(label=label, at=at, selector=None):
                    self._say(f"[{label}]", at)
                case tree.Evaluate(expression, is_printed=True) if not isinstance(expression, tree.Assignment):
                    self._builder.assign(printed := self._variables.held(("printed", node)), self._printed(expression))
                    self._say(printed, expression.at)
        super()._node(node, frame)

    def _printed(self, expression: tree.Expression) -> Expression:
        """To work out a call might draw or assign a second time."""
        is_plain = isinstance(expression, tree.Variable | tree.Constant)
        return self._expressions.value(expression) if is_plain else ANYTHING

    def _say(self, part: object, at: Span) -> None:
        """With the white space that stands around it."""
        start, end = at.end - len(at.text.lstrip()), at.start + len(at.text.rstrip())
        before = _LEADING.search(at.source.text[max(0, start - _NEARBY) : start])
        after = _TRAILING.match(at.source.text, end)
        for each in (before and before[0], part, after and after[0]):
            self._builder.say(Const(each))
