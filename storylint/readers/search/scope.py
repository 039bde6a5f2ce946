"""Which stories a path means: those under it, or else the one that it is part of."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from storylint.model.manuscript import Skipped
from storylint.readers.manuscript.contents import ChapterFile, Contents
from storylint.readers.scenario import is_scenario
from storylint.readers.search import folders
from storylint.readers.search.candidates import candidates_of, why_no_chapter
from storylint.readers.search.evidence import Reading, reading_of
from storylint.readers.search.survey import Survey, survey
from storylint.readers.search.walk import TEXT_SUFFIXES, YAML_SUFFIXES, TextFile, Walk, Walker
from storylint.settings.load import FILE_NAMES
from storylint.settings.model import Settings
from storylint.source.files import Files

NO_NODES = "it has no top-level `nodes:` of a scenario"


class Search:
    def __init__(self, files: Files, settings_for: Callable[[Path], Settings]) -> None:
        self._files = files
        self._settings_for = settings_for
        self._surveys: dict[tuple[Path, Path, bool], tuple[Walk, Survey]] = {}
        self._manuscripts: dict[Path, Contents] = {}
        self._skipped: dict[Path, str] = {}
        self._read: set[Path] = set()
        self.scenarios: dict[Path, None] = {}

    def add(self, path: Path) -> None:
        if path in self._read:
            return
        if not self._files.is_file(path):
            self._add_folder(path)
        elif path.name in FILE_NAMES:
            self._add_folder(path.parent)
        elif path.suffix.lower() not in YAML_SUFFIXES or not self._add_scenario(path, named=True):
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
        for path, reason in sorted(self._skipped.items()):
            if path not in self._read:
                yield next((owners[above] for above in path.parents if above in owners), None), Skipped(path, reason)

    def _add_scenario(self, path: Path, named: bool) -> bool:
        if is_scenario(self._files, path, named):
            self.scenarios[path] = None
            self._read.add(path)
        else:
            self._skipped[path] = NO_NODES
        return path in self.scenarios

    def _add_folder(self, folder: Path) -> None:
        around = self._story_around(folder, folder) if self._is_aside(folder) else []
        walk, found = self._survey(folders.story_root(self._files, folder), folder)
        has_scenarios = [self._add_scenario(path, False) for path in walk.yamls if path.is_relative_to(folder)]
        under = [story for story in found.manuscripts if _reaches(story, folder)]
        if around:
            under = [
                story
                for story in under
                if folders.is_root(self._files, story.root) and story.root.is_relative_to(folder)
            ]
        elif not under and not any(has_scenarios):
            around = self._story_around(folder, folder)
        self._take([*around, *under])
        if not around:
            roots = {folder, *(story.root for story in under)}
            self._note(skip for skip in found.skipped if not roots.isdisjoint(skip.path.parents))

    def _add_file(self, path: Path) -> None:
        folder = path.parent
        around = self._story_around(folder, path) if self._is_aside(folder) else []
        if not around:
            _, found = self._survey(folders.story_root(self._files, folder), folder, is_file_named=True)
            around = [story for story in found.manuscripts if any(file.path == path for file in story.files)]
            if around:
                self._note(iter(found.skipped))
        self._take(around or self._story_around(folder, path) or self._story_in(path))

    def _is_aside(self, folder: Path) -> bool:
        """Whether it is among a story's notes or state, where files named like chapters are none."""
        for inner in (folder, *folder.parents):
            if folders.is_root(self._files, inner):
                return inner != folder and folders.has_state(self._files, inner) and self._is_off_shelf(folder, inner)
            if inner == folder and self._is_off_shelf(folder, folder.parent):
                return True
        return False

    def _is_off_shelf(self, folder: Path, root: Path) -> bool:
        between = [inner for inner in (folder, *folder.parents) if inner != root and inner.is_relative_to(root)]
        return any(folders.is_beside_chapters(inner) or folders.why_closed(self._files, inner) for inner in between)

    def _story_around(self, folder: Path, named: Path) -> list[Contents]:
        """The manuscripts at the nearest root: the folder's own, the one above a folder of notes, or a marked one."""
        marked = next((above for above in (folder, *folder.parents) if folders.is_root(self._files, above)), None)
        start = folder.parent if self._is_off_shelf(folder, folder.parent) and folder != marked else folder
        roots = [folders.story_root(self._files, start)]
        if marked and (folders.has_state(self._files, marked) or folders.has_settings(self._files, marked)):
            roots.append(marked)
        for root in roots:
            _, found = self._survey(root, root, is_file_named=True)
            stories = [story for story in found.manuscripts if story.root == root]
            if named.suffix.lower() in TEXT_SUFFIXES and not self._is_companion(named, found):
                stories = [story for story in stories if any(file.name.number is not None for file in story.files)]
            if stories:
                self._note(iter(found.skipped))
                return stories
        return []

    def _is_companion(self, path: Path, found: Survey) -> bool:
        return self._why_no_story(path) is not None or all(skip.path != path for skip in found.skipped)

    def _why_no_story(self, path: Path) -> str | None:
        if path.suffix.lower() not in TEXT_SUFFIXES:
            return "storylint reads only YAML, plain text, Markdown and Fountain"
        [candidate] = candidates_of([TextFile(path, folders.root_place(self._files, path.parent), True, False)])
        reading = reading_of(self._files, [path])
        return why_no_chapter(candidate) or (reading.value if reading in (Reading.MANUAL, Reading.LIST) else None)

    def _story_in(self, path: Path) -> list[Contents]:
        """A file that the writer named, and that belongs to no larger story, is one by itself."""
        if reason := self._why_no_story(path):
            self._skipped.setdefault(path, reason)
            return []
        [candidate] = candidates_of([TextFile(path, folders.root_place(self._files, path.parent), True, False)])
        name = candidate.name if candidate.name.is_strong else candidate.name._replace(number=None)
        return [Contents(path, path.parent, (ChapterFile(path, name, is_book=not name.is_strong),))]

    def _survey(self, top: Path, named: Path, is_file_named: bool = False) -> tuple[Walk, Survey]:
        key = top, named, is_file_named
        if key not in self._surveys:
            walk = Walker(self._files, self._settings_for, named, is_file_named).walk(top)
            self._surveys[key] = walk, survey(self._files, walk, named)
        return self._surveys[key]

    def _take(self, stories: list[Contents]) -> None:
        for story in stories:
            paths = {file.path for file in story.files}
            if story.path not in self._manuscripts and not (paths and paths <= self._read):
                self._manuscripts[story.path] = story
                self._read |= paths

    def _note(self, skipped: Iterator[Skipped]) -> None:
        for path, reason in skipped:
            self._skipped.setdefault(path, reason)


def _reaches(story: Contents, folder: Path) -> bool:
    return story.root.is_relative_to(folder) or any(file.path.is_relative_to(folder) for file in story.files)
