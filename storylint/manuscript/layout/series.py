"""Sorts the numbered files under one root into series, and says which of them are stories."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from pathlib import Path

from storylint.manuscript.layout import folders
from storylint.manuscript.layout.books import heading_number
from storylint.manuscript.layout.candidates import Candidate
from storylint.manuscript.layout.editions import slot_of
from storylint.manuscript.layout.evidence import Reading, reading_of
from storylint.manuscript.naming.names import Stage
from storylint.source.files import Files

NO_NUMBER = "its name has no chapter number"
_EPISODE = re.compile(r"第.{1,8}集|(?<![a-z])ep(?:isode)?[\W_]*\d", re.IGNORECASE)
_UNTITLED = re.compile(
    r"untitled|new (?:file|note)|무제(?: 파일)?|새 (?:문서|파일)|未命名|无标题|新建.*", re.IGNORECASE
)
"""What editors call a new file. They count such files, too."""


@dataclass(eq=False)
class Series:
    """Files that share a folder of chapters and the words before their numbers."""

    members: list[Candidate]
    variant: str = ""
    """What follows the number in every name, where other files have the same numbers: `plan`, or `en`."""
    shelves: set[tuple[str, ...]] = field(init=False)

    def __post_init__(self) -> None:
        self.shelves = {self.first.file.place.shelf_names}

    @property
    def first(self) -> Candidate:
        return self.members[0]

    @property
    def prefix(self) -> str:
        return self.first.name.series or self.variant

    @property
    def path(self) -> Path:
        """Tells it from the other series under its root. With a prefix, no such file exists."""
        return self.first.file.place.shelf / self.prefix.replace("/", "-")

    def take(self, other: "Series") -> None:
        self.members += other.members
        self.shelves |= other.shelves


def series_of(numbered: list[Candidate]) -> list[Series]:
    groups: dict[Hashable, list[Candidate]] = defaultdict(list)
    for candidate in numbered:
        name = candidate.name
        groups[candidate.file.place.shelf_names, name.is_strong, name.series.casefold()].append(candidate)
    return [series for members in groups.values() for series in _variants(members)]


def _variants(members: list[Candidate]) -> list[Series]:
    uses = Counter(slot_of(each.name) for each in members)
    clashing: dict[str, set[Hashable]] = defaultdict(set)
    for each in members:
        if uses[slot := slot_of(each.name)] > 1:
            clashing[each.name.title].add(slot)
    groups: dict[str, list[Candidate]] = defaultdict(list)
    for each in members:
        groups[each.name.title if len(clashing[each.name.title]) > 1 else ""].append(each)
    return [Series(group, title) for title, group in groups.items()] if len(groups) > 1 else [Series(members)]


def why_no_story(files: Files, series: Series) -> str | None:
    file, name = series.first.file, series.first.name
    if file.is_spelt_out or (name.is_strong and file.is_vouched and not series.variant):
        return None
    reading = reading_of(files, [each.path for each in series.members])
    if series.variant or _UNTITLED.fullmatch(name.series):
        accepted = reading == Reading.STORY
    elif name.is_strong or all(heading_number(files, each) is not None for each in series.members[:3]):
        is_suspect = (
            not file.place.is_dedicated and file.place.is_generic and folders.is_software(files, file.place.root)
        )
        # A list named `review_chapter_3` is about a chapter, and `fix_chapter_21-28` about several.
        is_at_home = file.place.is_dedicated or (not name.series and folders.is_root(files, file.place.root))
        is_about = reading == Reading.LIST and not (name.is_strong and is_at_home)
        is_report = bool(name.series) or name.is_dated or bool(name.title and not file.place.is_dedicated)
        is_about = is_about or (is_report and all(each.name.is_range for each in series.members))
        is_about = is_about or (reading == Reading.LIST and name.is_dated)
        accepted = reading == Reading.STORY or not (reading == Reading.MANUAL or is_suspect or is_about)
    elif name.series and len(series.members) == 1:
        # `apollo-13` is a title, but `harbour-001` opens a series.
        if "00" not in series.first.path.stem[len(name.series) :]:
            return NO_NUMBER
        accepted = reading == Reading.STORY
    else:
        is_expected = file.is_vouched or file.place.is_dedicated
        accepted = reading == Reading.STORY or (reading == Reading.UNCLEAR and is_expected)
    return None if accepted else reading.value


def join_series(accepted: list[Series]) -> list[Series]:
    """Series that do not claim the same chapters are one story. The main one comes first."""
    ranked = sorted(accepted, key=_standing)
    stories: list[Series] = []
    claims: dict[Series, _Claims] = {}
    for series in ranked:
        own = _Claims(series)
        homes = [story for story in stories if _belongs(series, own, story, claims[story], len(stories) == 1)]
        if homes:
            homes[0].take(series)
            claims[homes[0]].add(own)
        else:
            stories.append(series)
            claims[series] = own
    return stories


def _standing(series: Series) -> tuple[bool, bool, bool, bool, int, str]:
    place, name = series.first.file.place, series.first.name
    # Writing tools write chapters, so episodes beside them are an adaptation.
    is_adapted = place.has_state and bool(_EPISODE.match(series.first.path.stem))
    size = len(series.members)
    return not place.is_dedicated, not name.is_strong, is_adapted, place.is_generic, -size, str(series.path)


class _Claims:
    def __init__(self, series: Series) -> None:
        names = [each.name for each in series.members]
        self.numbers = {(name.volume, name.number) for name in names}
        self.editions = {(name.volume, name.number, name.part, name.edition) for name in names}
        self.is_tentative = all(name.edition.stage < Stage.PLAIN for name in names)

    def add(self, other: "_Claims") -> None:
        self.numbers |= other.numbers
        self.editions |= other.editions


def _belongs(series: Series, own: _Claims, story: Series, theirs: _Claims, is_only_story: bool) -> bool:
    if own.numbers.isdisjoint(theirs.numbers):
        return is_only_story or series.prefix == story.prefix
    if series.prefix and story.prefix and series.prefix.casefold() != story.prefix.casefold():
        return is_only_story and len(series.members) == 1 and own.is_tentative
    if own.editions.isdisjoint(theirs.editions):
        return True
    # One or two files that clash are duplicates, to be reported. A whole run of them is another story.
    is_near = not series.first.file.place.shelf_names or bool(series.shelves & story.shelves)
    return is_near and (series.prefix == story.prefix or len(series.members) == 1 < len(story.members))
