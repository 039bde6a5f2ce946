"""Names that are written in parts of a scenario that play cannot read. They seem missing, and are not."""

import re
from collections.abc import Collection

from storylint.formats.kleene.arrival import leads_nowhere
from storylint.model import causes
from storylint.model.logic import Compare, leaves
from storylint.model.scenario import Node, Scenario

_VALUE = re.compile(r"""[:\[,-][ \t]*["']?([\w.-]+)["']?[ \t]*(?=[,}\]#\r\n]|\Z)""")


class UnreadNames:
    def __init__(self, scenario: Scenario, explained: Collection[str]) -> None:
        """`explained` holds the causes that the reader's problems stand for."""
        self._explained = explained
        self._flawed: dict[str, list[Node]] = {}
        self._shadowed: dict[str, str] = {}
        for node in scenario.nodes.values():
            if node.id in scenario.endings:
                self._shadowed.update(dict.fromkeys(_VALUE.findall(node.extent.text), node.id))
            elif causes.malformed(node.id) in explained or not node.options or any(map(leads_nowhere, node.options)):
                for name in dict.fromkeys(_VALUE.findall(node.extent.text)):
                    self._flawed.setdefault(name, []).append(node)

    def causes_of(self, name: str) -> tuple[str, ...]:
        """The faults that may be why nothing links to a place, or supplies a variable, of this name."""
        found = [causes.misplaced(name), causes.unread(name)]
        found += [causes.malformed(node.id) for node in self._flawed.get(name, ())]
        unlinked = [causes.unlinked(node.id) for node in self._flawed.get(name, ()) if not self._reads(node, name)]
        shadowed = [causes.shadowed(self._shadowed[name])] if name in self._shadowed else []
        return (*(cause for cause in found if cause in self._explained), *unlinked, *shadowed)

    @staticmethod
    def _reads(node: Node, name: str) -> bool:
        """Whether the name is accounted for: the node's own id, an option's id, or a word in a condition."""
        conditions = (node.gate, *(option.guard for option in node.options))
        tested = (test for condition in conditions for test, _ in leaves(condition) if isinstance(test, Compare))
        return name in {node.id, *(option.id for option in node.options), *(test.variable.name for test in tested)}
