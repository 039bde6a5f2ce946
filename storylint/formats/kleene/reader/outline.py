"""What the scenario dialects have in common: blocks under ids, and links between them."""

from collections.abc import Iterator

from storylint.model.scenario import Link, Node
from storylint.source.tree import Mapping, Scalar


def blocks_under(top: Mapping, key: str) -> Iterator[tuple[Scalar, Mapping]]:
    """An id with no proper block under it still exists, so links to it are not broken."""
    for name, block in top.mapping(key).entries.values():
        yield name, block if isinstance(block, Mapping) else Mapping({}, block.span)


def link_at(block: Mapping, key: str) -> Link | None:
    target = block.scalar(key)
    return Link(target.text, target.span) if target and target.text else None


def first_node(nodes: dict[str, Node]) -> Link | None:
    return next((Link(node.id, node.span) for node in nodes.values()), None)
