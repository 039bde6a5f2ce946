"""Lowers text, lines of logic, conditionals and alternatives."""

from abc import abstractmethod
from collections.abc import Iterable
from itertools import count, filterfalse, groupby, islice

from storylint.branching.words import quote
from storylint.formats.ink import syntax
from storylint.formats.ink.lowering.calls import CallLowering
from storylint.formats.ink.runtime.operators import LONGEST_STRING
from storylint.formats.ink.runtime.text import Sign, joined
from storylint.formats.ink.syntax import Node, Text, Weave
from storylint.program.blocks import TEXT, Block, Branch, Mark, Place, Switch
from storylint.program.expressions import Apply, Const, Expression, Operation, Variable, Written, plain
from storylint.program.values import UNKNOWN
from storylint.source.text import Span

_LOGIC = (syntax.Assignment, syntax.Call, syntax.Divert, syntax.Choice, syntax.Return)
_JOIN = Operation("join", lambda parts: text if len(text := joined(parts)) <= LONGEST_STRING else UNKNOWN)
_PARTS = Operation("parts", lambda *parts: parts)
_SIZE = Operation("size", len)
_UNDEALT = Operation(
    "undealt", lambda dealt, nth: next(islice(filterfalse(dealt.__contains__, count()), abs(nth), None))
)
_DEAL = Operation("deal", lambda dealt, card: dealt | {card})


class ContentLowering(CallLowering):
    marks_text = True
    """Off within the text of a choice, which is evaluated even where nobody sees it."""

    @abstractmethod
    def weave_in_braces(self, weave: Weave) -> None:
        """One branch or element."""

    def content(self, nodes: Iterable[Node]) -> None:
        for is_text, run in groupby(nodes, lambda node: isinstance(node, Text)):
            if not is_text:
                for node in run:
                    self._node(node)
                continue
            texts = [node for node in run if isinstance(node, Text)]
            if not self.builder.current:
                self.mark_text(texts, "this text")
            if self.builder.current:
                self.say(Const("".join(text.text for text in texts)))

    def mark_text(self, nodes: Iterable[Node], name: str, at: Span | None = None) -> None:
        """Asks for a verdict on these nodes, if they hold words. A function serves many callers, and gets none."""
        first = next((node for node in nodes if isinstance(node, Text) and node.text.strip()), None)
        if first and self.marks_text and not self.frame.is_function:
            self.builder.add(Mark(self.texts.setdefault(first, Place(name, at or first.at, "text"))))

    def string(self, parts: list[Node], sink: Variable) -> Expression:
        return Apply(_JOIN, (self.captured(parts, sink),))

    def captured(self, parts: list[Node], sink: Variable) -> Expression:
        """What the parts say, as a tuple."""
        said = [part for part in parts if not isinstance(part, syntax.Tag) or self._has_logic(part)]
        if all(isinstance(part, Text | syntax.Print) and not self.has_effects(part) for part in said):
            values = (self.value(part.value) if isinstance(part, syntax.Print) else _text(part) for part in said)
            return Apply(_PARTS, tuple(values))
        outer = self.frame.sink, self.marks_text
        before = self.spilled(sink) if self.frame.sink is not TEXT else None
        self.frame.sink, self.marks_text = sink, False
        self.builder.assign(sink, Const(()))
        self.content(said)
        result = self.spilled(sink)
        self.builder.assign(sink, before or Const(()))
        self.frame.sink, self.marks_text = outer
        return result

    def _has_logic(self, node: Node) -> bool:
        return any(isinstance(each, _LOGIC) for each in syntax.walk(node))

    def _node(self, node: Node) -> None:
        match node:
            case syntax.Glue() if self.builder.current:
                self.say(Const(Sign.GLUE))
            case syntax.Tag() if self.builder.current:
                marks_text, self.marks_text = self.marks_text, False
                self.say(Const(Sign.TAG))
                self.content(node.parts)
                self.say(Const(Sign.END_TAG))
                self.marks_text = marks_text
            case syntax.Print():
                self.say(self.value(node.value))
            case syntax.Divert():
                self.divert(node)
            case syntax.Conditional():
                self._conditional(node)
            case syntax.Alternatives():
                self._alternatives(node)
            case syntax.Return() if self.frame.is_function:
                remembers = self.frame.scope.symbol in self.inference.remembering
                self.leave_function(self.value(node.value, remembers) if node.value else Const(None))
            case syntax.Return():
                self.builder.goto(self.failing("`return` is reached outside a function", node.at))
            case syntax.Assignment() | syntax.Call():
                if isinstance(node, syntax.Assignment):
                    self.assign(node)
                else:
                    self.value(node)
                if self.has_effects(node):
                    self.say(Const("\n"))

    def _conditional(self, node: syntax.Conditional) -> None:
        builder = self.builder
        subject = self.value(node.subject) if node.subject else None
        if subject and any(branch.test and self.has_effects(branch.test) for branch in node.branches):
            subject = self.spilled(subject)
        ends: list[Block | None] = []
        for branch in node.branches:
            otherwise = None
            if not branch.is_else:
                test = self._test(node, branch, subject)
                builder.leave(Branch(test, then := builder.block(), otherwise := builder.block()), then)
            self.mark_text(branch.body.items, "this branch")
            if node.at.first_line() != node.at:
                self.say(Const("\n"))
            self.weave_in_braces(branch.body)
            ends.append(builder.current)
            builder.current = otherwise
        self._join([*ends, builder.current])

    def _test(self, node: syntax.Conditional, branch: syntax.Branch, subject: Expression | None) -> Expression:
        if not (subject and node.subject):
            assert branch.test
            return self.condition(branch.test)
        if not branch.test:
            return Written(subject, node.subject.at)
        types = self.inference.types(node.subject), self.inference.types(branch.test)
        test = self.operate("==", [subject, self.value(branch.test)], types, branch.at)
        return Written(test, branch.test.at, quote(f"{node.subject.at.text} == {branch.test.at.text}"))

    def _join(self, ends: list[Block | None]) -> None:
        after = self.builder.block() if any(ends) else None
        for end in filter(None, ends):
            assert after
            self.builder.current = end
            self.builder.goto(after)
        self.builder.current = after

    def _alternatives(self, node: syntax.Alternatives) -> None:
        """A shuffle that only prints is dealt in order, which is one way for it to fall."""
        builder = self.builder
        starts = [builder.block() for _ in range(len(node.elements) + ("once" in node.kinds))]
        steers = self.frame.sink is self.hidden("string", initial=()) or self._has_logic(node)
        if "shuffle" in node.kinds and steers:
            self._deal(node, starts)
        else:
            passes = self.counter("alternatives", node)
            builder.leave(Switch(passes, dict(enumerate(starts[:-1])), starts[-1]))
            for index, start in enumerate(starts):
                if start is not starts[-1] or node.kinds.isdisjoint({"once", "stopping"}):
                    with builder.within(start):
                        builder.assign(passes, Const((index + 1) % len(starts)), node.at)
        ends: list[Block | None] = [*starts[len(node.elements) :]]
        for element, start in zip(node.elements, starts, strict=False):
            builder.current = start
            if node.at.first_line() != node.at:
                self.say(Const("\n"))
            self.weave_in_braces(element)
            ends.append(builder.current)
        self._join(ends)

    def _deal(self, node: syntax.Alternatives, starts: list[Block]) -> None:
        """No element comes again before all have come."""
        builder = self.builder
        dealt = self.counter("dealt", node, frozenset())
        is_endless = node.kinds == {"shuffle"}
        size = len(starts) - (not is_endless)
        is_spent = plain(Apply(_SIZE, (dealt,)), "==", Const(size))
        with builder.only_if(is_spent):
            if is_endless:
                builder.assign(dealt, Const(frozenset()))
            else:
                builder.goto(starts[-1])
        nth = self.draw(node.at, Const(0), plain(Const(size - 1), "-", Apply(_SIZE, (dealt,))))
        card = self.spilled(Apply(_UNDEALT, (dealt, nth)))
        builder.assign(dealt, Apply(_DEAL, (dealt, card)), node.at)
        builder.leave(Switch(card, dict(enumerate(starts[: max(size - 1, 0)])), starts[max(size - 1, 0)]))


def _text(node: Node) -> Const:
    assert isinstance(node, Text)
    return Const(node.text)
