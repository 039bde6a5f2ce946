"""A text file that may be a chapter, with the name that it and its folders make."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from pathlib import Path

from storylint.manuscript.layout.places import Place
from storylint.manuscript.naming.labels import SEPARATORS, volume_label
from storylint.manuscript.naming.names import Edition, Name, Stage, read_name
from storylint.manuscript.naming.numbering import natural_key
from storylint.manuscript.words import ends_in_one_of, has_one_of, is_one_of

_NUMBERED_COPY = re.compile(r"(.+?) ?\(\d{1,2}\)")
APPARATUS = "by its name, front or back matter, or the title page of a part"


class Trust(IntEnum):
    """How plainly the writer has said that a folder holds a story."""

    NONE = 0
    POINTED = 1
    """The check was started in it."""
    MARKED = 2
    """It has settings or a tool's state, or is a story's inner folder and was named."""
    INCLUDED = 3


@dataclass(frozen=True, eq=False)
class Candidate:
    path: Path
    name: Name
    place: Place
    trust: Trust
    is_declared: bool = False
    """The command line or `include` names this very file."""
    is_book: bool = False
    """It may hold several chapters."""

    @property
    def is_expected(self) -> bool:
        return self.place.is_dedicated or self.trust > Trust.NONE

    @property
    def is_included(self) -> bool:
        return self.is_declared or self.trust == Trust.INCLUDED

    @property
    def slot(self) -> tuple[int | None, int | None, int | None, str]:
        """The same for all editions of a chapter."""
        name = self.name
        return name.volume, name.number, name.part, name.title.casefold() if name.number is None else ""

    @cached_property
    def suspicion(self) -> str | None:
        """Why its name suggests that it is no chapter."""
        name, title = self.name, re.sub(r"(?i)^(?:chapter|scene|plot|edit|revision)[ _-]", "", self.name.title)
        if self.is_declared:
            return None
        if any(is_one_of(words.strip("()[]"), "plans", "remarks") for words in (title, name.title, name.series)):
            return "by its name, a summary, an outline or notes"
        divider = volume_label(name.title) if name.place is not None else None
        is_divider = divider and not divider.before and not divider.title.strip(SEPARATORS)
        is_matter = is_one_of(name.title, "apparatus") or is_one_of(name.series, "apparatus")
        if not name.is_strong and (is_divider or is_matter):
            return APPARATUS
        is_paperwork = self.is_boilerplate or has_one_of(name.title, "plans", "remarks", "paperwork")
        return "by its name, not part of a story" if name.number is None and is_paperwork else None

    @property
    def is_word(self) -> bool:
        return self.path.suffix.lower() == ".docx"

    @property
    def is_boilerplate(self) -> bool:
        """Such as a README, which is no chapter whatever it says."""
        return any(is_one_of(words, "repository") for words in (self.path.stem, self.path.name))

    @property
    def is_named_for_notes(self) -> bool:
        """As `05_the-quay_notes` is. So is `05_field-notes`, which only its text or a rival tells from it."""
        return not self.is_declared and ends_in_one_of(self.name.title, "plans", "remarks")

    @property
    def is_at_home(self) -> bool:
        """It is named as a chapter, and lies where one would."""
        is_on_top = self.path.parent == self.place.project and not self.name.series
        return self.name.is_strong and not self.name.is_dated and (self.is_expected or is_on_top)

    def renamed(self, name: Name) -> "Candidate":
        return replace(self, name=name)


class Omissions(dict[Path, tuple[str, bool | None]]):
    """Why each file was left out, and whether it could be story all the same. With None, its text decides that."""

    def skip(self, files: Iterable[Candidate], reason: str, could_be_story: bool | None = None) -> None:
        self.update((each.path, (reason, could_be_story)) for each in files)


def in_their_folder(siblings: list[Candidate]) -> list[Candidate]:
    """Adds what the folder and the other files in it say: a copy, a part of a chapter, a volume, a stage."""
    stems = {each.path.stem for each in siblings}
    siblings = [_as_copy(each, stems) for each in siblings]
    place = siblings[0].place
    volume = place.volume
    if place.chapter and any(each.name.is_strong and each.name.number != place.chapter.number for each in siblings):
        volume = volume or (None if place.chapter.is_strong else place.chapter.number)
    elif place.chapter:
        siblings = _as_parts(siblings, place.chapter)
    return [each.renamed(each.name.placed(volume, place.stage)) for each in siblings]


def _as_copy(candidate: Candidate, stems: set[str]) -> Candidate:
    """`chapter_1 (1)` beside `chapter_1` is a second download. Alone, or starting at `(2)`, such files are parts."""
    if found := _NUMBERED_COPY.fullmatch(candidate.path.stem):
        stem, name = found[1], read_name(found[1])
        if name.edition.stage == Stage.BACKUP or (stem in stems and {f"{stem} (1)", f"{stem}(1)"} & stems):
            return candidate.renamed(name._replace(edition=Edition(Stage.BACKUP)))
    return candidate


def _as_parts(siblings: list[Candidate], chapter: Name) -> list[Candidate]:
    """The files in one chapter's folder are its scenes, or editions of its text."""
    parts = [each for each in siblings if each.path.stem.lower() == "index" or not each.suspicion]
    parts = parts or [each for each in siblings if each.path.stem.lower() == "readme"]
    order = sorted({_part_key(each.name) for each in parts})

    def name_of(each: Candidate) -> Name:
        part = order.index(_part_key(each.name)) + 1 if len(order) > 1 else 0
        return chapter._replace(part=100 * (chapter.part or 0) + part or None, edition=each.name.edition)

    return [each.renamed(name_of(each)) if each in parts else each for each in siblings]


def _part_key(name: Name) -> tuple[int, int, str]:
    if name.is_strong or name.title.lower() in ("", "index", "text", "chapter", "draft", "final", "revised"):
        return 0 if name.is_strong else name.number or 0, name.part or 0, ""
    return name.number or 0, name.part or 0, natural_key(name.title)
