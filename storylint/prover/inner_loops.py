"""Loops that play goes round within one turn, such as a `for` over an array.

To show that a player can get out of somewhere, such a loop need not be shown to end: a turn that goes on for ever is a
fault of its own, and no trap. It is enough that all its exits lead out, whatever it has written.
"""

from functools import reduce
from operator import or_
from typing import NamedTuple

from storylint.program.expressions import TRUE
from storylint.prover.automaton import Edge
from storylint.prover.components import components
from storylint.prover.preimages import Semantics


class InnerLoop(NamedTuple):
    nodes: list[int]
    exits: list[int]
    """Play that leaves it comes to one of these nodes."""
    written: int


def inner_loops(semantics: Semantics) -> dict[int, InnerLoop]:
    """By each of their nodes."""
    flow, edges = semantics.flow, semantics.intervals.edges

    def followed(node: int) -> list[Edge]:
        """Where choices are offered, it is the way of a player who takes none of them."""
        return edges[node] if flow.nodes[node].is_total else [each for each in edges[node][-1:] if each.guard is TRUE]

    def within_turn(node: int) -> list[int]:
        return [edge.to for edge in followed(node) if not edge.ends_turn]

    found: dict[int, InnerLoop] = {}
    circling = (node for component in flow.components if len(component) > 1 for node in component)
    for nodes in (each for each in components(circling, within_turn) if len(each) > 1):
        inside = set(nodes)
        exits = (edge.to for node in nodes for edge in followed(node) if edge.ends_turn or edge.to not in inside)
        loop = InnerLoop(nodes, list(dict.fromkeys(exits)), reduce(or_, map(semantics.written.__getitem__, nodes)))
        found.update(dict.fromkeys(nodes, loop))
    return found
