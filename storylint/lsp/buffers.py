"""The text that an editor holds, and the way it counts columns."""

from codecs import BOM_UTF8
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from storylint.source.files import absolute
from storylint.source.text import Source, Span

_BOM = "\ufeff"
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True, eq=False, repr=False)
class Buffer(Source):
    """One version of an open file. With `bom`, the editor counts a byte-order mark that `text` lacks."""

    uri: str = ""
    version: int = 0


def new_buffer(path: Path, text: str, uri: str, version: int) -> Buffer:
    bom = BOM_UTF8 if text.startswith(_BOM) else b""
    return Buffer(path, text.removeprefix(_BOM), bom=bom, uri=uri, version=version)


def path_of(uri: str) -> Path | None:
    """None for what is no file, such as a buffer that was never saved."""
    path = to_fs_path(uri)
    return absolute(path) if path and "\0" not in path else None


class Positions:
    """Converts offsets to the editor's positions and back. pygls's own also breaks lines at U+2028."""

    def __init__(self, encoding: str = "utf-16", buffers: Mapping[Path, Buffer] | None = None) -> None:
        self._codec, self._unit = _CODECS[encoding]
        self._buffers = {} if buffers is None else buffers

    def buffer_of(self, source: Source) -> Buffer | None:
        """The open file that a source was read from. A format may have wrapped it in a source of its own."""
        buffer = source if isinstance(source, Buffer) else self._buffers.get(source.path)
        return buffer if buffer and buffer.text == source.text else None

    def range(self, span: Span) -> types.Range:
        return types.Range(self._position(span.source, span.start), self._position(span.source, span.end))

    def offset(self, source: Source, position: types.Position) -> int:
        """A position past the end of its line means that end, and one inside a character means its start."""
        if position.line >= len(source.line_starts):
            return len(source.text)
        line = source.line_span(position.line + 1)
        wanted = position.character - self._hidden(source, position.line)
        column, text = 0, line.text
        while column < len(text) and (wanted := wanted - self._units(text[column])) >= 0:
            column += 1
        return line.start + column

    def edited(self, buffer: Buffer, changes: Iterable[types.TextDocumentContentChangeEvent], version: int) -> Buffer:
        for change in changes:
            text = change.text
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = self.offset(buffer, change.range.start), self.offset(buffer, change.range.end)
                replaces_mark = change.range.start == types.Position(0, 0) and change.range.end != change.range.start
                mark = _BOM if buffer.bom and not replaces_mark else ""
                text = mark + buffer.text[:start] + text + buffer.text[end:]
            buffer = new_buffer(buffer.path, text, buffer.uri, version)
        return buffer

    def _position(self, source: Source, offset: int) -> types.Position:
        line, column = source.position(offset)
        before = source.text[offset - column + 1 : offset]
        return types.Position(line - 1, self._hidden(source, line - 1) + self._units(before))

    def _hidden(self, source: Source, line: int) -> int:
        return self._units(_BOM) if line == 0 and source.bom and self.buffer_of(source) else 0

    def _units(self, text: str) -> int:
        return len(text) if text.isascii() else len(text.encode(self._codec, "surrogatepass")) // self._unit
