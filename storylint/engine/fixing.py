"""Applies fixes: only the bytes at fault change, and a file is written whole or not at all."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from storylint.engine.cache import Cache
from storylint.engine.hit import Hit
from storylint.engine.run import Request, Run
from storylint.model.errors import StorylintError
from storylint.model.fault import Edit
from storylint.source.files import shown_path
from storylint.source.text import Source
from storylint.source.writing import write_atomically
from storylint.translation.message import tr
from storylint.translation.phrases import os_reason

_MOST_ROUNDS = 10
_BREAKAGE = ("syntax-error", "duplicate-key")


@dataclass(frozen=True)
class Mended:
    original: Source
    text: str
    edits: int

    def write(self) -> None:
        source = self.original
        try:
            if source.path.read_bytes() != source.bom + source.text.encode(source.encoding):
                raise StorylintError(
                    tr("{path} changed while it was checked, so it was left alone", path=shown_path(source.path))
                )
            write_atomically(source.path, source.bom + self.text.encode(source.encoding))
        except OSError as error:
            raise StorylintError(
                tr("{path} could not be written: {reason}", path=shown_path(source.path), reason=os_reason(error))
            ) from None


def mend(request: Request, cache: Cache | None = None) -> list[Mended]:
    """The files as they would be once every fix is made, and every fix that those uncover. Writes nothing."""
    mended: dict[Path, Mended] = {}
    refused: set[Path] = set()

    def hits_with(files: Iterable[Mended], **changes: object) -> list[Hit]:
        buffers = {**request.buffers, **{file.original.path: file.text for file in files}}
        run = Run(replace(request, buffers=buffers, **changes), cache)  # type: ignore[arg-type]
        run.check()
        return [hit for hits in run.hits.values() for hit in hits]

    def breakage(files: Iterable[Mended]) -> list[Path]:
        return [hit.fault.at.path for hit in hits_with(files, select=_BREAKAGE, ignore=(), baseline=False)]

    for _ in range(_MOST_ROUNDS):
        tried = {}
        for source, edits in _edits_by_source(hits_with(mended.values())).items():
            earlier = mended.get(source.path, Mended(source, source.text, 0))
            text = apply_edits(source.text, edits)
            if source.path not in refused and text != source.text and _can_hold(earlier.original, text):
                tried[source.path] = Mended(earlier.original, text, earlier.edits + len(edits))
        if not tried:
            break
        before, after = breakage(mended.values()), breakage({**mended, **tried}.values())
        refused |= {path for path in tried if after.count(path) > before.count(path)}
        mended |= {path: file for path, file in tried.items() if path not in refused}
    return [mended[path] for path in sorted(mended)]


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: edit.at.start):
        pieces += [text[done : edit.at.start], edit.text]
        done = edit.at.end
    return "".join([*pieces, text[done:]])


def _edits_by_source(hits: list[Hit]) -> dict[Source, list[Edit]]:
    """A fix that overlaps another waits for the next round."""
    edits: dict[Source, list[Edit]] = defaultdict(list)
    taken: set[tuple[Path, int]] = set()
    for fix in (hit.fault.fix for hit in hits if hit.fault.fix):
        covered = {(at.path, offset) for at, _ in fix.edits for offset in range(at.start, max(at.end, at.start + 1))}
        if not covered & taken:
            taken |= covered
            for edit in dict.fromkeys(fix.edits):
                edits[edit.at.source].append(edit)
    return edits


def _can_hold(source: Source, text: str) -> bool:
    """A file that is sound UTF-8 must stay so, though it was read as something else."""
    try:
        before, after = (each.encode(source.encoding) for each in (source.text, text))
    except UnicodeError:
        return False
    return _is_utf8(after) or not _is_utf8(before)


def _is_utf8(data: bytes) -> bool:
    return data.decode("utf-8", "replace").encode() == data
