"""A reduced program with all that is worked out about it before any question is asked."""

from collections import deque
from collections.abc import Callable, Container, Iterator
from functools import cached_property

from storylint.program.blocks import Choice, Program
from storylint.program.expressions import TRUE, Expression
from storylint.program.interpreter import Interpreter
from storylint.program.regions import reached_from
from storylint.prover.automaton import Edge, Site, Target
from storylint.prover.boxes import Box, Transfer
from storylint.prover.budget import Meter
from storylint.prover.diagrams import EVERYTHING, NOTHING, Diagram
from storylint.prover.encoding import Encoding
from storylint.prover.flow import Flow, levels_in
from storylint.prover.gauges import Gauge, gauges_of
from storylint.prover.inner_loops import InnerLoop, inner_loops
from storylint.prover.intervals import Intervals
from storylint.prover.preimages import Preimages, Semantics
from storylint.prover.sums import Sums
from storylint.prover.unfolding import unfold


class Shape:
    """What holds however the unknown is read. All readings lay out their variables alike, and so share states."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.cautious = Interpreter(program)
        self.automaton = unfold(program, len(self.cautious.layout.slots))
        self.cautious.layout.reserve(self.automaton.shadows)
        self.flow = Flow(self.automaton, self.cautious.layout)
        self.gauges = gauges_of(self.flow)

    def guessing(self, feared: Container[str]) -> Interpreter:
        interpreter = Interpreter(self.program, guesses=True, feared=feared)
        interpreter.layout.reserve(self.automaton.shadows)
        return interpreter


class Model:
    """The program in one reading of the unknown, played from its first few entries."""

    def __init__(
        self, shape: Shape, feared: Container[str] | None, entries: int, checkpoint: Callable[[], None]
    ) -> None:
        """With `feared` None, play goes only where it really can; otherwise it guesses."""
        self._shape = shape
        self.automaton, self.flow, self.gauges = shape.automaton, shape.flow, shape.gauges
        self.nodes = self.automaton.nodes
        self.entries = shape.program.entries[:entries]
        self.roots = self.automaton.entries[:entries]
        self.interpreter = shape.cautious if feared is None else shape.guessing(feared)
        self.layout = self.interpreter.layout
        self._open: dict[tuple[int, Expression], bool] = {}
        self.meter = Meter(checkpoint)
        self.transfer = Transfer(self.layout)
        self.encoding = Encoding(self.flow, self.layout, self.meter)
        self.sets = self.encoding.sets
        self.intervals = Intervals(self.flow, self.gauges, self.transfer, self.meter, self.roots)
        self.semantics = Semantics(self.flow, self.layout, self.intervals, self.encoding)
        self.maybe = Preimages(self.semantics)
        self.sums = Sums(self.semantics, self.roots)

    @cached_property
    def guessing(self) -> Interpreter:
        """The same reading, for states in which something has been forgotten."""
        return self.interpreter if self.interpreter.guesses else self._shape.guessing(())

    def sites(self, target: Target) -> list[int]:
        return [node for node in self.flow.sites.get(target, ()) if self.intervals.boxes[node]]

    def is_open(self, node: int, edge: Edge) -> bool:
        """Whether every player at the node can take the edge."""
        if edge.guard is None or edge.guard is TRUE:
            return edge.guard is TRUE
        if (key := (node, edge.guard)) not in self._open:
            self._open[key] = not self.transfer.where(self.semantics.box(node, -1), edge.guard, wanted=False)
        return self._open[key]

    def boxes_at(self, target: Target) -> Iterator[Box]:
        for node in self.sites(target):
            for position, op in enumerate(self.nodes[node].ops):
                if isinstance(op, Site) and op.target is target:
                    yield self.semantics.box(node, position)

    @cached_property
    def takings(self) -> dict[Choice, list[tuple[int, Edge]]]:
        """The edges along which each choice may be taken."""
        found: dict[Choice, list[tuple[int, Edge]]] = {}
        for node in self.flow.order:
            for edge in self.intervals.edges[node]:
                if edge.choice:
                    found.setdefault(edge.choice, []).append((node, edge))
        return found

    @cached_property
    def setters(self) -> dict[int, list[int]]:
        """By the level of each flag, the nodes that may change it."""
        found: dict[int, list[int]] = {}
        for node in self.flow.order:
            for flag in levels_in(self.semantics.written[node] >> self.flow.slot_count):
                found.setdefault(self.flow.slot_count + flag, []).append(node)
        return found

    def nodes_of(self, target: Target) -> list[int]:
        """Where it may be reached."""
        return [node for node, _ in self.takings.get(target, ())] if isinstance(target, Choice) else self.sites(target)

    def states_of(self, target: Target) -> dict[int, Diagram]:
        """Those from which the target is reached within the node."""
        if not isinstance(target, Choice):
            return dict.fromkeys(self.sites(target), EVERYTHING)
        found: dict[int, Diagram] = {}
        for node, edge in self.takings[target]:
            before = self.maybe.of_ops(node, self.maybe.guard(node, edge))
            found[node] = self.sets.either(found.get(node, NOTHING), before)
        return found

    def states_at(self, site: Target, condition: Expression) -> dict[int, Diagram]:
        found: dict[int, Diagram] = {}
        for node in self.sites(site):
            for position, op in enumerate(self.nodes[node].ops):
                if isinstance(op, Site) and op.target is site:
                    holding = self.encoding.truth(condition, self.semantics.box(node, position))
                    found[node] = self.sets.either(found.get(node, NOTHING), self.maybe.of_ops(node, holding, position))
        return found

    @cached_property
    def stops(self) -> list[int]:
        """Where play is over. A player who is stuck has not finished."""
        stops = (node for node in self.flow.order if self.nodes[node].is_stop and self.intervals.boxes[node])
        return [node for node in stops if node not in self.flow.sites.get(self.nodes[node].block, ())]

    @cached_property
    def inner_loops(self) -> dict[int, InnerLoop]:
        return inner_loops(self.semantics)

    @cached_property
    def counters(self) -> int:
        """How many numbers are both tested and added to."""
        return sum(bool(gauge.cuts and (gauge.most_gained or gauge.most_lost)) for gauge in self.gauges)

    def live_gauges(self) -> list[Gauge]:
        """They leave out the tests and changes that have been proved out of reach."""
        boxes, edges = self.intervals.boxes, self.intervals.edges
        return gauges_of(self.flow, {node: edges[node] for node in self.flow.order if boxes[node]})

    def distances_to(self, nodes: list[int]) -> dict[int, int]:
        """In choices, for each node from which some way leads there."""
        distances: dict[int, int] = {}
        queue = deque((node, 0) for node in nodes)
        while queue:
            node, distance = queue.popleft()
            if node not in distances:
                distances[node] = distance
                for earlier, edge in self.intervals.incoming[node]:
                    (queue.append if edge.ends_turn else queue.appendleft)((earlier, distance + edge.ends_turn))
        return distances

    def cut_off(self, target: Target) -> None:
        """Drops the edges that an impossible target shows to be dead, and the nodes to which no other leads."""
        if isinstance(target, Choice):
            self.drop(self.takings[target].copy())
        else:
            self.drop([way for node in self.sites(target) for way in self.intervals.incoming[node]])

    def drop_unreachable(self) -> None:
        """Drops the loops to which no edge leads any more."""
        edges = self.intervals.edges
        reached = set(reached_from(self.roots, lambda node: [edge.to for edge in edges[node]]))
        self.drop([(node, edge) for node in self.flow.order if node not in reached for edge in edges[node]])

    def drop(self, dead: list[tuple[int, Edge]]) -> None:
        """Drops edges that no play takes, and the nodes to which no other leads."""
        edges, incoming = self.intervals.edges, self.intervals.incoming
        for node, edge in dead:
            if edge not in edges[node]:
                continue
            if edge.choice:
                self.takings[edge.choice].remove((node, edge))
            edges[node].remove(edge)
            incoming[edge.to].remove((node, edge))
            if not incoming[edge.to] and edge.to not in self.roots:
                self.intervals.boxes[edge.to] = None
                dead += [(edge.to, each) for each in edges[edge.to]]
