"""Which stories a path means: those under it, or else the one that it is part of."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from storylint.manuscript.layout import folders
from storylint.manuscript.layout.candidates import candidates_of, why_no_chapter
from storylint.manuscript.layout.evidence import Reading, reading_of
from storylint.manuscript.layout.survey import Survey, survey
from storylint.manuscript.layout.walk import TEXT_SUFFIXES, TextFile, Walk, Walker
from storylint.manuscript.project import Project
from storylint.manuscript.text.contents import ChapterFile, Contents
from storylint.model.manuscript import Skipped
from storylint.settings.load import FILE_NAMES
from storylint.settings.model import Settings
from storylint.source.files import Files
from storylint.source.memo import Memo


class Search:
    def __init__(self, files: Files, settings_for: Callable[[Path], Settings], claimed: frozenset[Path]) -> None:
        """`claimed` are the files of branching stories."""
        self._claimed = claimed
        self._files = files
        self._settings_for = settings_for
        self._surveys: dict[tuple[Path, Path, bool], tuple[Walk, Survey]] = {}
        self._manuscripts: dict[Path, Contents] = {}
        self._skipped: dict[Path, str] = {}
        self._read: set[Path] = set(claimed)

    def add(self, path: Path) -> None:
        if path in self._read:
            return
        if not self._files.is_file(path):
            self._add_folder(path)
        elif path.name in FILE_NAMES:
            self._add_folder(path.parent)
        else:
            self._add_file(path)

    def manuscripts(self) -> Iterator[Contents]:
        owned: dict[Path, list[Skipped]] = {path: [] for path in self._manuscripts}
        for owner, skipped in self._skips():
            if owner:
                owned[owner].append(skipped)
        return (replace(story, skipped=tuple(owned[path])) for path, story in self._manuscripts.items())

    def skipped(self) -> list[Skipped]:
        """Those outside every manuscript."""
        return [skipped for owner, skipped in self._skips() if not owner]

    def _skips(self) -> Iterator[tuple[Path | None, Skipped]]:
        owners = {story.root: path for path, story in reversed(self._manuscripts.items()) if path == story.root}
        for path in sorted(self._skipped.keys() - self._read):
            owner = next((owners[above] for above in path.parents if above in owners), None)
            yield owner, Skipped(path, self._skipped[path])

    def _add_folder(self, folder: Path) -> None:
        around = self._story_around(folder) if self._is_aside(folder) else []
        _, found = self._survey(folders.story_root(self._files, folder), folder)
        under = [story for story in found.manuscripts if _reaches(story, folder)]
        if around:
            under = [
                story
                for story in under
                if folders.is_root(self._files, story.root) and story.root.is_relative_to(folder)
            ]
        elif not under and not any(path.is_relative_to(folder) for path in self._claimed):
            around = self._story_around(folder) or self._state_alone(folder)
        self._take([*around, *under])
        if not around:
            roots = {folder, *(story.root for story in under)}
            self.note(skip for skip in found.skipped if not roots.isdisjoint(skip.path.parents))

    def _add_file(self, path: Path) -> None:
        folder = path.parent
        stories = self._story_around(folder) if self._is_aside(folder) else []
        if not stories:
            _, found = self._survey(folders.story_root(self._files, folder), folder, is_file_named=True)
            if stories := [story for story in found.manuscripts if any(file.path == path for file in story.files)]:
                self.note(found.skipped)
        if not stories:
            stories = self._story_around(folder) or (self._state_alone(folder) if path.suffix == ".json" else [])
            # Beside numbered chapters a file is one of their notes, but beside another book it is a book.
            is_loose = not any(file.name.number is not None for story in stories for file in story.files)
            if is_loose and (own := self._story_in(path)):
                stories = [own]
        self._take(stories)

    def _marked_root(self, folder: Path) -> Path | None:
        """The nearest folder with settings or state, short of leaving the repository."""
        root = next((above for above in (folder, *folder.parents) if folders.is_root(self._files, above)), None)
        is_marked = root and (folders.has_state(self._files, root) or folders.has_settings(self._files, root))
        return root if is_marked else None

    def _is_aside(self, folder: Path) -> bool:
        """Whether it is among a story's notes or state, where files named like chapters are none."""
        root = self._marked_root(folder)
        if not root or not folders.has_state(self._files, root):
            root = folder if folders.is_root(self._files, folder) else folder.parent
        below = [inner for inner in (folder, *folder.parents) if root in inner.parents]
        return any(folders.is_beside_chapters(inner) or folders.why_closed(self._files, inner) for inner in below)

    def _story_around(self, folder: Path) -> list[Contents]:
        """The manuscripts at the nearest root: the folder's own, the one above a folder of notes, or a marked one."""
        nearest = folders.story_root(self._files, folder.parent if self._is_aside(folder) else folder)
        marked = self._marked_root(folder)
        # A tool's summaries are numbered as its chapters are, so its root comes first.
        roots = (marked, nearest) if marked and folders.has_state(self._files, marked) else (nearest, marked)
        for root in filter(None, roots):
            _, found = self._survey(root, root, is_file_named=True)
            if stories := [story for story in found.manuscripts if story.root == root]:
                self.note(found.skipped)
                return stories
        return []

    def _state_alone(self, folder: Path) -> list[Contents]:
        """A folder with an `emotional_state` is a story, even before it has chapters."""
        from storylint.manuscript.emotion.state import read_snapshots

        project = Project(self._files, Memo(), folder, self._settings_for(folder), ())
        return [Contents(folder, folder)] if read_snapshots(project) or project.problems else []

    def _story_in(self, path: Path) -> Contents | None:
        """What a file would be, were it a story by itself."""
        if path.suffix.lower() not in TEXT_SUFFIXES:
            self._skipped.setdefault(path, "storylint reads no files of this kind")
            return None
        [candidate] = candidates_of([TextFile(path, folders.root_place(self._files, path.parent), True, False)])
        reading = reading_of(self._files, [path])
        is_document = reading in (Reading.MANUAL, Reading.LIST) and not candidate.name.is_strong
        if reason := why_no_chapter(candidate) or (reading.value if is_document else None):
            self._skipped.setdefault(path, reason)
            return None
        name = candidate.name if candidate.name.is_strong else candidate.name._replace(number=None)
        return Contents(path, path.parent, (ChapterFile(path, name, is_book=not name.is_strong),))

    def _survey(self, top: Path, named: Path, is_file_named: bool = False) -> tuple[Walk, Survey]:
        key = top, named, is_file_named
        if key not in self._surveys:
            walk = Walker(self._files, self._settings_for, named, is_file_named, self._claimed).walk(top)
            self._surveys[key] = walk, survey(self._files, walk, None if is_file_named else named)
        return self._surveys[key]

    def _take(self, stories: list[Contents]) -> None:
        for story in stories:
            paths = {file.path for file in story.files}
            if story.path not in self._manuscripts and not (paths and paths <= self._read):
                self._manuscripts[story.path] = story
                self._read |= paths

    def note(self, skipped: Iterable[Skipped]) -> None:
        for path, reason in skipped:
            self._skipped.setdefault(path, reason)


def _reaches(story: Contents, folder: Path) -> bool:
    return story.root.is_relative_to(folder) or any(file.path.is_relative_to(folder) for file in story.files)
