"""Keeps track of what a page shows: the words and hooks that can be clicked or replaced, and words that end a story."""

import re
from functools import cache

from storylint.formats.twine import endings, tree
from storylint.formats.twine.lowering.facts import Facts
from storylint.formats.twine.lowering.inference import Kind, Possible
from storylint.formats.twine.lowering.operations import applied
from storylint.formats.twine.lowering.outcomes import outcomes
from storylint.formats.twine.lowering.pages import Frame, Removal, Sighting, Turns
from storylint.formats.twine.values import Map, as_text, members
from storylint.program.builder import Builder
from storylint.program.expressions import TRUE, Const, Expression, Not, Operation, all_of
from storylint.program.values import UNKNOWN, Value

_NOT_LETTERS = re.compile(r"\W+")


class ContentLowering:
    def __init__(self, facts: Facts, builder: Builder, turns: Turns) -> None:
        self._builder, self._turns, self._selectors = builder, turns, facts.selectors
        self._signs = cache(lambda words: (endings.closes(words), endings.hints_at_ending(words)))
        self._outcomes = cache(lambda passage: outcomes(facts.bodies.get(passage, ())))
        self._words = {selector: letters(selector) for selector in sorted(facts.clicked_words)}

    def prose(self, node: tree.Prose, frame: Frame) -> None:
        closes, hints = self._signs(node.words)
        if closes:
            self._turns.page.switch(self._builder, self._turns.page.closing, True)
        elif hints and not frame.leads_on and (frame.is_conditional or frame.is_own):
            page = self._turns.page
            page.switch(self._builder, page.hinting if frame.is_conditional else page.outcome, True)
        self.sight_words(node.words, frame)

    def note_outcome(self, node: tree.Node, frame: Frame) -> None:
        if frame.is_conditional and frame.is_own and not frame.is_silent and node in self._outcomes(frame.passage):
            self._turns.page.switch(self._builder, self._turns.page.outcome, True)

    def sight_words(self, words: str, frame: Frame) -> None:
        shown = letters(words) if self._words else ""
        for selector, wanted in self._words.items():
            if wanted in shown if wanted else selector in words:
                self._sight((selector,), frame)

    def words_in(self, printed: Possible) -> list[str]:
        """Those that something clicks, and that the printed value may show."""
        kinds = printed.kinds | printed.inner
        if kinds & (Kind.OTHER_TEXT | Kind.PASSAGE | Kind.UNKNOWN):
            return list(self._words)
        is_number = kinds & Kind.NUMBER
        return [
            each
            for each in self._words
            if (is_number and each.isdigit()) or any(each in text for text in printed.texts)
        ]

    def sight_printed(self, value: Expression, selectors: list[str], frame: Frame) -> None:
        """Most pages click none of them, so the tests are only made when that is known."""
        if not selectors:
            return
        builder, page = self._builder, self._turns.page
        inside, after = builder.block(), builder.block()
        builder.goto(inside)
        builder.current = after

        def lower() -> None:
            builder.current = inside
            clicked = {each.selector for each in page.clickables.values()}
            for selector in (each for each in selectors if each in clicked):
                with builder.only_if(applied(_SHOWS, value, Const(selector))):
                    self._sight((selector,), frame)
            builder.goto(after)

        page.last.append(lower)

    def region(self, node: tree.Region, frame: Frame) -> None:
        if self._selectors.isdisjoint((*node.names, tree.ANYWHERE)):
            self._turns.body(node.body, frame)
            return
        if not frame.is_silent:
            self._sight(node.names, frame, node.content, is_hidden=not node.body)
        self._turns.body(node.body, frame._replace(regions=frame.regions + node.names))

    def revise(self, node: tree.Revise, frame: Frame) -> None:
        if node.replaces:
            self._builder.enter(block := self._builder.block())
            self._builder.enter(self._builder.block())
            self._turns.page.removals.append(Removal(block, node.selectors, node.can_be_undone))
        self._turns.body(
            node.body, frame._replace(regions=node.selectors, is_silent=self._turns.page.visit == "passing")
        )

    def show(self, node: tree.Show, frame: Frame) -> None:
        """Lowered last, when every hook of the page is known."""
        builder, page, gotos = self._builder, self._turns.page, self._turns.gotos
        if (node, "shown") in frame.chain:
            return
        inside, after = builder.block(), builder.block()
        builder.goto(inside)
        builder.current = after
        page.can_show_again = True

        def lower() -> None:
            builder.current = inside
            names = [node.selector] if node.selector else list(page.sightings)
            for sighting in [each for name in names for each in page.sightings.get(name, ())]:
                if sighting.content and (node.again or sighting.is_shown):
                    is_there = page.read(sighting.flag) if sighting.frame.is_conditional else TRUE
                    is_due = Not(page.read(sighting.is_shown)) if sighting.is_shown and not node.again else TRUE
                    with builder.only_if(all_of([is_there, is_due])):
                        if sighting.is_shown:
                            page.switch(builder, sighting.is_shown, True)
                        inner = sighting.frame._replace(
                            chain=(*frame.chain, (node, "shown")),
                            is_last=False,
                            loop=None,
                            is_conditional=True,
                        )
                        self._turns.turn((tree.Revise((node.selector,), sighting.content, node.again),), inner, gotos)
            builder.goto(after)

        page.shows.append(lower)

    def _sight(self, names: tuple[str, ...], frame: Frame, content: tree.Body = (), is_hidden: bool = False) -> None:
        page = self._turns.page
        sighting = Sighting(page.new_flag(names[0]), frame, content, page.new_flag("is shown") if is_hidden else None)
        page.switch(self._builder, sighting.flag, True)
        for name in names:
            page.sightings.setdefault(name, []).append(sighting)


def _shows(value: Value, words: str) -> Value:
    listed = [each for entry in value.entries for each in entry] if isinstance(value, Map) else members(value)
    if listed is not None:
        return any(_shows(each, words) is True for each in listed)
    return UNKNOWN if (text := as_text(value)) is UNKNOWN else words in text


_SHOWS = Operation("shows", _shows)


def letters(words: str) -> str:
    return _NOT_LETTERS.sub("", words)
