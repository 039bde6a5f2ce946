"""Twine's editor draws no arrow for a go-to, so authors write a link below it that no player is meant to see."""

from storylint.formats.twine.lowering.rewriting import rewritten
from storylint.formats.twine.tree import Body, Constant, Goto, If, Link, Node, Region, Silent
from storylint.formats.twine.walking import walk


def without_map_links(body: Body) -> Body:
    """Drops the links that repeat a go-to which is sure to have run before them."""
    position = next((index + 1 for index, node in enumerate(body) if _surely_goes(node)), len(body))
    if position == len(body):
        return body
    targets = (each.target for each in walk(body[:position]) if isinstance(each, Goto))
    names = {each.value for each in targets if isinstance(each, Constant)}

    def drop(item: object) -> Silent | None:
        is_repeat = isinstance(item, Link) and isinstance(item.target, Constant) and item.target.value in names
        return Silent(()) if is_repeat else None

    return body[:position] + rewritten(body[position:], drop)


def _surely_goes(node: Node) -> bool:
    match node:
        case If(branches, otherwise):
            return all(any(map(_surely_goes, body)) for body in (otherwise, *(each.body for each in branches)))
        case Silent(body) | Region(body=body):
            return any(map(_surely_goes, body))
    return isinstance(node, Goto)
