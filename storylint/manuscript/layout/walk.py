"""Goes through folders and notes the files that could be stories."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from unicodedata import normalize

from storylint.manuscript.applications.find import indexes_in, is_inside
from storylint.manuscript.layout import places
from storylint.manuscript.layout.candidates import Candidate, Trust, in_their_folder
from storylint.manuscript.layout.places import Place
from storylint.manuscript.naming.names import read_name
from storylint.manuscript.words import READABLE, WORDS
from storylint.model.manuscript import Skipped
from storylint.settings.model import Settings
from storylint.settings.patterns import idle_patterns, is_spelt_out, matches
from storylint.source.files import Files
from storylint.source.git import ignored_under

UNREAD = (*WORDS["formats"]["written"], *WORDS["formats"]["published"])


@dataclass
class Walk:
    has_branching_story: bool = False
    texts: list[Candidate] = field(default_factory=list)
    among_notes: list[Candidate] = field(default_factory=list)
    unread: list[Candidate] = field(default_factory=list)
    """In formats that storylint does not read."""
    projects: list[Path] = field(default_factory=list)
    """Folders with a writing tool's state."""
    indexes: list[Path] = field(default_factory=list)
    """The index files of Scrivener, novelWriter and Manuskript projects."""
    folders: list[Path] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    idle: list[Skipped] = field(default_factory=list)
    """Settings with patterns that match nothing."""


@dataclass(frozen=True)
class _Visit:
    folder: Path
    place: Place
    ignored: frozenset[str] | None = None
    """None until there is a reason to ask git."""
    is_notes: bool = False
    is_tests: bool = False


@dataclass
class Walker:
    files: Files
    settings_for: Callable[[Path], Settings]
    named: Path
    """The folder to search in full. Around it, only the folders of its own story are entered."""
    is_file_named: bool = False
    claimed: frozenset[Path] = frozenset()
    """The files of branching stories."""
    declared: frozenset[Path] = frozenset()
    """Files that were named, and so are believed to be chapters."""

    def walk(self, top: Path) -> Walk:
        found = Walk(has_branching_story=bool(self.claimed))
        for visit in self.visits(top, found):
            found.folders.append(visit.folder)
            if not visit.is_tests:
                self._note_files(visit, found)
        for settings in dict.fromkeys(map(self.settings_for, () if self.is_file_named else found.folders)):
            if settings.path and settings.path.is_relative_to(self.named) and (settings.include or settings.exclude):
                seen = [path for folder in found.folders for paths in self.files.listing(folder) for path in paths]
                found.idle += idle_patterns(settings, seen)
        return found

    def visits(self, top: Path, found: Walk) -> Iterator[_Visit]:
        ignored = ignored_under(top, self.files) if any(self.files.exists(up / ".git") for up in top.parents) else None
        pending = [_Visit(top, places.root_place(self.files, top), ignored)]
        seen: set[Path] = set()
        links: list[_Visit] = []
        # Links come last, so that a folder which can be reached in two ways goes by its own name.
        while pending or links:
            visit = (pending or links).pop()
            if (real := visit.folder.resolve()) in seen:
                found.skipped.append(Skipped(visit.folder, "a link to a folder that is already read"))
                continue
            seen.add(real)
            has_patterns = self.files.is_file(visit.folder / ".gitignore")
            if places.is_repository(self.files, visit.folder) or (has_patterns and visit.ignored is None):
                visit = replace(visit, ignored=ignored_under(visit.folder, self.files))
            yield visit
            for folder in reversed(self.files.listing(visit.folder).folders):
                if folder.name != ".git" and (inner := self._enter(visit, folder, found)):
                    (links if folder.is_symlink() and not self.named.is_relative_to(folder) else pending).append(inner)

    def _enter(self, outer: _Visit, folder: Path, found: Walk) -> _Visit | None:
        if any(is_inside(folder, index) for index in indexes_in(outer.folder, self.files)):
            return None
        is_wanted = self.named.is_relative_to(folder)
        is_declared = is_spelt_out(self.settings_for(outer.folder), folder)
        reason = None if is_declared else places.why_closed(self.files, folder)
        if not is_wanted and (reason := reason or self._why_left_out(outer, folder, is_folder=True)):
            found.skipped += [Skipped(folder, reason)] * (folder.name != ".webnovel")
            return None
        place = places.inner_place(self.files, outer.place, folder)
        is_tests = outer.is_tests or (places.is_named(folder, "tests") and not (is_declared or is_wanted))
        is_notes = outer.is_notes or (places.is_named(folder, "notes") and not is_declared)
        if (is_notes or is_tests) and not (outer.is_notes or outer.is_tests):
            what = "tests" if is_tests else "notes"
            found.skipped.append(Skipped(folder, f"by its name, a folder of {what} rather than chapters"))
        is_notes = is_notes and not (place.root == folder and places.marked_root(self.files, folder) == folder)
        is_within = folder.is_relative_to(self.named) and not self.is_file_named
        is_entered = is_wanted or is_within or (place.root != folder and not is_notes)
        return _Visit(folder, place, outer.ignored, is_notes, is_tests) if is_entered else None

    def _why_left_out(self, visit: _Visit, path: Path, is_folder: bool = False) -> str | None:
        settings = self.settings_for(visit.folder)
        if visit.ignored and normalize("NFC", str(path)) in visit.ignored and not is_spelt_out(settings, path):
            return "ignored by .gitignore"
        # To name a folder that the settings leave out is to ask for what is in it.
        if matches(settings, settings.exclude, path, is_folder) and not (
            path.is_relative_to(self.named)
            and settings.path not in self.files.listing(self.named).files
            and matches(settings, settings.exclude, self.named, True)
        ):
            return "`exclude` in the settings leaves it out"
        if settings.include and not is_folder and not matches(settings, settings.include, path):
            return "`include` in the settings does not list it"
        return None

    def kept(self, visit: _Visit, suffixes: Collection[str], found: Walk) -> Iterator[Path]:
        for path in self.files.listing(visit.folder).files:
            if path.suffix.lower() in suffixes and not path.name.startswith((".", "~$")) and path not in self.claimed:
                if reason := self._why_left_out(visit, path):
                    found.skipped.append(Skipped(path, reason))
                else:
                    yield path

    def _note_files(self, visit: _Visit, found: Walk) -> None:
        place, settings = visit.place, self.settings_for(visit.folder)
        if place.has_state and place.root == visit.folder:
            found.projects.append(place.root)
        indexes = indexes_in(visit.folder, self.files)
        suffixes = [index.suffix.lower() for index in indexes]
        found.indexes += (path for path in self.kept(visit, suffixes, found) if path in indexes)
        trust, texts, unread = self._trust(visit, settings), list[Candidate](), list[Candidate]()
        for path in self.kept(visit, (*READABLE, *UNREAD, ""), found):
            name, is_declared = read_name(path.stem), path in self.declared or is_spelt_out(settings, path)
            is_text = path.suffix or name.is_strong or name.role or re.fullmatch(r"#\d+", path.name)
            if is_text and not any(is_inside(path, index) for index in indexes):
                file = Candidate(path, name, place, trust, is_declared)
                (unread if path.suffix.lower() in UNREAD else texts).append(file)
        found.unread += [] if visit.is_notes else unread
        (found.among_notes if visit.is_notes else found.texts).extend(in_their_folder(texts) if texts else ())

    def _trust(self, visit: _Visit, settings: Settings) -> Trust:
        place = visit.place
        if is_spelt_out(settings, visit.folder) or is_spelt_out(settings, place.shelf):
            return Trust.INCLUDED
        if settings.include or (place.has_state and not place.is_stray):
            return Trust.MARKED
        if self.named != place.root and self.named.is_relative_to(place.root):
            return Trust.MARKED if visit.folder.is_relative_to(self.named) else Trust.NONE
        if place.is_generic or (place.is_software and visit.folder == place.root and not settings.path):
            return Trust.NONE
        if places.has_settings(self.files, place.root):
            return Trust.MARKED
        is_pointed_at = self.named == place.root and not places.is_repository(self.files, place.root)
        return Trust.POINTED if is_pointed_at else Trust.NONE


def files_under(
    folder: Path, suffixes: Collection[str], files: Files, settings_for: Callable[[Path], Settings]
) -> tuple[list[Path], list[Skipped]]:
    """The files with these suffixes at or below a folder, and those that a pattern leaves out."""
    walker, found = Walker(files, settings_for, folder), Walk()
    paths = [path for visit in walker.visits(folder, Walk()) for path in walker.kept(visit, suffixes, found)]
    return paths, found.skipped
