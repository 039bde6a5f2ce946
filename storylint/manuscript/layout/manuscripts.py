"""Makes manuscripts of the text files under one root."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from storylint.manuscript.layout import folders
from storylint.manuscript.layout.books import heading_number, is_book
from storylint.manuscript.layout.candidates import Candidate, candidates_of, is_apparatus, may_be_titled, why_no_chapter
from storylint.manuscript.layout.editions import choose_editions
from storylint.manuscript.layout.evidence import Reading, reading_of
from storylint.manuscript.layout.lookalikes import lookalikes_among
from storylint.manuscript.layout.order import Order, find_order
from storylint.manuscript.layout.series import NO_NUMBER, Series, join_series, series_of, why_no_story
from storylint.manuscript.layout.walk import TextFile
from storylint.manuscript.naming.labels import normal
from storylint.manuscript.naming.names import read_name
from storylint.manuscript.text.contents import ChapterFile, Contents
from storylint.source.files import Files
from storylint.source.problem import Problem


@dataclass
class Sorting:
    """The text files under one root, each in a story, among the books, or skipped."""

    files: Files
    root: Path
    named: Path | None
    """The folder that the writer named; None for a file, which vouches for no file beside it that has no number."""
    stories: list[Contents] = field(default_factory=list)
    books: list[Candidate] = field(default_factory=list)
    skipped: dict[Path, str] = field(default_factory=dict)

    def sort(self, texts: list[TextFile]) -> None:
        everything = candidates_of(texts)
        reasons = {each: why_no_chapter(each) for each in everything}
        left = [each for each, reason in reasons.items() if not reason]
        left += [each for each, reason in reasons.items() if reason and self._is_titled_like_notes(each, left)]
        kept = set(left)
        self.skipped = {each.path: reason for each, reason in reasons.items() if reason and each not in kept}
        self.books = [each for each in left if _may_be_book(each) and is_book(self.files, each)]
        left = [each for each in left if each not in self.books]
        unnumbered = [each.path for each in everything if each.name.number is None]
        order = find_order(self.files, [each.path for each in everything], unnumbered)
        if not (order and self._take_listed(order, everything)) and not self._take_numbered(left, everything):
            self._take_unnumbered([each for each in left if each.name.number is None])
        used = {file.path for story in self.stories for file in story.files} | {book.path for book in self.books}
        self.skipped = {
            each.path: self.skipped.get(each.path, NO_NUMBER) for each in everything if each.path not in used
        }

    def _is_titled_like_notes(self, candidate: Candidate, chapters: list[Candidate]) -> bool:
        is_possible = may_be_titled(candidate, chapters)
        return is_possible and reading_of(self.files, [candidate.path]) in (Reading.STORY, Reading.UNCLEAR)

    def _take_listed(self, order: Order, everything: list[Candidate]) -> bool:
        by_path = {normal(str(each.path)): each for each in everything}
        listed = dict.fromkeys(by_path[key] for each in order.listed if (key := normal(str(each.path))) in by_path)
        chapters = [each for each in listed if each.path not in self.skipped]
        if not chapters:
            return False
        reading = reading_of(self.files, [each.path for each in chapters])
        first = chapters[0]
        is_expected = (
            first.file.is_vouched or first.file.place.is_dedicated or any(each.name.is_strong for each in chapters)
        )
        is_expected = is_expected or (self.named == self.root and not folders.is_software(self.files, self.root))
        if reading != Reading.STORY and not (reading == Reading.UNCLEAR and is_expected):
            self.skipped |= dict.fromkeys((each.path for each in chapters), reading.value)
            return False
        for each in everything:
            if each not in listed:
                self.skipped.setdefault(each.path, f"`{order.path.name}` does not list it")
        self.skipped[order.path] = "it gives the order of the chapters"
        books = {book.path for book in self.books}
        self.books = [book for book in self.books if book not in chapters]
        files = tuple(ChapterFile(each.path, each.name, each.path in books) for each in _closed_up(chapters, listed))
        problems = tuple(_broken_entries(self.files, order, by_path))
        self.stories.append(Contents(self.root, self.root, files, is_ordered=True, problems=problems))
        return True

    def _take_numbered(self, left: list[Candidate], everything: list[Candidate]) -> bool:
        stories = join_series(self._accepted(series_of([each for each in left if each.name.number is not None])))
        taken = {each for story in stories for each in story.members}
        for each in left:
            if each not in taken and (story := self._home_of(each, stories)):
                story.members.append(_renumbered(each, None))
        for story in stories:
            lookalikes = lookalikes_among(self.files, story.members)
            chapters, replaced = choose_editions([each for each in story.members if each.path not in lookalikes])
            self.skipped |= lookalikes
            self.skipped |= dict(replaced)
            is_alone = len(stories) == 1 or (story is stories[0] and not story.prefix)
            path = self.root if is_alone else story.path
            if any(other.path == path for other in self.stories):
                path = story.first.path
            files = tuple(ChapterFile(each.path, each.name) for each in _closed_up(chapters, everything))
            self.stories.append(Contents(path, self.root, files))
        return bool(stories)

    def _accepted(self, groups: list[Series]) -> list[Series]:
        reasons = {series: why_no_story(self.files, series) for series in groups}
        passed = [series for series in groups if not reasons[series]]
        has_home = any(not series.first.file.place.is_stray for series in passed)
        strong = [each for series in passed if series.first.name.is_strong for each in series.members]
        is_sorted_by_prefix = any(each.name.place not in (None, each.name.number) for each in strong)
        for series in passed:
            file, name = series.first.file, series.first.name
            if has_home and file.place.is_stray:
                reasons[series] = "it is outside the project's folder of chapters"
            elif strong and not name.is_strong and not name.series:
                is_elsewhere = all(each.file.place.shelf_names != file.place.shelf_names for each in strong)
                if (is_elsewhere and not file.place.is_dedicated) or is_sorted_by_prefix or name.role:
                    reasons[series] = NO_NUMBER
        self.skipped |= {each.path: reason for series, reason in reasons.items() if reason for each in series.members}
        return [series for series in groups if not reasons[series]]

    def _home_of(self, extra: Candidate, stories: list[Series]) -> Series | None:
        """The story to which a prologue belongs, or a file that only its heading numbers."""
        place = extra.file.place
        near = [story for story in stories if place.shelf_names in story.shelves or not place.shelf_names]
        near = [story for story in near if normal(extra.path.name).startswith(story.prefix)] or near[
            : len(stories) == 1
        ]
        if not near or extra.name.role or extra.file.is_spelt_out:
            return near[0] if near else None
        number = (
            heading_number(self.files, extra)
            if extra.name.number is None and place.shelf_names in near[0].shelves
            else None
        )
        is_free = number is not None and all(each.name.number != number for each in near[0].members)
        return near[0] if is_free else None

    def _take_unnumbered(self, left: list[Candidate]) -> None:
        shelves: dict[tuple[str, ...], list[Candidate]] = defaultdict(list)
        for each in left:
            shelves[each.file.place.shelf_names].append(each)
        for members in sorted(shelves.values(), key=lambda members: not members[0].file.place.is_dedicated):
            if chapters := self._unnumbered_chapters(members):
                chapters, replaced = choose_editions(chapters)
                self.skipped |= dict(replaced)
                may_split = len(chapters) == 1 and not chapters[0].file.place.is_dedicated
                files = tuple(ChapterFile(each.path, each.name, may_split) for each in chapters)
                self.stories.append(Contents(self.root, self.root, files))
                return

    def _unnumbered_chapters(self, members: list[Candidate]) -> list[Candidate]:
        file = members[0].file
        is_meant = self.named is not None or folders.is_root(self.files, self.root)
        is_expected = file.place.is_dedicated or (file.is_vouched and is_meant)
        headed = {each for each in members if heading_number(self.files, each) is not None}
        chapters = [each for each in members if each in headed or each.name.role] if headed else members
        if not (headed or is_expected) or (self.books and not headed):
            return []
        reading = reading_of(self.files, [each.path for each in chapters])
        is_likely = (bool(headed) and is_expected) or file.place.is_dedicated or file.is_spelt_out
        are_posts = not headed and any(each.name.is_dated for each in members)
        if (reading == Reading.STORY and not are_posts) or (reading == Reading.UNCLEAR and is_likely):
            return chapters
        if reading != Reading.STORY:
            self.skipped |= dict.fromkeys((each.path for each in chapters), reading.value)
        return []


def _may_be_book(candidate: Candidate) -> bool:
    """Not a chapter by its name, or named for a range such as `chapters_1-10`."""
    name = candidate.name
    if name.number is None:
        return not name.role
    return name.is_range and candidate.file.place.chapter is None


def _renumbered(candidate: Candidate, number: int | None) -> Candidate:
    return replace(candidate, name=candidate.name._replace(number=number))


def _closed_up(chapters: list[Candidate], others: Iterable[Candidate]) -> list[Candidate]:
    """Where a preface or the title page of a part takes up a number, the chapters after it move down."""
    if any(each.name.is_strong for each in chapters):
        return chapters
    shelves = {each.path.parent for each in chapters}
    places = {each.name.place for each in others if each.path.parent in shelves and is_apparatus(each.name)}
    spent = sorted(filter(None, places - {each.name.number for each in chapters}))
    numbers = [number and number - bisect_left(spent, number) for number in (each.name.number for each in chapters)]
    return [_renumbered(each, number) for each, number in zip(chapters, numbers, strict=True)]


def _broken_entries(files: Files, order: Order, known: dict[str, Candidate]) -> list[Problem]:
    problems = []
    for entry in order.listed:
        if normal(str(entry.path)) not in known and not files.is_file(entry.path):
            message = f"`{order.path.name}` lists `{entry.at.text}`, but there is no such file"
            help = "add the file, or take it off the list"
            number = read_name(entry.path.stem).number
            explains = () if number is None else (f"missing-chapter:{number}",)
            problems.append(Problem("chapter-gap", message, entry.at, help, explains=explains))
    return problems
