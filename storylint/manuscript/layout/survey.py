"""Turns what a walk met into manuscripts."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from storylint.manuscript.layout import folders
from storylint.manuscript.layout.books import has_long_lead, is_compiled
from storylint.manuscript.layout.candidates import Candidate
from storylint.manuscript.layout.editions import choose_editions
from storylint.manuscript.layout.evidence import Reading, reading_of
from storylint.manuscript.layout.manuscripts import Sorting
from storylint.manuscript.layout.walk import TextFile, Walk
from storylint.manuscript.text.contents import ChapterFile, Contents
from storylint.model.manuscript import Skipped
from storylint.source.files import Files

COMPILED = "a compiled copy of the chapters"
_NO_STORY = (Reading.LIST, Reading.MANUAL)


class Survey(NamedTuple):
    manuscripts: list[Contents]
    skipped: list[Skipped]


def survey(files: Files, walk: Walk, named: Path | None) -> Survey:
    by_root: dict[Path, list[TextFile]] = defaultdict(list)
    for text in walk.texts:
        by_root[text.place.root].append(text)
    found = Survey([], list(walk.skipped))
    books: dict[Path, list[Candidate]] = {}
    for root, texts in by_root.items():
        sorting = Sorting(files, root, named)
        sorting.sort(texts)
        found.manuscripts.extend(sorting.stories)
        found.skipped.extend(Skipped(*entry) for entry in sorting.skipped.items())
        books[root] = sorting.books
    _drop_paperwork(files, by_root, found)
    in_chapters = list(found.manuscripts)
    for root, candidates in books.items():
        if candidates:
            source = root.parent if folders.is_for_builds(root) else None
            around = [
                story
                for story in in_chapters
                if root.is_relative_to(story.root) or (source and story.root.is_relative_to(source))
            ]
            _add_books(files, root, candidates, around, found)
    roots = {story.root for story in found.manuscripts}
    found.manuscripts.extend(Contents(root, root) for root in walk.projects if root not in roots)
    return found._replace(manuscripts=_with_guests_marked(found.manuscripts, walk.projects))


def _with_guests_marked(stories: list[Contents], projects: list[Path]) -> list[Contents]:
    """A tool's state is about one story: the main one at its root."""
    main_first = sorted(stories, key=lambda story: story.path != story.root)
    hosts = {story.root: story for story in reversed(main_first) if story.root in projects}
    return [story if hosts.get(story.root, story) is story else replace(story, is_guest=True) for story in stories]


def _drop_paperwork(files: Files, by_root: dict[Path, list[TextFile]], found: Survey) -> None:
    """Inside a story's folder, more numbered files are mostly about it. To be a story too they must read like one."""
    roots = {story.root for story in found.manuscripts}
    for story in [story for story in found.manuscripts if not roots.isdisjoint(story.root.parents)]:
        is_meant = any(text.place.is_dedicated or text.is_spelt_out for text in by_root[story.root])
        if is_meant or folders.is_root(files, story.root):
            continue
        if (reading := reading_of(files, [file.path for file in story.files])) in _NO_STORY:
            found.manuscripts.remove(story)
            found.skipped.extend(Skipped(file.path, reading.value) for file in story.files)


def _add_books(files: Files, root: Path, books: list[Candidate], around: list[Contents], found: Survey) -> None:
    copies = [book for book in books if any(is_compiled(files, book, story.files) for story in around)]
    if any(story.root == root for story in around):
        copies += [book for book in books if book.file.place.has_state and book not in copies]
    # Beside a story, a file with chapter headings is more often its plan than another book.
    readings = {book: reading_of(files, [book.path]) for book in books if around and book not in copies}
    plans = [
        book
        for book, reading in readings.items()
        if not book.file.is_spelt_out
        and (reading in _NO_STORY or (reading == Reading.UNCLEAR and has_long_lead(files, book)))
    ]
    found.skipped.extend(Skipped(plan.path, readings[plan].value) for plan in plans)
    originals, replaced = choose_editions([book for book in books if book not in (*copies, *plans)])
    found.skipped.extend([*(Skipped(copy.path, COMPILED) for copy in copies), *replaced])
    volumes = sorted(
        (book for book in originals if book.name.volume is not None), key=lambda book: book.name.volume or 0
    )
    is_set = len({book.name.volume for book in volumes}) == len(volumes) > 1 and not around
    if is_set:
        found.manuscripts.append(Contents(root, root, tuple(map(_as_file, volumes))))
    for book in originals:
        if not (is_set and book in volumes):
            found.manuscripts.append(Contents(book.path, root, (_as_file(book),)))


def _as_file(book: Candidate) -> ChapterFile:
    return ChapterFile(book.path, book.name._replace(number=None, part=None), is_book=True)
