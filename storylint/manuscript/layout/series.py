"""Sorts the numbered files under one root into series, and joins those that make one story."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

from storylint.manuscript.layout.candidates import Candidate, Trust
from storylint.manuscript.layout.evidence import Kind, Texts
from storylint.manuscript.naming.names import Edition, Stage, read_name
from storylint.manuscript.words import has_one_of, is_one_of
from storylint.source.problem import Problem

_EPISODE = re.compile(r"第.{1,8}集|(?<![a-z])ep(?:isode)?[\W_]*\d", re.IGNORECASE)


@dataclass(eq=False)
class Series:
    """Files that may be one story. At first they share a folder of chapters and the words before their numbers."""

    members: list[Candidate]
    path: Path
    """Names the story. For one of several in a folder, no such file may exist."""
    root: Path
    prefix: str = ""
    is_variant: bool = False
    """Its prefix follows the number, as `plan` or `en` does where other files have the same numbers."""
    is_ordered: bool = False
    problems: tuple[Problem, ...] = ()

    @property
    def first(self) -> Candidate:
        return self.members[0]

    @property
    def paths(self) -> list[Path]:
        return [each.path for each in self.members]

    @property
    def numbers(self) -> set[int]:
        return {each.name.number for each in self.members if each.name.number is not None}

    @property
    def shelves(self) -> set[tuple[str, ...]]:
        return {each.place.shelf_names for each in self.members}

    @property
    def edition(self) -> Edition:
        """What the name of its folder says, as `draft_2` or `novel_v3` does."""
        return read_name(f"a_{self.first.place.shelf.name}").edition

    @property
    def is_put_away(self) -> bool:
        folders = self.first.path.parent.relative_to(self.first.place.project).parts
        stage = min(self.edition.stage, max(each.name.edition.stage for each in self.members))
        return stage == Stage.BACKUP or any(has_one_of(name, "put_away", "superseded") for name in folders)

    @property
    def is_script(self) -> bool:
        return self.first.path.suffix.lower() in (".fountain", ".spmd")

    def is_inside(self, other: "Series") -> bool:
        return self.root.is_relative_to(other.root)


def series_of(numbered: list[Candidate]) -> list[Series]:
    groups: dict[Hashable, list[Candidate]] = defaultdict(list)
    for each in numbered:
        groups[each.place.shelf_names, each.name.is_strong, each.name.series.casefold()].append(each)
    found = []
    for members in groups.values():
        uses = Counter(each.slot for each in members)
        clashing = {(each.name.title, each.slot) for each in members if uses[each.slot] > 1}
        clashes = Counter(title for title, _ in clashing)
        variants: dict[str, list[Candidate]] = defaultdict(list)
        for each in members:
            variants[each.name.title if clashes[each.name.title] > 1 else ""].append(each)
        for title, group in variants.items():
            variant = title if len(variants) > 1 else ""
            prefix, place = group[0].name.series or variant, group[0].place
            found.append(Series(group, place.shelf / prefix.replace("/", "-"), place.root, prefix, bool(variant)))
    return found


def is_story(series: Series, texts: Texts) -> bool:
    """The more its names and its place suggest a story, the less its text must."""
    first, name, place = series.first, series.first.name, series.first.place
    is_believed = first.trust == Trust.INCLUDED or (first.trust == Trust.MARKED and name.is_strong)
    if first.is_declared or (is_believed and not series.is_variant):
        return True
    reading = texts.reading_of(series.paths)
    if series.is_variant or is_one_of(name.series, "untitled"):
        return reading.kind >= Kind.NARRATION
    if not (name.is_strong or all(texts.heading(path).number is not None for path in series.paths[:3])):
        # `apollo-13` and `24-hours` are titles, but `harbour-001` opens a series.
        is_odd = "00" not in first.path.stem[len(name.series) :] if name.series else (name.number or 0) > 1
        if is_odd and len(series.members) == 1 and (name.series or not first.is_expected):
            return False
        if first.is_expected:
            return reading.kind >= Kind.UNCLEAR
        return reading.is_plainly_story if place.is_software or name.is_dated else reading.kind >= Kind.NARRATION
    if place.is_software and not first.is_expected:
        return reading.kind >= Kind.NARRATION
    if reading.kind < Kind.UNCLEAR and first.is_at_home:
        is_slight = not reading.is_long or (len(series.members) == 1 and first.trust == Trust.POINTED)
        # A novel that is only begun, or only laid out, is mostly notes.
        is_begun = any(each.is_plainly_story or each.is_plan for each in texts.sample(series.paths))
        return is_slight or (is_begun and reading.kind == Kind.NOTES)
    return reading.kind >= Kind.UNCLEAR


def join_series(accepted: list[Series]) -> list[Series]:
    """Series that do not claim the same chapters are one story. The main one comes first."""
    stories: list[Series] = []
    for series in sorted(accepted, key=_standing):
        if home := next((story for story in stories if _belongs(series, story, len(stories) == 1)), None):
            home.members += series.members
        else:
            stories.append(series)
    return stories


def _standing(series: Series) -> tuple[bool, bool, bool, bool, int, int, str]:
    place, name = series.first.place, series.first.name
    # Writing tools write chapters, so episodes beside them are an adaptation.
    is_adapted = place.has_state and bool(_EPISODE.match(series.first.path.stem))
    size, start = len({each.slot for each in series.members}), min(series.numbers)
    return not place.is_dedicated, not name.is_strong, is_adapted, place.is_generic, -size, start, str(series.path)


def _belongs(series: Series, story: Series, is_only_story: bool) -> bool:
    own, theirs = ({(each.slot, each.name.edition) for each in one.members} for one in (series, story))
    is_namesake = series.prefix.casefold() == story.prefix.casefold()
    if {slot[:2] for slot, _ in own}.isdisjoint(slot[:2] for slot, _ in theirs):
        is_near = min(series.numbers) <= max(story.numbers) + len(story.members) + 1
        return (is_only_story or is_namesake) and (is_near or series.first.name.is_strong)
    if series.prefix and story.prefix and not is_namesake:
        return is_only_story and len(series.members) == 1 and series.first.name.edition.stage < Stage.PLAIN
    # One or two files that clash are duplicates, to be reported. A whole run of them is another story.
    if series.shelves & story.shelves:
        return own.isdisjoint(theirs) or is_namesake or len(series.members) == 1 < len(story.members)
    return () in series.shelves | story.shelves and (own.isdisjoint(theirs) or len(series.members) < 3)
