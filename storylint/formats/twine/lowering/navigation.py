"""Going from one page to another."""

from collections.abc import Collection, Iterable

from storylint.formats.twine.effects import ANY
from storylint.formats.twine.lowering.facts import Facts
from storylint.formats.twine.lowering.pages import Page, Visit
from storylint.formats.twine.lowering.variables import Variables
from storylint.formats.twine.special import is_special
from storylint.formats.twine.values import as_text
from storylint.program.blocks import Abandon, Ask, Assign, Block, Choice, End, Goto, Mark, Offer, Place, Switch
from storylint.program.builder import Builder
from storylint.program.expressions import Const, Doubt, Expression, Unknown, Variable
from storylint.program.values import UNKNOWN


class Navigation:
    def __init__(self, facts: Facts, variables: Variables, builder: Builder) -> None:
        self._facts, self._variables, self._builder = facts, variables, builder
        passages = facts.story.passages
        self.places = {
            name: Place(name, each.at) for name, each in passages.items() if each.is_markup and not is_special(each)
        }
        self.pages: dict[tuple[str, Visit], Page] = {}
        self.waiting: list[Page] = []
        """Yet to be lowered."""
        self.goes_anywhere = False
        self.nowhere = builder.block()
        """Where a link to no passage leads. That is reported apart, and no trap."""
        self.nowhere.exit = End()
        self._waiting_room: Block | None = None
        self._dispatchers: dict[Visit, Block] = {}

    def page(self, name: str, visit: Visit = "usual") -> Page:
        if (name, visit) not in self.pages:
            self.pages[name, visit] = page = Page(name, visit, Block(at=self._facts.story.passages[name].at))
            page.entry.statements += [Mark(self.places[name])] if name in self.places else []
            self.waiting.append(page)
        return self.pages[name, visit]

    def names(self, target: Expression, candidates: list[str] | None) -> list[str] | None:
        """The passages that a lowered target may name; None for any."""
        if isinstance(target, Const) and target.value is not UNKNOWN:
            return [name] if (name := as_text(target.value)) in self._facts.bodies else []
        return candidates

    def go(self, page: Page, target: Expression, candidates: list[str] | None, visit: Visit = "usual") -> None:
        builder, names = self._builder, self.names(target, candidates)
        if target is self._variables.previous and visit == "usual":
            page.returns.append({})
            builder.leave(Switch(target, page.returns[-1], self.nowhere))
        elif names is None and isinstance(target, Unknown) and visit == "usual":
            builder.goto(self._crossroads(target))
        elif names is None:
            builder.assign(self._variables.destination, target)
            builder.goto(self._dispatcher(visit))
        elif isinstance(target, Const) and target.value is not UNKNOWN:
            builder.goto(self.page(names[0], visit).entry if names else self.nowhere)
        else:
            builder.leave(Switch(target, self._cases(names, visit), self.nowhere))
        page.successors.update(names or ())

    def go_by_script(self, page: Page, names: Collection[str], doubt: Doubt) -> None:
        self._builder.add(Abandon())
        self.go(page, Unknown(doubt), None if ANY in names else sorted(self._facts.bodies.keys() & names))

    def close_returns(self) -> None:
        """A return leads to any page that leads here, be it by another return."""
        pages = list(self.pages.values())
        before: dict[str, set[str]] = {page.name: set() for page in pages}
        for page in pages:
            for name in page.successors:
                before[name].add(page.name)
        returning = {page.name for page in pages if page.returns}
        pending = [(name, source) for name in returning for source in before[name]]
        while pending:
            name, source = pending.pop()
            if name not in before[source]:
                before[source].add(name)
                pending += [(source, name)] * (source in returning)
        for page in pages:
            for cases in page.returns:
                names = sorted(before if self.goes_anywhere else before[page.name])
                cases.update((name, self.page(name).entry) for name in names)
                page.successors.update(names)

    def forget_at_crossroads(self, variables: Iterable[Variable]) -> None:
        """Passages that can be played in any order can give these nearly any values, so none is worked out."""
        if self._waiting_room and isinstance(offer := self._waiting_room.statements[0], Offer):
            self._waiting_room.statements[:0] = (Assign(each, offer.guard) for each in variables)

    def _dispatcher(self, visit: Visit) -> Block:
        self.goes_anywhere = True
        if visit not in self._dispatchers:
            self._dispatchers[visit] = block = self._builder.block()
            block.exit = Switch(self._variables.destination, self._cases(self.places, visit), self.nowhere)
        return self._dispatchers[visit]

    def _crossroads(self, target: Unknown) -> Block:
        """Play waits here first, so that like states meet before they fan out to every passage."""
        if not self._waiting_room:
            self._waiting_room, onward = self._builder.block(), self._builder.block()
            self._waiting_room.statements.append(Offer(Choice("", "(script)", target.doubt.at, True), target, onward))
            self._waiting_room.exit = Ask(self.nowhere)
            onward.statements.append(Assign(self._variables.destination, target))
            onward.exit = Goto(self._dispatcher("usual"))
        return self._waiting_room

    def _cases(self, names: Iterable[str], visit: Visit) -> dict[object, Block]:
        cases: dict[object, Block] = {name: self.page(name, visit).entry for name in names}
        return cases | {
            int(name): block
            for name, block in cases.items()
            if isinstance(name, str) and name.isascii() and name.isdigit() and len(name) < 10
        }
