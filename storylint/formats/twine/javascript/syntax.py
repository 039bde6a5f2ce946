"""Syntax trees from tree-sitter, with offsets in characters."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

ESCAPE = re.compile(r"\\(?:u\{[\da-fA-F]{1,5}\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|[\s\S])")
_NOT_ONE_UNIT = re.compile("[\x00\ud800-\udfff\U00010000-\U0010ffff]")
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "\n": ""}


def parse(code: str) -> Node:
    # In UTF-16 every character then takes two bytes.
    return _parser().parse(_NOT_ONE_UNIT.sub("é", code).encode("utf-16-le"), encoding="utf16le").root_node


def extent(node: Node) -> tuple[int, int]:
    return node.start_byte // 2, node.end_byte // 2


def field(node: Node, name: str) -> Node:
    """The node itself stands in for a part that a syntax error has swallowed."""
    return node.child_by_field_name(name) or node


def members(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def unescape(escape: str) -> str:
    if len(escape) == 2:
        return _CONTROLS.get(escape[1], escape[1])
    return chr(int(escape[2:].strip("{}"), 16))


def string_value(inside: str) -> str:
    return ESCAPE.sub(lambda found: unescape(found[0]), inside)


@cache
def _parser() -> Parser:
    import tree_sitter
    import tree_sitter_javascript

    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_javascript.language()))
