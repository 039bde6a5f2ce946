"""A Manuskript project, saved as a folder or as one `.msk` archive."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from storylint.manuscript.applications.binder import Item, add_chapters
from storylint.manuscript.applications.draft import Draft, cast_of
from storylint.model.skipped import Skipped
from storylint.source.archive import Archive
from storylint.source.converted import converted
from storylint.source.files import Files
from storylint.source.limits import MAX_DEPTH
from storylint.source.problem import UnreadableError
from storylint.source.text import Source, Span, whole_file
from storylint.translation.message import tr

MARKER = "MANUSKRIPT"
_HEADER = re.compile(r"(?:\w[^:\r\n]*:[^\r\n]*(?:\r\n?|\n|\Z)(?: {4}[^\r\n]*(?:\r\n?|\n|\Z))*)*\s*")
_FIELD = re.compile(r"(?<![^\r\n])(\w[^:\r\n]*):[ \t]*+((?:[^\r\n]*\S)?)")
_PLACE = re.compile(r"(\d{1,9})-(.*)")
_OUTLINE, _CHARACTERS = PurePosixPath("outline"), PurePosixPath("characters")


def read_manuskript(path: Path, files: Files) -> list[Draft]:
    """`path` is the archive, or the folder's marker file. Raises UnreadableError."""
    draft = Draft(path)
    if path.name == MARKER:
        sources = dict(_loose_files(path.parent, files, draft))
    else:
        archive = files.read(path)
        members = archive.members if isinstance(archive, Archive) else {}
        sources = {PurePosixPath(name.replace("\\", "/")): Source(path, text) for name, text in members.items()}
    project = _Project(sources, draft, is_packed=path.name != MARKER)
    add_chapters(draft, list(project.items_in(_OUTLINE)))
    names = [_fields(source).get("name") for name, source in sources.items() if source and name.parent == _CHARACTERS]
    draft.cast = cast_of([(name, []) for name in names if name and name.text])
    return [draft]


def _loose_files(root: Path, files: Files, draft: Draft) -> Iterator[tuple[PurePosixPath, Source | None]]:
    """None for one that cannot be read."""
    pending = [root / _OUTLINE, root / _CHARACTERS]
    while pending:
        listing = files.listing(pending.pop())
        pending += listing.folders
        for path in (path for path in listing.files if path.suffix in (".md", ".txt")):
            source = None
            try:
                source = files.read(path)
            except UnreadableError as error:
                draft.problems.append(error.problem)
            yield PurePosixPath(path.relative_to(root).as_posix()), source


def _fields(source: Source) -> dict[str, Span]:
    found = _FIELD.finditer(source.text, 0, _body(source).start)
    return {each[1].lower(): source.span(*each.span(2)) for each in found}


def _body(source: Source) -> Span:
    header = _HEADER.match(source.text)
    return source.span(header.end() if header else 0, len(source.text))


@dataclass
class _Project:
    sources: dict[PurePosixPath, Source | None]
    draft: Draft
    is_packed: bool

    def __post_init__(self) -> None:
        self._entries: dict[PurePosixPath, set[PurePosixPath]] = defaultdict(set)
        for name in (name for name in self.sources if len(name.parts) < MAX_DEPTH):
            for entry in (name, *name.parents):
                self._entries[entry.parent].add(entry)

    def items_in(self, folder: PurePosixPath) -> Iterator[Item]:
        placed = ((int(found[1]), entry) for entry in self._entries[folder] if (found := _PLACE.match(entry.name)))
        for _, entry in sorted(placed):
            is_folder = entry not in self.sources
            source = self.sources.get(entry / "folder.txt" if is_folder else entry)
            fields = _fields(source) if source else {}
            title = fields["title"].text if "title" in fields else entry.stem.partition("-")[2].replace("_", " ")
            at = whole_file(self.draft.path if self.is_packed else self.draft.path.parent / entry)
            if "compile" in fields and fields["compile"].text == "0":
                self.draft.skipped.append(Skipped(at.path, tr("`{title}` is not set to compile", title=title)))
            elif is_folder:
                children = tuple(self.items_in(entry))
                if children or len(self._entries[entry]) < 2:
                    yield Item(title, source.span(0, 0) if source and not self.is_packed else at, children)
            else:
                yield Item(title, self._text(source, title) if source else at, is_readable=source is not None)

    def _text(self, source: Source, title: str) -> Span:
        body = _body(source)
        if not self.is_packed:
            return body
        scene = replace(converted(source.path, filter(str.strip, body.text.splitlines())), title=title)
        return scene.span(0, len(scene.text))
