"""Lowers a whole story, one page after another."""

from collections.abc import Callable, Collection
from typing import NamedTuple

import networkx as nx

from storylint.formats.twine import endings, tree
from storylint.formats.twine.limits import check_written_out
from storylint.formats.twine.lowering import records
from storylint.formats.twine.lowering.expressions import ExpressionLowering, Scope
from storylint.formats.twine.lowering.facts import Facts
from storylint.formats.twine.lowering.menus import MenuLowering
from storylint.formats.twine.lowering.navigation import Navigation
from storylint.formats.twine.lowering.nodes import NodeLowering
from storylint.formats.twine.lowering.pages import Frame, Page
from storylint.formats.twine.lowering.unknown_code import UnknownCode
from storylint.formats.twine.lowering.variables import Variables
from storylint.formats.twine.parsed import ParsedStory
from storylint.formats.twine.special import UNSEEN
from storylint.formats.twine.tree import Assignment, Constant, Include
from storylint.formats.twine.walking import walk
from storylint.program.blocks import Assign, Block, Entry, Luck, Mark, Program
from storylint.program.builder import Builder
from storylint.program.expressions import FALSE, Const, Expression, Unknown, Variable

_LARGEST_TRAP = 4
"""A loop of more passages than this, with no link out of it, is taken for the story's last act."""


class Lowered(NamedTuple):
    program: Program
    facts: Facts
    variables: dict[str, Variable]
    answers: dict[Luck, tuple[Expression, ...]]
    outcomes: set[Block]


def lower(
    story: ParsedStory,
    unknown: UnknownCode,
    declared_endings: Collection[str],
    entries: Collection[str],
    checkpoint: Callable[[], None],
    nodes: type[NodeLowering] = NodeLowering,
) -> Lowered:
    """Raises UnreadableError and FutileError."""
    assert story.start
    size = sum(
        1 for markup in story.markup.values() for each in walk(markup.body) if not isinstance(each, tree.Expression)
    )
    is_first_try = True
    while True:
        check_written_out(size, unknown.is_boundless, story.start.at)
        facts = Facts(story, unknown)
        lowering = _StoryLowering(facts, checkpoint, nodes)
        # What cannot be written out is mostly in a header or sidebar, and so shows on the first page.
        program = None if is_first_try and lowering.stumbles_at_start() else lowering.run(declared_endings, entries)
        is_first_try = False
        if program and not lowering.intricate:
            answers = lowering.expressions.draws.answers
            return Lowered(program, facts, lowering.variables.named, answers, lowering.outcomes)
        for node in lowering.intricate:
            unknown.give_up(node, facts.candidates(node.target) if isinstance(node, Include) else None)


class _StoryLowering:
    def __init__(self, facts: Facts, checkpoint: Callable[[], None], nodes: type[NodeLowering]) -> None:
        self._facts, self._checkpoint, self._builder = facts, checkpoint, Builder()
        self.variables = Variables(facts)
        self.expressions = ExpressionLowering(facts, self.variables, self._builder)
        self._navigation = Navigation(facts, self.variables, self._builder)
        parts = facts, self.variables, self._builder, self.expressions, self._navigation
        self._nodes, self._menus = nodes(*parts), MenuLowering(*parts)
        self.intricate, self.outcomes = self._nodes.inlining.intricate, self._menus.outcomes
        self._bodies: dict[Page, Block] = {}

    def stumbles_at_start(self) -> bool:
        assert self._facts.story.start
        self._navigation.page(self._facts.story.start.text, "first" if self._facts.once else "usual")
        self._page(self._navigation.waiting.pop(0))
        return bool(self.intricate)

    def run(self, declared_endings: Collection[str], entered: Collection[str]) -> Program:
        facts, navigation = self._facts, self._navigation
        assert facts.story.start
        starts = [(facts.story.start.text, None), *((name, name) for name in entered)]
        entries = [
            Entry(navigation.page(name, "first" if facts.once else "usual").entry, label) for name, label in starts
        ]
        self._lower_waiting()
        included = {
            item.target.value for item in facts.items if isinstance(item, Include) and isinstance(item.target, Constant)
        }
        marked = {
            each.place.name
            for block in self._builder.blocks
            for each in block.statements
            if isinstance(each, Mark) and each.place.kind == "node"
        }
        for name in navigation.places:
            if name not in included and name not in marked and (name, "first") not in navigation.pages:
                navigation.page(name)
        passing: set[Page] = set()
        while True:
            self._lower_waiting()
            navigation.close_returns()
            self._lower_waiting()
            fresh = [page for page in navigation.pages.values() if page.visit == "passing" and page not in passing]
            for page in fresh:
                self._menus.pass_on(page)
            passing.update(fresh)
            if not navigation.waiting:
                break
        last_acts = self._last_acts()
        for page in navigation.pages.values():
            if page not in passing:
                self._menus.ask(page, page.name in declared_endings or page.name in last_acts or self._is_ending(page))
        for page in navigation.pages.values():
            self._enter(page)
        assigned = (
            each.variable for block in self._builder.blocks for each in block.statements if isinstance(each, Assign)
        )
        lasting = {
            *self.variables.visits.values(),
            *self.variables.since.values(),
            *self.variables.histories.values(),
            self.variables.turns,
            *(each for name, each in self.variables.named.items() if name[0] != "_"),
        }
        navigation.forget_at_crossroads(dict.fromkeys(each for each in assigned if each in lasting))
        return self._builder.program(*entries)

    def _lower_waiting(self) -> None:
        while self._navigation.waiting:
            self._checkpoint()
            self._page(self._navigation.waiting.pop(0))

    def _page(self, page: Page) -> None:
        facts, builder, nodes = self._facts, self._builder, self._nodes
        nodes.page, self.variables.temporaries = page, page.temporaries
        builder.blocks.append(page.entry)
        builder.current = self._bodies[page] = builder.block()
        anytime, steering = facts.unknown.anytime, facts.unknown.steering
        once = facts.once if page.visit == "first" else []
        names = [*once, *facts.above, page.name, *facts.below]
        acting = [index for index, name in enumerate(names) if any(map(facts.actions.acts, facts.bodies[name]))]
        nodes.turn((), Frame(page.name, Scope(page.name)))
        for index, name in enumerate(names):
            is_own = index == len(once) + len(facts.above)
            is_silent = page.visit == "passing" or (
                not facts.is_harlowe and not is_own and (name in UNSEEN or name in once)
            )
            scope = Scope(page.name, is_garbled=facts.story.markup[name].is_garbled)
            frame = Frame(name, scope, running=(name,), is_silent=is_silent, is_own=is_own, is_generic=not is_own)
            nodes.body(facts.bodies[name], frame._replace(is_last=not acting or index >= acting[-1]))
            if is_own and scope.is_garbled:
                page.has_open_way = page.is_garbled = True
        if steering and builder.current and page.visit != "passing":
            nodes.clicks.script("anytime", anytime, steering, Frame(page.name, Scope(page.name), is_own=False))
        builder.goto(page.again)
        while pending := page.clicks or page.shows or page.last:
            pending.pop(0)()
        self._menus.follow_gotos(page)

    def _is_ending(self, page: Page) -> bool:
        """Nothing leads on from it, or only back to the start; or its name or a tag says so."""
        passage, start = self._facts.story.passages[page.name], self._facts.story.start
        restarts = start and page.name != start.text and page.own_successors == {start.text} and not page.has_open_way
        is_always_shown = all(
            not each.frame.is_conditional for each in page.clickables.values() if each.is_way and each.frame.is_own
        )
        # One that sets something on its way back is a room off the start, not a new beginning.
        restarts = restarts and not any(isinstance(each, Assignment) for each in walk(self._facts.bodies[page.name]))
        is_said = endings.is_marked_as_ending(passage) or endings.is_named_as_ending(passage)
        return not page.has_way_out or bool(restarts and is_always_shown) or is_said or page.is_garbled

    def _last_acts(self) -> set[str]:
        """The passages of each large loop that no link leaves: the story goes on there for ever by design."""
        graph: nx.DiGraph[str] = nx.DiGraph()
        pages = self._navigation.pages.values()
        graph.add_edges_from((page.name, name) for page in pages for name in page.own_successors)
        graph.add_edges_from((page.name, name) for page in pages if page.returns for name in page.successors)
        closed = (group for group in nx.attracting_components(graph) if len(group) > _LARGEST_TRAP)
        stops = {page.name for page in pages if self._is_ending(page)}
        return {min(group) for group in closed if stops.isdisjoint(group)}

    def _enter(self, page: Page) -> None:
        """Written last, when it is known which records of play the story asks for."""
        builder, variables, unknown = self._builder, self.variables, self._facts.unknown
        builder.current = page.entry
        if unknown.anytime.redirects and unknown.steering and page.visit == "usual":
            self._redirect(page, Unknown(unknown.steering))
        may_repeat = not self._facts.is_harlowe and (page.name in page.successors or self._navigation.goes_anywhere)
        records.note_visit(page.name, may_repeat, variables, builder)
        builder.add(*(Assign(each, Const(each.initial)) for each in page.temporaries))
        for flag, writes in page.flags.items():
            if flag in page.read_flags:
                builder.assign(flag, FALSE)
            else:
                for block, statement in writes:
                    block.statements.remove(statement)
        builder.goto(self._bodies[page])

    def _redirect(self, page: Page, test: Unknown) -> None:
        """The script may send the player elsewhere before the passage is shown."""
        marks, page.entry.statements = page.entry.statements, []
        targets = self._facts.unknown.anytime.goes_to
        with self._builder.only_if(test):
            self._navigation.go_by_script(page, targets, test.doubt)
        self._builder.add(*marks)
