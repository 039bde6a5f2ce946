"""Finds why each part of a scenario is out of reach, by mending one fault at a time and seeing what that opens.

Plain slips are mended first, so that the more doubtful causes are blamed only for what is left.
"""

from collections.abc import Hashable, Iterator, Mapping

from storylint.formats.kleene.structure.graph import edges_from, played_nodes, rings, ways_in
from storylint.formats.kleene.structure.links import MissingTarget
from storylint.formats.kleene.structure.possibilities import Because, Door, Possibilities, supplied_by
from storylint.formats.kleene.structure.unread_names import UnreadNames
from storylint.formats.kleene.structure.usage import Site, Usage
from storylint.model import causes
from storylint.model.logic import Variable
from storylint.model.scenario import Link, Node, Scenario
from storylint.model.wording import counted, listed, quoted


class Attribution:
    def __init__(
        self, scenario: Scenario, usage: Usage, missing: Mapping[str, MissingTarget], unread: UnreadNames
    ) -> None:
        self._scenario = scenario
        self._usage = usage
        self._missing = missing
        self._unread = unread
        self._possible = Possibilities(scenario, usage)
        self.orphans: dict[str, tuple[str, ...]] = {}
        """The head of each island that no link leads into, with the nodes of the island that link back to it."""
        self.self_locked: set[Variable] = set()
        """Supplied only behind doors that need it."""
        self._begin()
        self._mend_slips()
        for mend in (self._adopt_orphans, self._unlock):
            if not self._is_complete():
                mend()
        self._shut_by: dict[str, list[str]] = {}
        for name in (*scenario.nodes, *scenario.endings):
            if because := self.of_place(name):
                self._shut_by.setdefault(because[0], []).append(name)

    def of_place(self, name: str) -> Because:
        """Why no play enters the node or ending. Empty if some play may."""
        if name in self.orphans:
            return self._possible.arrived[name]
        return self._possible.opened.get((name, None), self._possible.arrived.get(name, ()))

    def of_supply(self, variable: Variable) -> Because:
        """Why no play makes the variable true. Empty if some play may."""
        return self._possible.supplied.get(variable, ())

    def is_met(self, site: Site) -> bool:
        """Whether some play may come to where a condition is tested."""
        if site.node is None:
            return True
        return not (self.of_place(site.node.id) if site.option else self._possible.arrived.get(site.node.id))

    def shut_by(self, cause: str) -> list[str]:
        """The nodes and endings that are out of reach for this cause."""
        return self._shut_by.get(cause, [])

    def stakes(self, cause: str) -> str:
        """A clause to end a message with, such as ", which cuts off 2 nodes and the ending `home`". May be empty."""
        shut = [name for name in self.shut_by(cause) if causes.unreached(name) != cause]
        endings = [name for name in shut if name in self._scenario.endings]
        parts = [counted(len(shut) - len(endings), "node")] if len(shut) > len(endings) else []
        if len(endings) == len(self._scenario.endings) > 2:
            parts.append("every ending")
        elif len(endings) > 2:
            parts.append(f"{len(endings)} of the {len(self._scenario.endings)} endings")
        elif endings:
            parts.append(f"the ending{'s' * (len(endings) > 1)} {quoted(endings)}")
        return f", which cuts off {listed(parts)}" if parts else ""

    def _is_complete(self) -> bool:
        places = self._scenario.nodes.keys() | self._scenario.endings.keys()
        return not self._possible.waiting and len(self._possible.arrived) == len(places)

    def _begin(self) -> None:
        scenario = self._scenario
        held = [variable for variable, value in self._usage.starting.items() if value is True]
        links = ways_in(scenario)
        self._possible.grow((), [link.target for link in links], [*held, *supplied_by(scenario.events)])
        for link in links:
            if link.target in self._missing:
                self._possible.grow((causes.broken(link),), self._stand_ins(link))

    def _stand_ins(self, link: Link) -> tuple[str, ...]:
        twins = self._missing[link.target].twins
        return tuple(self._scenario.nodes)[:1] if link is self._scenario.start and not twins else twins

    def _mend_slips(self) -> None:
        possible = self._possible
        while possible.loose_links or possible.newly_wanted:
            if possible.loose_links:
                link, node = possible.loose_links.popleft()
                if link.target in self._missing:
                    possible.grow((causes.broken(link),), self._stand_ins(link))
                else:
                    possible.grow((causes.idle_redirect(node.id),), [link.target])
            elif self._usage.has_no_source(variable := possible.newly_wanted.popleft()):
                self._grant(variable)

    def _grant(self, variable: Variable) -> None:
        self._possible.grow((causes.never_true(variable), *self._unread.causes_of(variable.name)), (), [variable])

    def _adopt_orphans(self) -> None:
        sources: dict[str, dict[str, None]] = {name: {} for name in (*self._scenario.nodes, *self._scenario.endings)}
        for node in played_nodes(self._scenario):
            for target in (to for edge in edges_from(node) for to in self._targets(edge.link)):
                sources[target][node.id] = None
        groups = rings(sources, ((source, name) for name in sources for source in sources[name]))
        islands = (group for group in groups if {each for name in group for each in sources[name]} <= set(group))
        heads = {island[0] for island in islands}
        for head in sources:
            if head in heads and head not in self._possible.arrived:
                self.orphans[head] = tuple(name for name in sources[head] if name != head)
                self._possible.grow((causes.unreached(head), *self._unread.causes_of(head)), [head])
                self._mend_slips()

    def _targets(self, link: Link) -> tuple[str, ...]:
        return self._missing[link.target].twins if link.target in self._missing else (link.target,)

    def _unlock(self) -> None:
        """What is still shut waits on a ring of needs. The ring that no other one feeds is the cause."""
        for members in rings((), (need for node in played_nodes(self._scenario) for need in self._needs(node))):
            variables = [member for member in members if isinstance(member, Variable)]
            while any(variable in self._possible.waiting for variable in variables):
                for variable in variables:
                    if variable in self._possible.waiting:
                        self.self_locked.add(variable)
                        self._grant(variable)
                        self._mend_slips()

    def _needs(self, node: Node) -> Iterator[tuple[Hashable, Hashable]]:
        """Pairs of a thing not yet reached and a thing that it would help to reach."""
        possible, entrance = self._possible, Door(node)
        if node.id not in possible.arrived:
            yield node.id, entrance.key
            yield from ((node.id, to) for to in (self._targets(node.redirect) if node.redirect else ()))
        for door in (entrance, *(Door(node, option) for option in node.options)):
            if door.key in possible.opened:
                continue
            yield from ((variable, door.key) for variable in possible.lacking(door))
            effects = door.option.effects if door.option else node.on_enter
            yield from ((door.key, each) for each in supplied_by(effects) if each not in possible.supplied)
            if door.option:
                yield entrance.key, door.key
                targets = (to for link in door.option.links for to in self._targets(link))
                yield from ((door.key, to) for to in targets if to not in possible.arrived)
