"""Explicit-value analysis: lists the values of a few variables at each node, and takes all others for unknown.

It shows that a goal is impossible where the variables that guard it take few values, although the story's do not.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from storylint.program.blocks import Assign, Choice, Draw
from storylint.program.expressions import Variable
from storylint.program.store import Store
from storylint.program.values import UNKNOWN
from storylint.prover.automaton import Edge, Havoc, Node, Target
from storylint.prover.flow import levels_in
from storylint.prover.model import Model


class Projection:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._sources: dict[int, int] = defaultdict(int)
        """By its level, all that a variable is computed from."""
        for op in (op for node in model.flow.order for op in model.nodes[node].ops if isinstance(op, Assign)):
            self._sources[model.flow.levels[op.variable]] |= model.flow.reads(op.value)

    def followed_for(self, target: Target) -> int:
        """A mask of what its nearest guards read, what that is computed from, and what is computed from that alone."""
        followed, before = self._guarding(target), 0
        while followed != before:
            before = followed
            for level in levels_in(before):
                followed |= self._sources.get(level, 0)
        derived = (level for level, sources in self._sources.items() if sources and not sources & ~followed)
        return followed | sum(1 << level for level in derived)

    def dead_edges(self, followed: int, most_states: int) -> list[tuple[int, Edge]]:
        """None are known if there are too many states."""
        model, layout = self._model, self._model.layout
        variables = {model.flow.variables[level] for level in levels_in(followed)}
        slots = [layout.slots[each] for each in variables if each in layout.slots]
        layout.forget(start := layout.initial(), set(model.flow.variables) - variables)
        pending, taken = [(node, start) for node in model.roots], set()
        seen: set[Hashable] = set()
        while pending and len(seen) < most_states:
            node, store = pending.pop()
            model.meter.note()
            store = self._after(model.nodes[node], store, variables)
            values = [store.slots[slot] for slot in slots]
            for edge in model.intervals.edges[node]:
                if edge.guard is None or (holds := layout.evaluator(edge.guard)(store)) is UNKNOWN or holds:
                    taken.add((node, edge))
                    if (key := (edge.to, store.bits, store.vague, *values, *map(type, values))) not in seen:
                        seen.add(key)
                        pending.append((edge.to, store))
        ways = ((node, edge) for node in model.flow.order for edge in model.intervals.edges[node])
        return [] if pending else [way for way in ways if way not in taken]

    def _after(self, node: Node, store: Store, followed: set[Variable]) -> Store:
        layout, after = self._model.layout, Store(store.bits, store.slots.copy(), store.vague)
        for op in node.ops:
            if isinstance(op, Assign) and op.variable in followed:
                layout.assigner(op)(after)
            elif isinstance(op, Draw | Havoc):
                layout.forget(after, op.writes if isinstance(op, Havoc) else [op.variable])
        return after

    def _guarding(self, target: Target) -> int:
        model = self._model
        ways = model.takings[target] if isinstance(target, Choice) else self._into(model.sites(target))
        pending, found = list(ways), 0
        seen = {node for node, _ in pending}
        for node, edge in pending:
            found |= (reads := model.flow.reads(edge.guard))
            earlier = [] if reads or model.nodes[node].begins_turn else list(self._into([node]))
            pending += (way for way in earlier if way[0] not in seen)
            seen.update(each for each, _ in earlier)
        return found

    def _into(self, nodes: list[int]) -> Iterator[tuple[int, Edge]]:
        return (way for node in nodes for way in self._model.intervals.incoming[node])
