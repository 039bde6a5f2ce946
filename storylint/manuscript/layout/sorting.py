"""Makes stories of the text files under one root."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from storylint.manuscript.layout.books import is_book
from storylint.manuscript.layout.candidates import APPARATUS, Candidate, Omissions, Trust
from storylint.manuscript.layout.evidence import Kind, Texts
from storylint.manuscript.layout.listed import listed_story
from storylint.manuscript.layout.rivals import settle_rivals
from storylint.manuscript.layout.series import Series, is_story, join_series, series_of
from storylint.manuscript.naming.labels import normal
from storylint.manuscript.naming.names import Name
from storylint.manuscript.words import ends_in_one_of


@dataclass
class Sorting:
    texts: Texts
    left: Omissions
    root: Path
    is_file_named: bool
    """A file vouches for no file beside it that has no number."""

    def stories(self, everything: list[Candidate]) -> list[Series]:
        """The main one comes first, and books last."""
        beside: dict[tuple[Path, object], list[Candidate]] = defaultdict(list)
        for each in (each for each in everything if not each.suspicion):
            beside[each.path.parent, each.slot[:2]].append(each)
            beside[each.path.parent, None].append(each)
        files = [each for each in everything if not self._is_paper(each, beside)]
        books = {each.path: replace(each, is_book=True) for each in files if is_book(each, self.texts)}
        chapters = _with_titles_restored([each for each in files if each.path not in books])
        stories = listed_story([books.get(each.path, each) for each in everything], self.texts, self.left)
        stories = stories or self._numbered(chapters) or self._titled(chapters, bool(books))
        for story in stories:
            story.members = _closed_up(story.members, everything)
        taken = {path for story in stories for path in story.paths}
        loose = settle_rivals([book for path, book in books.items() if path not in taken], self.texts, self.left)
        return stories + [Series([book], book.path, self.root) for book in loose]

    def _is_paper(self, file: Candidate, near: dict[tuple[Path, object], list[Candidate]]) -> bool:
        """Whether its name speaks against it, and its text does not show that the name is just a chapter's title."""
        name, is_ahead = file.name, file.name.number == 0 and not (file.name.is_strong or file.name.role)
        if file.is_declared or not (file.suspicion or file.is_named_for_notes or is_ahead):
            return False
        is_taken = name.number is not None and file.suspicion and near[file.path.parent, file.slot[:2]]
        if file.is_boilerplate or file.suspicion == APPARATUS or is_taken:
            return True
        reading, beside = self.texts.reading(file.path), near[file.path.parent, None][:100]
        if not file.suspicion:
            return reading.kind < Kind.UNCLEAR + (is_ahead and any(each.name.is_strong for each in beside))
        alike = [
            each.path for each in beside if each.name.title and (each.name.number is None) == (name.number is None)
        ]
        if 2 * len(alike) <= len(beside) or ends_in_one_of(name.title, "plans") or name.series or not reading.size:
            return not reading.is_plainly_story
        is_placed = file.place.is_dedicated or (name.number or self.texts.heading(file.path).number) is not None
        return reading.kind < (Kind.UNCLEAR if is_placed else max(Kind.UNCLEAR, self.texts.reading_of(alike).kind))

    def _numbered(self, files: list[Candidate]) -> list[Series]:
        groups = series_of([each for each in files if each.name.number is not None])
        passed = [series for series in groups if is_story(series, self.texts)]
        for series in (each for each in groups if each not in passed and not each.is_variant):
            reading = self.texts.reading_of(series.paths)
            is_run = series.first.name.is_strong and len(series.members) > 2 and reading.kind == Kind.ESSAY
            if is_run or (series.first.is_at_home and reading.kind < Kind.UNCLEAR):
                # Beside the chapters of a textbook, a stub is no story.
                passed = [each for each in passed if self.texts.reading_of(each.paths).kind > Kind.UNCLEAR]
                self.left.skip(series.members, reading.objection, could_be_story=True)
        # Where digits in front only sort the chapters, they number nothing else.
        strong = [each.name for series in passed for each in series.members if each.name.is_strong]
        is_sorted = any(name.place not in (None, name.number) for name in strong)
        extras = [each for each in passed if not each.first.name.is_strong and (is_sorted or each.first.name.role)]
        stories = join_series([each for each in passed if not (strong and each in extras)])
        taken = {each for story in stories for each in story.members}
        for each in files:
            if each not in taken and (story := self._home_of(each, stories)):
                story.members.append(each.renamed(each.name._replace(number=None)))
        for index, story in enumerate(stories):
            story.members = settle_rivals(story.members, self.texts, self.left)
            if len(stories) == 1 or not (index or story.prefix):
                story.path = self.root
            elif any(other.path == story.path for other in stories[:index]):
                story.path = story.first.path
        return stories

    def _home_of(self, extra: Candidate, stories: list[Series]) -> Series | None:
        """The story to which a prologue belongs, or a file that only its heading numbers."""
        number = self.texts.heading(extra.path).number
        if not (extra.name.role or extra.is_declared or extra.name.place or number is not None):
            return None
        shelf, name = extra.place.shelf_names, normal(extra.path.name)
        near = [story for story in stories if not shelf or shelf in story.shelves]
        near = [story for story in near if name.startswith(story.prefix)] or near[: len(stories) == 1]
        if not near or extra.is_declared:
            return near[0] if near else None
        story, reading = near[0], self.texts.reading(extra.path)
        is_free = extra.name.number is None and number is not None and number not in story.numbers
        is_sorted_in = extra.name.place is not None and reading.is_plainly_story
        is_placed = extra.name.role or ((is_free or is_sorted_in) and shelf in story.shelves)
        return story if is_placed and reading.kind >= min(Kind.ESSAY, self.texts.reading_of(story.paths).kind) else None

    def _titled(self, files: list[Candidate], has_books: bool) -> list[Series]:
        """The story whose files have only titles."""
        shelves: dict[tuple[str, ...], list[Candidate]] = defaultdict(list)
        for each in (each for each in files if each.name.number is None):
            shelves[each.place.shelf_names].append(each)
        for members in sorted(shelves.values(), key=lambda members: not members[0].place.is_dedicated):
            if chapters := settle_rivals(self._titled_chapters(members, has_books), self.texts, self.left):
                is_numbered = self.texts.heading(chapters[0].path).number is not None
                may_split = len(chapters) == 1 and not (chapters[0].place.is_dedicated or is_numbered)
                return [Series([replace(each, is_book=may_split) for each in chapters], self.root, self.root)]
        return []

    def _titled_chapters(self, members: list[Candidate], has_books: bool) -> list[Candidate]:
        first, place, reading = members[0], members[0].place, self.texts.reading
        if included := [each for each in members if each.is_included]:
            return included
        is_meant = first.trust >= (Trust.MARKED if self.is_file_named else Trust.POINTED)
        headed = [each for each in members if self.texts.heading(each.path).number is not None]
        if headed and (2 * len(headed) >= len(members) or not place.is_dedicated):
            members = [each for each in members if each in headed or each.name.role]
        members = [each for each in members if headed or place.is_dedicated or not each.name.is_dated]
        least = Kind.UNCLEAR if place.is_dedicated or (headed and is_meant) else Kind.NARRATION
        is_expected = place.is_dedicated or headed or (is_meant and not has_books)
        if members and is_expected and self.texts.reading_of([each.path for each in members]).kind >= least:
            return [each for each in members if each in headed or reading(each.path).kind > Kind.NOTES]
        stories = [each for each in members if reading(each.path).is_plainly_story]
        return stories if 2 * len(stories) >= len(members) and not (self.is_file_named or place.is_software) else []


def _with_titles_restored(files: list[Candidate]) -> list[Candidate]:
    """Among many titles in a folder of chapters, the odd `1984` or `room-101` is a title too."""
    numbered = [each for each in files if each.name.number is not None]
    titled = sum(each.place.is_dedicated and each.name.number is None and not each.name.role for each in files)
    if titled < 3 * len(numbered) or any(each.name.is_strong or each.name.number == 1 for each in numbered):
        return files
    return [each.renamed(Name(title=each.path.stem)) if each in numbered else each for each in files]


def _closed_up(chapters: list[Candidate], others: list[Candidate]) -> list[Candidate]:
    """Where a preface or the title page of a part takes up a number, the chapters after it move down."""
    if any(each.name.is_strong for each in chapters):
        return chapters
    shelves, numbers = {each.path.parent for each in chapters}, [each.name.number for each in chapters]
    places = {each.name.place for each in others if each.path.parent in shelves and each.suspicion == APPARATUS}
    spent = sorted(filter(None, places.difference(numbers)))
    numbers = [number and number - bisect_left(spent, number) for number in numbers]
    return [each.renamed(each.name._replace(number=number)) for each, number in zip(chapters, numbers, strict=True)]
