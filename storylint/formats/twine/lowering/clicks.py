"""Lowers what the player can do on a page: links, controls, waiting for a timer."""

import re
from collections.abc import Callable, Hashable
from functools import cache

from storylint.formats.twine import tree
from storylint.formats.twine.effects import Effects
from storylint.formats.twine.html_tags import visible
from storylint.formats.twine.lowering.expressions import ExpressionLowering
from storylint.formats.twine.lowering.facts import Facts
from storylint.formats.twine.lowering.navigation import Navigation
from storylint.formats.twine.lowering.operations import IS, WITH_NEW_ROW, WITH_ROW, applied
from storylint.formats.twine.lowering.pages import Clickable, Copies, Frame, Turns, Variant
from storylint.formats.twine.lowering.variables import Variables
from storylint.formats.twine.values import Array, number
from storylint.program.blocks import Block, Choice, Goto, Offer
from storylint.program.builder import Builder
from storylint.program.expressions import TRUE, Const, Doubt, Expression, Not, Unknown, Variable

WAIT = "(wait)"
_ARGUMENT = re.compile(r"[_$]args\[([0-9])\]")


class ClickLowering:
    def __init__(
        self,
        facts: Facts,
        variables: Variables,
        builder: Builder,
        expressions: ExpressionLowering,
        navigation: Navigation,
        turns: Turns,
    ) -> None:
        self._facts, self._variables, self._builder = facts, variables, builder
        self._expressions, self._navigation, self._turns = expressions, navigation, turns
        self._choice = cache(Choice)

    def link(self, link: tree.Link, frame: Frame) -> None:
        page, builder, key = self._turns.page, self._builder, (link, frame.chain)
        target = self._expressions.value(link.target) if link.target else None
        if isinstance(target, Const) and target.value is None:
            target = None
        candidates = self._facts.candidates(link.target) if link.target and not isinstance(target, Const) else None
        # Where it leads, and what it has captured, is fixed when it is drawn.
        kept = {self._variables.held((*key, name)): self._variables.of(name) for name in frame.captures}
        copies: dict[Variable, Expression] = dict(kept)
        guard: Expression = TRUE
        if target is self._variables.previous:
            guard = Not(applied(IS, target, Const("")))
        elif target and not isinstance(target, Const | Unknown):
            copies[held := self._variables.held(key)] = target
            target = held
        for variable, value in copies.items():
            builder.assign(variable, value)
        if key not in page.clickables:
            leaves = target is not None or _surely_leaves(link.body)
            is_way = leaves or any(self._facts.actions.acts(node, with_links=True) for node in link.body)
            # A link out of the story, or to no passage, is no step that a player could take in it.
            is_broken = isinstance(target, Const) and not self._navigation.names(target, None) and not link.body
            is_away = any(isinstance(node, tree.Jump) and node.kind == "away" for node in link.body)
            label = _shown_label(link, frame)
            # The author knows a link that a widget labels by where the widget is called.
            passage, at = frame.caller if frame.caller and label != link.label else (frame.passage, link.at)
            choice = self._choice(passage, label or "(picture)", at, is_broken or is_away)
            clickable = self._new(key, choice, frame, is_way)
            clickable.guard, clickable.selector = guard, link.selector
            page.changes |= not leaves or link.selector is not None
            is_used_up = not link.repeats and not leaves
            clickable.stays = not is_used_up and not frame.is_conditional
            if frame.loop and (copies or is_used_up):
                drawn = Variable(f"copies of {choice.name}", Array(()), hidden=True)
                page.temporaries[drawn] = None
                clickable.copies = Copies(drawn, tuple(copies), is_used_up)
            if target:
                self._turns.lead(frame, self._navigation.names(target, candidates))

            def click() -> None:
                if is_used_up and not clickable.copies:
                    page.switch(builder, clickable.flag, False)
                for held, variable in kept.items():
                    builder.assign(variable, held)
                self._follow(link.body, frame, target, candidates)

            clickable.variants.append(Variant(None, label, self._later(click)))
        self._offer(page.clickables[key], frame, tuple(copies))

    def timer(self, timer: tree.Timer, frame: Frame) -> None:
        page, key = self._turns.page, (timer, frame.chain)
        if key not in page.clickables:
            clickable = self._new(key, self._choice(frame.passage, WAIT, timer.at, True), frame, is_way=True)
            is_once = not timer.repeats or _surely_leaves(timer.body)
            clickable.condition = timer.condition
            clickable.seconds = timer.seconds if is_once and not frame.scope.is_later and not timer.condition else None
            page.changes = True

            def fire() -> None:
                if is_once:
                    page.switch(self._builder, clickable.flag, False)
                self._follow(
                    timer.body, frame._replace(timer=clickable.flag if timer.repeats else frame.timer), None, None
                )

            clickable.variants.append(Variant(None, WAIT, self._later(fire)))
        page.switch(self._builder, page.clickables[key].flag, True)

    def control(self, control: tree.Input, frame: Frame) -> None:
        page, key, expressions = self._turns.page, (control, frame.chain), self._expressions
        keys = [expressions.value(each) for each in control.keys]
        default = control.default and expressions.value(control.default)
        options: list[tuple[str, Expression | tree.Expression]] = [
            (label, value if label == tree.ANY_OPTION else expressions.value(value)) for label, value in control.options
        ] or list(self._typed(control))
        if not options:
            default = expressions.draws.typed(control.at, default or expressions.value(control.variable))
        if default:
            expressions.store(control.variable, keys, default, control.at)
        if frame.is_silent:
            return
        if control.target:
            self.link(tree.Link("(Enter)", control.target, (), control.at), frame)
        if options and key not in page.clickables:
            choice = self._choice(frame.passage, f"({control.kind} for {control.variable.name})", control.at, True)
            clickable = self._new(key, choice, frame, is_way=False)
            page.changes = True
            for label, value in options:
                with self._builder.within(block := self._builder.block()):
                    chosen = expressions.value(value) if isinstance(value, tree.Expression) else value
                    expressions.store(control.variable, keys, chosen, control.at)
                    self._builder.goto(page.again)
                clickable.variants.append(Variant((control.kind, label), _action(control.kind, label), block))
        if options:
            page.switch(self._builder, page.clickables[key].flag, True)

    def script(self, key: Hashable, effects: Effects, doubt: Doubt, frame: Frame) -> None:
        """Unknown code that may give the player a way on."""
        page = self._turns.page
        if (key, frame.chain) not in page.clickables:
            clickable = self._new(
                (key, frame.chain), self._choice(frame.passage, "(script)", doubt.at, True), frame, True
            )
            clickable.guard = Unknown(doubt)
            names = effects.goes_to | effects.shows
            clickable.variants.append(
                Variant(None, "", self._later(lambda: self._navigation.go_by_script(page, names, doubt)))
            )
            self._turns.lead(frame, None)
        self._offer(page.clickables[key, frame.chain], frame, ())

    def _typed(self, control: tree.Input) -> list[tuple[str, Expression]]:
        answers = self._facts.answers.answers(control.variable.name)
        texts = [text for text in answers.texts if control.kind == "text" or _is_number(text)]
        typed: list[tuple[str, Expression]] = [
            (text, Const(text if control.kind == "text" else number(float(text)))) for text in texts
        ]
        return typed if answers.are_all else [*typed, ("…", self._expressions.draws.typed(control.at, None))]

    def _new(self, key: Hashable, choice: Choice, frame: Frame, is_way: bool) -> Clickable:
        page = self._turns.page
        page.clickables[key] = Clickable(choice, page.new_flag(f"shows {choice.name}"), frame, [], is_way)
        return page.clickables[key]

    def _offer(self, clickable: Clickable, frame: Frame, captures: tuple[Variable, ...]) -> None:
        self._turns.page.switch(self._builder, clickable.flag, True)
        if copies := clickable.copies:
            add = WITH_ROW if copies.is_used_up else WITH_NEW_ROW
            self._builder.assign(copies.drawn, applied(add, copies.drawn, *copies.captures))
        if clickable.selector is None:
            _, text, target = clickable.variants[0]
            self._builder.add(
                Offer(clickable.choice, clickable.guard, target, Const(text), captures if frame.loop else ())
            )

    def _later(self, lower: Callable[[], None]) -> Block:
        block = Block(exit=Goto(self._navigation.nowhere))

        def lower_there() -> None:
            self._builder.blocks.append(block)
            self._builder.current = block
            lower()

        self._turns.page.clicks.append(lower_there)
        return block

    def _follow(self, body: tree.Body, frame: Frame, target: Expression | None, candidates: list[str] | None) -> None:
        page, builder = self._turns.page, self._builder
        later = frame._replace(
            scope=frame.scope._replace(is_later=True), running=(), loop=None, is_last=True, is_conditional=True
        )
        if not frame.scope.arguments and not frame.contents:
            # Passages that show each other on a click would else be written out once for every order of clicks.
            later = later._replace(chain=("clicked",))
        if target and not self._facts.is_harlowe and self._facts.actions.may_go(body):
            # The link's own passage comes first, and is left again when the `<<goto>>` is due.
            builder.assign(self._variables.first_goto, target)
            page.note_gotos(self._navigation.names(target, candidates))
            self._turns.turn(body, later, gotos=1)
            target = None
        else:
            self._turns.turn(body, later._replace(is_silent=frame.is_silent or target is not None))
        if target and builder.current:
            self._navigation.go(page, target, candidates)
        builder.goto(page.again)


def _shown_label(link: tree.Link, frame: Frame) -> str:
    """A widget's link is often labelled by one of its arguments."""
    found, given = _ARGUMENT.fullmatch(link.label), frame.scope.arguments[1] if frame.scope.arguments else ()
    label = given[int(found[1])] if found and int(found[1]) < len(given) else None
    return visible(label.value) if isinstance(label, Const) and isinstance(label.value, str) else link.label


def _surely_leaves(body: tree.Body) -> bool:
    return any(
        isinstance(node, tree.Goto)
        or (isinstance(node, tree.Jump) and node.kind in ("undo", "restart", "away"))
        or (isinstance(node, tree.Silent) and _surely_leaves(node.body))
        for node in body
    )


def _is_number(text: str) -> bool:
    return text.removeprefix("-").replace(".", "", 1).isdecimal()


def _action(kind: str, label: str) -> str:
    return f'(type "{label}")' if kind in ("text", "number") else label
