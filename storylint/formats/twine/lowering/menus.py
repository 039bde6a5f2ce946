"""How a turn on a page ends: in a `<<goto>>` that is due, in an ending, or in a choice."""

from collections.abc import Iterator

from storylint.formats.twine.lowering.expressions import ExpressionLowering
from storylint.formats.twine.lowering.facts import Facts
from storylint.formats.twine.lowering.navigation import Navigation
from storylint.formats.twine.lowering.operations import IS, LAST_POSITION, MEMBER, WITHOUT_MEMBER, applied
from storylint.formats.twine.lowering.pages import Clickable, Copies, Page, Sighting
from storylint.formats.twine.lowering.variables import Variables
from storylint.program.blocks import Abandon, Ask, Block, Chance, Draw, End, Luck, Offer
from storylint.program.builder import Builder
from storylint.program.expressions import FALSE, TRUE, Const, Expression, Not, Unknown, Written, all_of, any_of

_WHOLE_PAGE = frozenset({"?page", "?passage", "#passages", ".passage"})
_ALWAYS_THERE = _WHOLE_PAGE | {"?sidebar", "?link"}


class MenuLowering:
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
        self.later_gotos: dict[str | None, None] = {}
        """Where a second `<<goto>>` may lead."""
        self.outcomes: set[Block] = set()
        """Where a player waits who is shown text in place of a link."""

    def follow_gotos(self, page: Page) -> None:
        builder, first, last = self._builder, self._variables.first_goto, self._variables.last_goto
        builder.blocks.append(page.again)
        builder.current = page.again
        names = None if None in page.gotos else [name for name in page.gotos if name]
        if page.visit == "passing" or page.has_second_goto:
            self.later_gotos |= page.gotos
        if page.gotos and page.visit != "passing":
            with builder.only_if(Not(applied(IS, first, Const(None)))):
                builder.add(Abandon())
                page.temporaries[first] = None
                if page.has_second_goto:
                    with builder.only_if(Not(applied(IS, last, Const(None)))):
                        self._navigation.go(page, first, names, "passing")
                self._navigation.go(page, first, names)
        page.again = builder.current

    def pass_on(self, page: Page) -> None:
        """Ends a page that is left at once."""
        builder, due = self._builder, self._variables.held("goto")
        builder.current = page.again
        builder.add(Abandon())
        builder.assign(due, self._variables.last_goto)
        builder.assign(self._variables.last_goto, Const(None))
        self._navigation.go(
            page, due, None if None in self.later_gotos else [name for name in self.later_gotos if name]
        )

    def ask(self, page: Page, is_ending: bool) -> None:
        builder, place = self._builder, self._navigation.places.get(page.name)
        builder.current = page.again
        guards = (
            {each: self._guard(page, each) for each in page.clickables.values()}
            if page.changes or page.removals
            else {}
        )
        if guards:
            self._offer_again(page, guards)
        self._remove(page)

        def shown(is_own: bool) -> Expression:
            ways = (each for each in page.clickables.values() if each.is_way and each.frame.is_own is is_own)
            return any_of(guards.get(each) or all_of([page.has(each), each.guard]) for each in ways)

        closing, hinting = (
            page.read(flag) if flag in page.flags and not is_ending else FALSE for flag in (page.closing, page.hinting)
        )
        stops = (
            TRUE
            if is_ending
            else any_of([closing, all_of([hinting, Not(shown(True))]) if hinting is not FALSE else FALSE])
        )
        end = builder.block()
        end.exit = End(place)
        if is_ending and not page.clickables:
            builder.goto(end)
            return
        if stops is not FALSE:
            with builder.only_if(stops):
                self._expressions.draws.may(End(place))
                builder.leave(Ask(end, place))
        if not is_ending and page.outcome in page.flags and (has_way := shown(True)) is not TRUE:
            with builder.only_if(all_of([page.read(page.outcome), Not(has_way)])):
                self.outcomes.add(waiting := builder.block())
                builder.enter(waiting)
                builder.leave(Ask(None, place))
        is_watched = any(each.condition or (each.is_way and each.selector) for each in page.clickables.values())
        if not is_ending and not is_watched and not all(each.is_way for each in page.clickables.values()):
            # Clicks that only show more text are no way on, unless an event or a click on that text waits for one.
            with builder.only_if(Not(any_of([shown(True), shown(False)]))):
                stuck, onward = builder.block(), builder.block()
                stuck.statements.append(Abandon())
                stuck.exit = Ask(None, place)
                builder.leave(Chance(Luck(by_player=True), (stuck, onward)), onward)
                builder.leave(Ask(stuck, place))
        builder.leave(Ask(end if is_ending else None, place))

    def _guard(self, page: Page, clickable: Clickable) -> Expression:
        parts = [page.has(clickable), clickable.guard]
        if clickable.copies and clickable.copies.is_used_up:
            parts.append(Not(applied(IS, clickable.copies.drawn, Const(clickable.copies.drawn.initial))))
        if clickable.condition:
            self._expressions.scope = clickable.frame.scope._replace(is_later=True, is_awaited=True)
            parts.append(self._expressions.condition(clickable.condition))
        if clickable.selector is not None and clickable.selector not in _ALWAYS_THERE:
            parts.append(self._is_there(page, clickable, clickable.selector))
        if clickable.seconds is not None:
            sooner = (
                each
                for each in page.clickables.values()
                if each.seconds is not None and each.seconds < clickable.seconds
            )
            parts += (Not(page.read(each.flag)) for each in sooner)
        return all_of(parts)

    def _is_there(self, page: Page, clickable: Clickable, selector: str) -> Expression:
        at = clickable.choice.at
        assert at
        seen = any_of(page.read(each.flag) for each in page.sightings.get(selector, ()))
        is_hook = selector.startswith("?")
        if not selector or (not is_hook and seen is FALSE and self._is_broken_up(page, selector)):
            return any_of([seen, Unknown(self._facts.unknown.doubt("a click on words that are made during play", at))])
        return Written(
            seen, at, f"the hook `{selector}` on the page" if is_hook else f"the words `{selector}` on the page"
        )

    def _is_broken_up(self, page: Page, words: str) -> bool:
        """They stand in the passage, but markup may part them."""
        written = self._facts.story.passages[page.name].text.value
        return all(written.count(word) > 1 for word in words.split()) and " " in words

    def _offer_again(self, page: Page, guards: dict[Clickable, Expression]) -> None:
        builder = self._builder
        builder.add(Abandon())
        for clickable, guard in guards.items():
            for key, text, target in clickable.variants:
                onward = self._choose_copy(clickable, clickable.copies, target) if clickable.copies else target
                builder.add(Offer(clickable.choice, guard, onward, Const(text), variant=key))

    def _choose_copy(self, clickable: Clickable, copies: Copies, target: Block) -> Block:
        """The player clicks any one of the links that a loop has drawn."""
        builder, position = self._builder, self._variables.held("copy")
        with builder.within(block := builder.block()):
            luck, after = Luck(clickable.choice.at, by_player=True), builder.block()
            builder.leave(Draw(luck, position, Const(0), applied(LAST_POSITION, copies.drawn), after), after)
            chosen = applied(MEMBER, copies.drawn, position)
            for index, variable in enumerate(copies.captures):
                builder.assign(variable, applied(MEMBER, chosen, Const(index)))
            if copies.is_used_up:
                builder.assign(copies.drawn, applied(WITHOUT_MEMBER, copies.drawn, position))
            builder.goto(target)
        return block

    def _remove(self, page: Page) -> None:
        things: list[Clickable | Sighting] = [each for listed in page.sightings.values() for each in listed]
        things += page.clickables.values()
        for block, selectors, can_be_undone in page.removals:
            if can_be_undone and page.can_show_again:
                continue
            emptied = set(self._within(page, selectors))
            with self._builder.within(block):
                for thing in things:
                    is_on_page = thing.frame.is_own and not _WHOLE_PAGE.isdisjoint(selectors)
                    if is_on_page or not emptied.isdisjoint(thing.frame.regions):
                        page.switch(self._builder, thing.flag, False)
                        if isinstance(thing, Clickable) and thing.copies:
                            self._builder.assign(thing.copies.drawn, Const(thing.copies.drawn.initial))
                for words in (each for each in selectors if each[:1] not in "?#."):
                    for sighting in page.sightings.get(words, ()):
                        page.switch(self._builder, sighting.flag, False)

    def _within(self, page: Page, selectors: tuple[str, ...]) -> Iterator[str]:
        """The selectors, and the names of the regions that lie wholly inside theirs."""
        yield from filter(None, selectors)
        for name, sightings in page.sightings.items():
            if all(not set(selectors).isdisjoint(each.frame.regions) for each in sightings):
                yield name
