"""Lowers markup, from the top of a passage to its bottom."""

from functools import cache

from storylint.formats.twine import tree
from storylint.formats.twine.effects import Effects
from storylint.formats.twine.limits import check_written_out
from storylint.formats.twine.lowering.clicks import ClickLowering
from storylint.formats.twine.lowering.contents import ContentLowering, letters
from storylint.formats.twine.lowering.expressions import ExpressionLowering
from storylint.formats.twine.lowering.facts import ASSEMBLED, Facts, effects_of_piece
from storylint.formats.twine.lowering.hooks import without_hooks
from storylint.formats.twine.lowering.inlining import Inlining
from storylint.formats.twine.lowering.map_links import without_map_links
from storylint.formats.twine.lowering.navigation import Navigation
from storylint.formats.twine.lowering.operations import IS, applied
from storylint.formats.twine.lowering.outcomes import SHOWN
from storylint.formats.twine.lowering.pages import Frame, Page
from storylint.formats.twine.lowering.records import QUESTIONS
from storylint.formats.twine.lowering.rewriting import is_repeatable
from storylint.formats.twine.lowering.variables import Variables
from storylint.formats.twine.walking import walk
from storylint.program.blocks import Abandon, Branch, End, Mark, Place
from storylint.program.builder import Builder
from storylint.program.expressions import FALSE, TRUE, Const, Unknown, Written

_STRUCTURAL = (tree.Include, tree.Call, tree.Jump, tree.Evaluate, tree.Region)


class NodeLowering:
    page: Page

    def __init__(
        self,
        facts: Facts,
        variables: Variables,
        builder: Builder,
        expressions: ExpressionLowering,
        navigation: Navigation,
    ) -> None:
        self._facts, self._variables, self._builder = facts, variables, builder
        self._expressions, self._navigation = expressions, navigation
        self.clicks: ClickLowering = ClickLowering(facts, variables, builder, expressions, navigation, self)
        self._planned = cache(self._plan)
        self._text_place = cache(lambda passage, at: Place(passage, at, "text"))
        self._contents = ContentLowering(facts, builder, self)
        self.inlining: Inlining = Inlining(facts, variables, builder, expressions, navigation, self.clicks, self)
        self.gotos = self.depth = self._count = 0

    def turn(self, body: tree.Body, frame: Frame, gotos: int = 0) -> None:
        """`gotos` is how many are due already."""
        self.gotos = gotos
        self.body(body, frame)

    def body(self, body: tree.Body, frame: Frame) -> None:
        nodes, last_to_act = self._planned(body, frame.is_generic)
        earlier = frame._replace(is_last=False) if last_to_act and frame.is_last else frame
        self._count += len(nodes)
        check_written_out(self._count, self._facts.unknown.is_boundless, self._facts.story.passages[self.page.name].at)
        self.depth += 1
        for index, node in enumerate(nodes):
            if not self._builder.current:
                self._stranded(nodes[index:], frame)
                break
            self._expressions.scope = frame.scope
            self._node(node, earlier if index < last_to_act else frame)
        self.depth -= 1

    def lead(self, frame: Frame, names: list[str] | None) -> None:
        """Notes a way out of the page."""
        if frame.is_own:
            self.page.has_way_out = True
            self.page.has_open_way |= not names
            self.page.own_successors.update(names or ())

    def _plan(self, body: tree.Body, is_generic: bool) -> tuple[tree.Body, int]:
        """The nodes to lower, and the position of the last that acts, which only SugarCube's go-to has to know."""
        is_harlowe = self._facts.is_harlowe
        nodes = without_hooks(body, self._expressions.may_fail, is_repeatable) if is_harlowe else body
        nodes = without_map_links(tuple(filter(self._matters, nodes)) if is_generic else nodes)
        acting = (index for index, node in enumerate(nodes) if not is_harlowe and self._facts.actions.acts(node))
        return nodes, max(acting, default=0)

    def _matters(self, node: tree.Node) -> bool:
        """In a header or sidebar, what only shows text is passed over."""
        return isinstance(node, _STRUCTURAL) or self._facts.actions.acts(node, with_links=True)

    def _stranded(self, nodes: tree.Body, frame: Frame) -> None:
        """Links below a go-to are never offered, and get that verdict unless the page leads there in another way."""
        for node in nodes if frame.is_own and not frame.is_silent else ():
            target = node.target if isinstance(node, tree.Link) else None
            if isinstance(target, tree.Constant) and target.value not in self.page.successors:
                self._node(node, frame)
        self._builder.goto(self._navigation.nowhere)

    def _node(self, node: tree.Node, frame: Frame) -> None:
        if isinstance(node, SHOWN):
            self._contents.note_outcome(node, frame)
        match node:
            case tree.Prose() if not frame.is_silent:
                self._contents.prose(node, frame)
            case tree.Evaluate():
                self._evaluate(node, frame)
            case tree.If():
                self._if(node, frame)
            case tree.Link() if not frame.is_silent:
                self._contents.sight_words(node.label if node.selector is None else "", frame)
                self.clicks.link(node, frame)
            case tree.Goto():
                self._goto(node, frame)
            case tree.Include():
                self.inlining.include(node, frame)
            case tree.Jump():
                self._jump(node, frame)
            case tree.Timer() if self.page.visit != "passing":
                self._timer(node, frame)
            case tree.Loop():
                self._loop(node, frame)
            case tree.Input():
                self.clicks.control(node, frame)
            case tree.Region():
                self._contents.region(node, frame)
            case tree.Revise():
                self._contents.revise(node, frame)
            case tree.Show():
                self._contents.show(node, frame)
            case tree.Silent():
                self.body(node.body, frame._replace(is_silent=True))
            case tree.Capture():
                self.body(node.body, frame._replace(captures=frame.captures + node.names))
            case tree.Call():
                self.inlining.call(node, frame)
            case tree.Script():
                self._script(node, frame)

    def _evaluate(self, node: tree.Evaluate, frame: Frame) -> None:
        if frame.contents and isinstance(node.expression, tree.Variable) and node.expression.name == "_contents":
            body, outer = frame.contents
            inner = outer._replace(regions=frame.regions, is_last=frame.is_last, is_silent=frame.is_silent, loop=None)
            self.body(body, inner._replace(is_conditional=frame.is_conditional))
            return
        possible = self._facts.types.of(node.expression)
        words = self._contents.words_in(possible) if node.is_printed and not frame.is_silent else []
        if not node.is_printed or not (possible.markup or possible.pieces or words):
            self._expressions.run(node.expression)
            return
        value = self._expressions.value(node.expression)
        if not isinstance(value, Const):
            self._builder.assign(held := self._variables.held(node), value)
            value = held
        self._contents.sight_printed(value, words, frame)
        for constant in sorted(possible.markup - set(frame.chain), key=lambda each: (str(each.at.path), each.at.start)):
            test = applied(IS, value, Const(constant.value))
            if not isinstance(test, Const) or test.value:
                with self._builder.only_if(test):
                    self.body(
                        constant.markup or (), frame._replace(chain=(*frame.chain, constant), is_conditional=True)
                    )
        effects = Effects()
        for piece in possible.pieces:
            effects.update(effects_of_piece(piece))
        if effects.goes_to or effects.shows:
            self.clicks.script(node, effects, self._facts.unknown.doubt(ASSEMBLED, node.expression.at), frame)

    def _if(self, node: tree.If, frame: Frame) -> None:
        builder, after = self._builder, self._builder.block()
        inner = frame._replace(is_conditional=True)
        for branch in node.branches:
            self._expressions.scope = frame.scope
            test = self._expressions.condition(branch.condition)
            if frame.scope.is_garbled:
                test = Unknown(self._facts.unknown.garbled(frame.passage))
            elif (test is TRUE or test is FALSE) and self._decides_by_mistake(node, branch.condition, frame):
                test = Written(test, branch.condition.at)
            if test is TRUE:
                self.body(branch.body, frame)
                break
            if test is not FALSE:
                then, otherwise = builder.block(), builder.block()
                builder.leave(Branch(test, then, otherwise), then)
                self._branch(branch.body, inner)
                builder.goto(after)
                builder.current = otherwise
        else:
            self._branch(node.otherwise, inner)
        builder.enter(after)

    def _decides_by_mistake(self, node: tree.If, condition: tree.Expression, frame: Frame) -> bool:
        """It asks about play, yet has only one answer. It is kept, to be blamed for the links that it shuts."""
        if frame.is_generic or frame.scope.arguments or frame.passage != self.page.name:
            return False
        asks = any(isinstance(each, tree.Operation) and each.operator in QUESTIONS for each in walk([condition]))
        return asks and self._facts.actions.acts(node, with_links=True)

    def _branch(self, body: tree.Body, frame: Frame) -> None:
        prose = next((node for node in body if isinstance(node, tree.Prose) and letters(node.words)), None)
        if prose and not frame.is_silent and not frame.is_generic and not frame.scope.arguments:
            self._builder.add(Mark(self._text_place(frame.passage, prose.at)))
        leads_on = any(isinstance(node, tree.Link) and node.target and not node.selector for node in body)
        self.body(body, frame._replace(leads_on=True) if leads_on else frame)

    def _timer(self, node: tree.Timer, frame: Frame) -> None:
        """One that only shows something later might as well show it now."""
        is_fixed = _is_fixed(node)
        if any(self._facts.actions.acts(each, with_links=not is_fixed) for each in node.body):
            self.clicks.timer(node, frame)
        else:
            self.body(node.body, frame._replace(is_generic=frame.is_generic or not is_fixed, timer=None))

    def _loop(self, node: tree.Loop, frame: Frame) -> None:
        builder = self._builder
        head, inside, step, after = (builder.block(node.condition.at) for _ in range(4))
        builder.enter(head)
        builder.leave(Branch(self._expressions.condition(node.condition), inside, after), inside)
        self.gotos += self._facts.actions.may_go(node.body)
        self.body(node.body, frame._replace(loop=(step, after), is_last=False, is_conditional=True))
        builder.enter(step)
        self.body(node.step, frame._replace(is_generic=False))
        builder.goto(head)
        builder.current = after

    def _goto(self, node: tree.Goto, frame: Frame) -> None:
        """Harlowe stops the passage. SugarCube runs the rest, and then goes to each target in turn."""
        builder, page, variables = self._builder, self.page, self._variables
        target = self._expressions.value(node.target)
        candidates = None if isinstance(target, Const) else self._facts.candidates(node.target)
        names = self._navigation.names(target, candidates)
        self.lead(frame, names)
        if names == []:
            self._expressions.draws.may(End())
        elif page.visit == "passing":
            builder.assign(variables.last_goto, target)
            page.note_gotos(names)
        elif self._facts.is_harlowe or (frame.is_last and not self.gotos):
            builder.add(Abandon())
            self._navigation.go(page, target, candidates)
        else:
            page.note_gotos(names)
            if self.gotos:
                page.has_second_goto = True
                first, second, after = builder.block(), builder.block(), builder.block()
                builder.leave(Branch(applied(IS, variables.first_goto, Const(None)), first, second), second)
                builder.assign(variables.last_goto, target)
                builder.goto(after)
                builder.current = first
            builder.assign(variables.first_goto, target)
            if self.gotos:
                builder.enter(after)
            self.gotos += 1

    def _jump(self, node: tree.Jump, frame: Frame) -> None:
        if node.kind == "stop":
            if frame.timer:
                self.page.switch(self._builder, frame.timer, False)
        elif node.kind == "return":
            if frame.after_call:
                self._builder.goto(frame.after_call)
        elif node.kind in ("break", "continue"):
            if frame.loop:
                self._builder.goto(frame.loop[node.kind == "break"])
        else:
            # A page whose only links undo, restart or load is an ending.
            self.page.has_open_way |= frame.is_own
            self._builder.leave(End())

    def _script(self, node: tree.Script, frame: Frame) -> None:
        effects, doubt = node.effects, self._facts.unknown.doubt("JavaScript in a passage", node.at)
        if (effects.goes_to or effects.shows) and not frame.is_silent:
            self.clicks.script(node, effects, doubt, frame)
        if effects.goes_to and not node.waits_for_click and not effects.is_deferred:
            self.lead(frame, None)
            with self._builder.only_if(Unknown(doubt)):
                self._navigation.go_by_script(self.page, effects.goes_to | effects.shows, doubt)
        elif effects.shows and frame.is_silent:
            self.clicks.script(node, effects, doubt, frame)
        elif effects.leaves and frame.is_own:
            self.lead(frame, None)
            self._expressions.draws.may(End())


def _is_fixed(timer: tree.Timer) -> bool:
    """What it shows does not depend on when it goes off."""
    return not timer.condition and not any(
        isinstance(each, tree.Variable | tree.Operation | tree.Include | tree.Call | tree.Revise)
        for each in walk(timer.body)
    )
