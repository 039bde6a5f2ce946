from pathlib import Path

import pytest
from lsprotocol.types import Position, Range, TextDocumentContentChangePartial, TextDocumentContentChangeWholeDocument

from storylint.lsp.buffers import Positions, new_buffer


def buffer(text):
    return new_buffer(Path("s.yaml"), text, "file:///s.yaml", 1)


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 11), ("utf-16", 5), ("utf-32", 4)])
def test_columns(encoding, column):
    positions, source = Positions(encoding), buffer("a\rb\r\n가🚢\u2028\fx\n")
    offset = source.text.index("x")
    assert positions.range(source.span(offset, offset + 1)) == Range(Position(2, column), Position(2, column + 1))
    assert positions.offset(source, Position(2, column)) == offset


def test_positions_that_are_not_in_the_text():
    source = buffer("🚢a\r\nb")
    assert [Positions().offset(source, Position(*each)) for each in ((0, 1), (0, 99), (9, 0))] == [0, 2, 5]


def test_a_byte_order_mark_in_the_buffer_is_counted_through_edits():
    change = TextDocumentContentChangePartial(Range(Position(0, 2), Position(0, 3)), "X")
    edited = Positions().edited(buffer(""), [TextDocumentContentChangeWholeDocument("\ufeffabc"), change], 2)
    assert (edited.text, edited.version) == ("aXc", 2)
    assert Positions().range(edited.span(1, 2)) == change.range
