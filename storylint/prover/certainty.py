"""Where play can come without depending on anything unknown. No witness need be sought elsewhere."""

from storylint.program.expressions import ANYTHING, AllOf, AnyOf, Apply, Expression, Not, Unknown
from storylint.program.regions import reached_from
from storylint.prover.model import Model


def within_sight(model: Model) -> set[int]:
    nodes, edges = model.nodes, model.intervals.edges

    def following(node: int) -> list[int]:
        known = [edge.to for edge in edges[node] if edge.guard is None or not _is_unknown(edge.guard, True)]
        if len(known) == len(edges[node]) or not nodes[node].is_total:
            return known
        return [edge.to for edge in edges[node]] if model.interpreter.can_skip(nodes[node].block) else known

    return set(reached_from(model.roots, following))


def _is_unknown(condition: Expression, wanted: bool) -> bool:
    """Whether it can come out as wanted only by way of something unknown."""
    match condition:
        case Not(operand):
            return _is_unknown(operand, not wanted)
        case AllOf(parts) | AnyOf(parts):
            merge = any if wanted is isinstance(condition, AllOf) else all
            return bool(parts) and merge(_is_unknown(part, wanted) for part in parts)
        case Apply(_, arguments):
            return any(_is_unknown(each, True) and _is_unknown(each, False) for each in arguments)
        case Unknown(_, usual):
            return usual is None
    return condition is ANYTHING
