"""Available conditions: the comparisons that hold on every way to a node, whatever they compute.

It shows that a test must fail which an earlier one has answered already, also where no range can follow the numbers.
"""

from collections.abc import Hashable, Iterator
from functools import cache
from heapq import heappop, heappush

from storylint.program.expressions import (
    COMPARISONS,
    AllOf,
    AnyOf,
    Apply,
    Const,
    Expression,
    Not,
    Unknown,
    Written,
    operands,
    subexpressions,
)
from storylint.program.values import UNKNOWN, tagged
from storylint.prover.automaton import Edge
from storylint.prover.model import Model
from storylint.prover.ranges import OPPOSITE

_ORDERS = ("<", "<=", ">", ">=")
"""Unlike equality, which may be loose or strict, a format has only one of each."""


def contradicted_edges(model: Model) -> list[tuple[int, Edge]]:
    facts, edges = _Facts(model), model.intervals.edges
    known = dict.fromkeys(model.roots, 0)
    """For each node that may be reached, a mask of the facts that hold on entering it."""
    agenda = sorted((model.nodes[node].rank, node) for node in known)
    dead: dict[int, list[Edge]] = {}
    while agenda:
        node = heappop(agenda)[1]
        model.meter.note()
        holding, dead[node] = facts.surviving(known[node], model.semantics.written[node]), []
        for edge in edges[node]:
            shown, denied = facts.of(edge.guard)
            if holding & denied:
                dead[node].append(edge)
            elif (met := known.get(edge.to, -1) & (holding | shown)) != known.get(edge.to):
                known[edge.to] = met
                heappush(agenda, (model.nodes[edge.to].rank, edge.to))
    return [(node, edge) for node, found in dead.items() for edge in found]


class _Facts:
    """Each is a comparison with its outcome, and has a bit."""

    def __init__(self, model: Model) -> None:
        self._flow = model.flow
        self._bits: dict[Hashable, int] = {}
        self._by_reads: dict[int, int] = {}
        self.of = cache(self._of)

    def surviving(self, facts: int, written: int) -> int:
        spoilt = (bits for reads, bits in self._by_reads.items() if reads & written) if facts and written else ()
        return facts & ~sum(spoilt)

    def _of(self, guard: Expression | None) -> tuple[int, int]:
        """The facts that passing the guard shows, and those with which it cannot be passed."""
        shown = denied = 0
        for test, outcome in _comparisons(guard, True) if guard else ():
            shown |= self._bit(test, test.operation.meaning, outcome)
            denied |= self._bit(test, test.operation.meaning, not outcome)
            if (relation := test.operation.meaning) in _ORDERS and (outcome or test.operation.is_total):
                denied |= self._bit(test, OPPOSITE[relation], outcome)
        return shown, denied

    def _bit(self, test: Apply, relation: str | None, outcome: bool) -> int:
        name = relation if relation in _ORDERS else test.operation
        if (key := (name, *map(_shape, test.arguments), outcome)) not in self._bits:
            bit = self._bits[key] = 1 << len(self._bits)
            reads = self._flow.reads(test)
            self._by_reads[reads] = self._by_reads.get(reads, 0) | bit
        return self._bits[key]


def _comparisons(guard: Expression, outcome: bool) -> Iterator[tuple[Apply, bool]]:
    match guard:
        case Written(inner) | Not(inner):
            yield from _comparisons(inner, outcome is isinstance(guard, Written))
        case AllOf(parts) | AnyOf(parts) if outcome is isinstance(guard, AllOf):
            yield from (found for part in parts for found in _comparisons(part, outcome))
        case Apply(operation) if operation.meaning in COMPARISONS and not any(map(_is_unknown, subexpressions(guard))):
            yield guard, outcome


def _is_unknown(part: Expression) -> bool:
    return isinstance(part, Unknown) or (isinstance(part, Const) and part.value is UNKNOWN)


def _shape(expression: Expression) -> object:
    """The same for expressions that are written alike."""
    if isinstance(expression, Const):
        return Const, tagged(expression.value)
    kind = expression.operation if isinstance(expression, Apply) else type(expression)
    return (kind, *map(_shape, inside)) if (inside := operands(expression)) else expression
