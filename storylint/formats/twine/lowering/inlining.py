"""Writes out included passages and widgets where they are used."""

from storylint.formats.twine import tree
from storylint.formats.twine.lowering.clicks import ClickLowering
from storylint.formats.twine.lowering.expressions import ExpressionLowering
from storylint.formats.twine.lowering.facts import Facts, arguments_of
from storylint.formats.twine.lowering.navigation import Navigation
from storylint.formats.twine.lowering.pages import Frame, Turns
from storylint.formats.twine.lowering.variables import Variables
from storylint.formats.twine.walking import walk
from storylint.program.blocks import Mark, Switch
from storylint.program.builder import Builder
from storylint.program.expressions import Const, Unknown

_DEEPEST = 120
_MOST_INCLUDED = 60


class Inlining:
    def __init__(
        self,
        facts: Facts,
        variables: Variables,
        builder: Builder,
        expressions: ExpressionLowering,
        navigation: Navigation,
        clicks: ClickLowering,
        turns: Turns,
    ) -> None:
        self._facts, self._variables, self._builder = facts, variables, builder
        self._expressions, self._navigation, self._clicks, self._turns = expressions, navigation, clicks, turns
        self._widget_passages = {
            node: name
            for name, body in facts.bodies.items()
            for node in walk(body if facts.widgets else ())
            if isinstance(node, tree.Widget)
        }
        self.intricate: dict[tree.Include | tree.Call, None] = {}
        """Includes and widgets that cannot be written out, and have yet to be taken for unknown code."""

    def include(self, node: tree.Include, frame: Frame) -> None:
        builder, target = self._builder, self._expressions.value(node.target)
        names = self._navigation.names(
            target, None if isinstance(target, Const) else self._facts.candidates(node.target)
        )
        if (
            names is None
            or len(names) > _MOST_INCLUDED
            or not set(names).isdisjoint(frame.running)
            or self._turns.depth > _DEEPEST
        ):
            self._give_up(node, frame)
            return
        cases = {name: builder.block() for name in names} if not isinstance(target, Const) else {}
        after = builder.block()
        if cases:
            builder.leave(Switch(target, cases, after))
        for name in names:
            builder.current = cases.get(name, builder.current)
            if name in self._navigation.places:
                builder.add(Mark(self._navigation.places[name]))
            scope = frame.scope._replace(is_garbled=self._facts.story.markup[name].is_garbled)
            inner = _entered(frame, node, name)._replace(passage=name, scope=scope)
            self._turns.body(
                self._facts.bodies[name], inner._replace(is_conditional=frame.is_conditional or bool(cases))
            )
            builder.goto(after)
        builder.enter(after)

    def call(self, node: tree.Call, frame: Frame) -> None:
        widget = self._facts.widgets.get(node.name)
        if not widget:
            self._expressions.run(tree.unknown(node.at, *node.arguments))
            doubt = self._facts.unknown.doubt_about(node)
            self._forget_result(node)
            if (effects := self._facts.unknown.handed_over(node)).goes_to or effects.shows:
                self._clicks.script(node, effects, doubt, frame)
            if node.contents:
                with self._builder.only_if(Unknown(doubt)):
                    self._turns.body(node.contents, frame._replace(is_conditional=True))
        elif f"<<{node.name}" in frame.running or self._turns.depth > _DEEPEST:
            self._give_up(node, frame)
            self._forget_result(node)
        else:
            values = [self._expressions.value(each) for each in node.arguments]
            for index, value in enumerate(values):
                if not isinstance(value, Const):
                    values[index] = held = self._variables.held(
                        (node, frame.chain if node not in frame.chain else (), index)
                    )
                    self._builder.assign(held, value)
            scope = frame.scope._replace(arguments=(arguments_of(node.name), tuple(values)))
            contents = (node.contents, frame) if node.contents is not None else None
            inner = _entered(frame, node, f"<<{node.name}")._replace(scope=scope, contents=contents, loop=None)
            inner = inner._replace(caller=frame.caller or (frame.passage, node.at))
            after = self._builder.block() if tree.is_custom_macro(node.name) else None
            if after:
                inner = inner._replace(after_call=after, is_generic=False, is_conditional=True)
            self._turns.body(widget.body, inner._replace(passage=self._widget_passages[widget]))
            if after:
                self._builder.enter(after)

    def _forget_result(self, node: tree.Call) -> None:
        if tree.is_custom_macro(node.name):
            result = self._variables.of(tree.result_of(node.name))
            self._builder.assign(result, Unknown(self._facts.unknown.doubt_about(node)))

    def _give_up(self, node: tree.Include | tree.Call, frame: Frame) -> None:
        if node.at not in self._facts.unknown.intricate:
            self.intricate[node] = None
            return
        effects, doubt = self._facts.unknown.intricate[node.at]
        if effects.goes_to or effects.shows:
            self._clicks.script(node, effects, doubt, frame)


def _entered(frame: Frame, node: tree.Node, name: str) -> Frame:
    """A click may run the same include again, and must then come to the same links."""
    step = name if isinstance(node, tree.Include) and frame.scope.is_later else node
    chain = frame.chain[: frame.chain.index(step)] if step in frame.chain else frame.chain
    return frame._replace(chain=(*chain, step), running=(*frame.running, name))
