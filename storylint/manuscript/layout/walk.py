"""Goes through folders and notes the files that could be stories."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from storylint.manuscript.layout import folders, patterns
from storylint.manuscript.layout.folders import Place
from storylint.manuscript.layout.patterns import Patterns
from storylint.manuscript.naming.labels import chapter_label, normal
from storylint.model.manuscript import Skipped
from storylint.settings.model import Settings
from storylint.source.files import Files

TEXT_SUFFIXES = (".md", ".markdown", ".txt", ".text", ".fountain", ".spmd")
_OTHER_FORMATS = (".doc", ".docx", ".odt", ".rtf", ".hwp", ".hwpx", ".pdf", ".epub", ".pages", ".nwd")


class TextFile(NamedTuple):
    path: Path
    place: Place
    is_vouched: bool
    """The writer pointed at its folder, on the command line or with settings or state beside it."""
    is_spelt_out: bool


@dataclass
class Walk:
    texts: list[TextFile] = field(default_factory=list)
    projects: list[Path] = field(default_factory=list)
    """Folders with a writing tool's state."""
    skipped: list[Skipped] = field(default_factory=list)


@dataclass(frozen=True)
class _Visit:
    folder: Path
    place: Place
    gitignores: tuple[Patterns, ...]
    is_beside: bool = False
    """Among notes: there may be scenarios here, but no chapters."""


@dataclass
class Walker:
    files: Files
    settings_for: Callable[[Path], Settings]
    named: Path
    """The folder to search in full. Around it, only the folders of its own story are entered."""
    is_file_named: bool = False
    claimed: frozenset[Path] = frozenset()
    """The files of branching stories."""

    def walk(self, top: Path) -> Walk:
        found = Walk()
        for visit in self._visits(top, found):
            self._note_files(visit, found)
        return found

    def with_suffixes(self, suffixes: Collection[str]) -> tuple[list[Path], list[Skipped]]:
        paths, skipped = [], []
        for visit in self._visits(self.named, Walk()):
            for path in self.files.listing(visit.folder).files:
                if path.suffix.lower() in suffixes and not path.name.startswith((".", "~$")):
                    if reason := self._why_left_out(visit, path):
                        skipped.append(Skipped(path, reason))
                    else:
                        paths.append(path)
        return paths, skipped

    def _visits(self, top: Path, found: Walk) -> Iterator[_Visit]:
        pending = [_Visit(top, folders.root_place(self.files, top), patterns.gitignores_above(self.files, top))]
        seen: set[Path] = set()
        links: list[_Visit] = []
        # Links come last, so that a folder which can be reached in two ways goes by its own name.
        while pending or links:
            visit = (pending or links).pop()
            if (real := visit.folder.resolve()) in seen:
                found.skipped.append(Skipped(visit.folder, "a link to a folder that is already read"))
                continue
            seen.add(real)
            visit = replace(visit, gitignores=visit.gitignores + patterns.gitignore_in(self.files, visit.folder))
            yield visit
            for folder in reversed(self.files.listing(visit.folder).folders):
                if inner := self._enter(visit, folder, found):
                    (links if folder.is_symlink() and not self._leads_to_named(folder) else pending).append(inner)

    def _leads_to_named(self, folder: Path) -> bool:
        return self.named.is_relative_to(folder)

    def _enter(self, outer: _Visit, folder: Path, found: Walk) -> _Visit | None:
        if folder.name == ".git":
            return None
        settings = self.settings_for(outer.folder)
        is_wanted = self._leads_to_named(folder) and outer.folder != self.named
        reason = None if patterns.is_spelt_out(settings, folder) else folders.why_closed(self.files, folder)
        if not is_wanted and (reason := reason or self._why_left_out(outer, folder, is_folder=True)):
            if folder.name != ".webnovel":
                found.skipped.append(Skipped(folder, reason))
            return None
        place = folders.inner_place(self.files, outer.place, folder)
        is_beside = outer.is_beside or (
            folders.is_beside_chapters(folder) and not patterns.is_spelt_out(settings, folder)
        )
        if is_beside and not outer.is_beside:
            found.skipped.append(Skipped(folder, "by its name, a folder of notes rather than chapters"))
        if is_beside and (folders.has_settings(self.files, folder) or folders.has_state(self.files, folder)):
            is_beside = False
        is_within = folder.is_relative_to(self.named) and not self.is_file_named
        if not (is_wanted or is_within or (place.root != folder and not is_beside)):
            return None
        gitignores = () if folders.is_repository(self.files, folder) else outer.gitignores
        return _Visit(folder, place, gitignores, is_beside)

    def _why_left_out(self, visit: _Visit, path: Path, is_folder: bool = False) -> str | None:
        settings = self.settings_for(visit.folder)
        gitignores = [each for each in visit.gitignores if not self._is_overruled(each, path)]
        if patterns.is_ignored(gitignores, path, is_folder) and not patterns.is_spelt_out(settings, path):
            return "ignored by .gitignore"
        excluded = patterns.excluded_by(settings)
        if excluded.match(path, is_folder) and not self._is_overruled(excluded, path):
            return "`exclude` in the settings leaves it out"
        if settings.include and not is_folder and not patterns.included_by(settings).match(path):
            return "`include` in the settings does not list it"
        return None

    def _is_overruled(self, left_out: Patterns, path: Path) -> bool:
        """To name a folder that patterns leave out is to ask for what is in it."""
        return (
            self.named != left_out.folder and bool(left_out.match(self.named, True)) and path.is_relative_to(self.named)
        )

    def _note_files(self, visit: _Visit, found: Walk) -> None:
        place, settings = visit.place, self.settings_for(visit.folder)
        if place.has_state and place.root == visit.folder:
            found.projects.append(place.root)
        is_vouched = self._is_vouched(visit, settings)
        has_patterns = bool(visit.gitignores or settings.exclude or settings.include)
        for path in self.files.listing(visit.folder).files:
            suffix = path.suffix.lower()
            is_text = not visit.is_beside and (suffix in TEXT_SUFFIXES or (not suffix and _is_numbered(path.name)))
            if path.name.startswith((".", "~$")) or path in self.claimed:
                continue
            if suffix in _OTHER_FORMATS and not visit.is_beside:
                found.skipped.append(Skipped(path, "storylint reads only plain text, Markdown and Fountain"))
            elif has_patterns and is_text and (reason := self._why_left_out(visit, path)):
                found.skipped.append(Skipped(path, reason))
            elif is_text:
                found.texts.append(TextFile(path, place, is_vouched, patterns.is_spelt_out(settings, path)))

    def _is_vouched(self, visit: _Visit, settings: Settings) -> bool:
        place = visit.place
        if settings.include or (place.has_state and not place.is_stray):
            return True
        if visit.folder == place.root and folders.is_software(self.files, place.root) and not settings.path:
            return False
        if self.named != place.root and self.named.is_relative_to(place.root):
            return visit.folder.is_relative_to(self.named)
        is_pointed_at = self.named == place.root and not folders.is_repository(self.files, place.root)
        return not place.is_generic and (is_pointed_at or folders.has_settings(self.files, place.root))


def files_under(
    folder: Path, suffixes: Collection[str], files: Files, settings_for: Callable[[Path], Settings]
) -> tuple[list[Path], list[Skipped]]:
    """The files with these suffixes at or below a folder, and those that a pattern leaves out."""
    return Walker(files, settings_for, folder).with_suffixes(suffixes)


def _is_numbered(name: str) -> bool:
    return bool(re.fullmatch(r"#\d+", name) or chapter_label(normal(name)))
