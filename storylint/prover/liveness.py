"""Liveness: the variables that can still steer play from each node. States that differ only in others are alike."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from storylint.program.blocks import Assign
from storylint.program.regions import reconvergence
from storylint.prover.automaton import Havoc, Op, Site, Target
from storylint.prover.flow import Flow
from storylint.prover.intervals import Intervals


class Liveness:
    def __init__(self, flow: Flow, intervals: Intervals, is_sought: Callable[[Target], bool]) -> None:
        """A branch whose sides meet again steers nothing, unless one holds something sought or sets something live."""
        self._flow = flow
        self._edges = intervals.edges
        self._is_sought = is_sought
        self._detours: dict[int, tuple[int, int] | None] = {}
        self._branches: dict[int, list[int]] = defaultdict(list)
        """Those whose sides meet again at each node."""
        self._between: set[int] = set()
        self.at = [0] * len(flow.nodes)
        for component in reversed(flow.components):
            members = [node for node in reversed(component) if intervals.boxes[node]]
            stale = set(members)
            while stale:
                for node in members:
                    if node in stale:
                        stale.remove(node)
                        if (live := self.at[node] | self.before(node, 0)) != self.at[node]:
                            self.at[node] = live
                            readers = [*(earlier for earlier, _ in intervals.incoming[node]), *self._branches[node]]
                            stale.update(each for each in readers if flow.component_of[each] == flow.component_of[node])

    def before(self, node: int, position: int) -> int:
        """What is live before the node's op at the position."""
        live = self._after(node)
        for op in reversed(self._flow.nodes[node].ops[position:]):
            live = self._through(op, live)
        return live

    def is_skipped(self, node: int) -> bool:
        """Whether it may lie on one side of a branch that was taken to steer nothing."""
        return node in self._between

    def _after(self, node: int) -> int:
        edges = self._edges[node]
        if len(edges) > 1 and (detour := self._detour(node)) and not self.at[detour[0]] & detour[1]:
            return self.at[detour[0]]
        live = 0
        for edge in edges:
            live |= self.at[edge.to]
        for edge in self._flow.nodes[node].edges:
            live |= self._flow.reads(edge.guard)
        return live

    def _through(self, op: Op, live: int) -> int:
        flow = self._flow
        if isinstance(op, Site):
            return live | flow.mask(op.keeps) if op.keeps else live
        if isinstance(op, Havoc):
            return live | flow.mask(op.reads)
        if not live & (written := flow.writes(op)):
            return live
        read = flow.reads(op.value) if isinstance(op, Assign) else flow.reads(op.low) | flow.reads(op.high)
        return live & ~written | read

    def _detour(self, branch: int) -> tuple[int, int] | None:
        """The node at which the sides of a branch meet again, and what they may write."""
        if branch not in self._detours:
            flow, self._detours[branch] = self._flow, None
            found = reconvergence(branch, lambda node: self._onward(node, branch), lambda node: flow.nodes[node].rank)
            if found:
                written = 0
                for op in (op for node in found[1] for op in flow.nodes[node].ops):
                    written |= flow.writes(op)
                self._detours[branch] = found[0], written
                self._between.update(found[1])
                self._branches[found[0]].append(branch)
        return self._detours[branch]

    def _onward(self, number: int, branch: int) -> Iterable[int] | None:
        node, edges = self._flow.nodes[number], self._edges[number]
        goes_back = any(self._flow.nodes[edge.to].rank <= node.rank for edge in edges)
        if not node.is_total or not edges or goes_back or any(edge.choice or edge.guard is None for edge in edges):
            return None
        sites = (op for op in node.ops if isinstance(op, Site) and number != branch)
        return None if any(op.keeps or self._is_sought(op.target) for op in sites) else [edge.to for edge in edges]
