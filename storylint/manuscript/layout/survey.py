"""Turns what a walk met into manuscripts, and names what was left out and could be story."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from storylint.manuscript.applications.stories import Applications
from storylint.manuscript.applications.word import damaged_books
from storylint.manuscript.layout.candidates import Candidate, Omissions
from storylint.manuscript.layout.evidence import Kind, Library, Texts
from storylint.manuscript.layout.neighbours import Neighbours
from storylint.manuscript.layout.series import Series
from storylint.manuscript.layout.sorting import Sorting
from storylint.manuscript.layout.walk import Walk
from storylint.manuscript.naming.names import read_name
from storylint.manuscript.text.contents import ChapterFile, Contents
from storylint.manuscript.words import WORDS
from storylint.model.manuscript import Skipped

_FEW = 3
"""Where there is no story and only so many texts, any of them may be it."""


class Survey(NamedTuple):
    manuscripts: list[Contents]
    skipped: list[Skipped]
    unchecked: list[Skipped]
    """Those that could be story."""


def survey(texts: Texts, walk: Walk, is_file_named: bool) -> Survey:
    left = Omissions()
    declared = Applications(walk.indexes, texts)
    stories = _stories(list(declared.without_exports(walk.texts, left)), texts, left, is_file_named)
    among_notes = [each for each in walk.among_notes if each.name.is_strong or each.place.is_dedicated]
    among_notes = [each for each in among_notes if not each.suspicion and texts.reading(each.path).is_plainly_story]
    left.skip(among_notes, "it lies in a folder that is named for notes")
    if not (stories or walk.projects or walk.indexes or is_file_named):
        stories = _stories(among_notes, texts, left, is_file_named)
    stories += damaged_books(walk, stories, texts, left)
    unchecked = [*_lost_texts([*walk.texts, *among_notes], stories, texts, left), *_unread(walk, stories, texts, left)]
    unchecked += *walk.idle, *declared.unchecked
    skipped = [*walk.skipped, *declared.skipped, *(Skipped(path, reason) for path, (reason, _) in left.items())]
    accounted = [*(skip.path for skip in unchecked), *(skip.path for skip in walk.skipped)]
    hosts = {story.root: story for story in (*reversed(stories), *(each for each in stories if each.path == each.root))}
    manuscripts = [
        _contents(story, accounted, is_guest=story.root in walk.projects and hosts[story.root] is not story)
        for story in stories
    ]
    for story in declared.stories:
        is_guest = story.root in walk.projects and any(other.root == story.root for other in manuscripts)
        manuscripts.append(replace(story, is_guest=is_guest))
    roots = {story.root for story in manuscripts}
    manuscripts += [Contents(root, root) for root in walk.projects if root not in roots]
    return Survey(manuscripts, skipped, unchecked)


def how_to_export(path: Path) -> str:
    return f"storylint does not read {path.suffix} files; export the text as Word (.docx), Markdown or plain text"


def _stories(files: list[Candidate], texts: Texts, left: Omissions, is_file_named: bool) -> list[Series]:
    projects: dict[Path, dict[Path, list[Candidate]]] = defaultdict(lambda: defaultdict(list))
    for each in files:
        projects[each.place.project][each.place.root].append(each)
    found = []
    for roots in projects.values():
        stories = [story for root in roots for story in Sorting(texts, left, root, is_file_named).stories(roots[root])]
        found += Neighbours(texts, left).weigh(stories)
    return found


def _contents(story: Series, left_out: list[Path], is_guest: bool) -> Contents:
    files = tuple(
        ChapterFile(each.path, each.name._replace(number=None, part=None) if each.is_book else each.name, each.is_book)
        for each in story.members
    )
    shelves = {path.parent for path in story.paths} if left_out else set()
    unread = frozenset(filter(None, (read_name(path.stem).number for path in left_out if path.parent in shelves)))
    return Contents(story.path, story.root, files, story.is_ordered, (), story.problems, is_guest, unread)


def _lost_texts(files: list[Candidate], stories: list[Series], texts: Texts, left: Omissions) -> Iterator[Skipped]:
    """Among the chapters, whatever reads as they do. Elsewhere, what is plainly story and no copy of a chapter."""
    read = {path for story in stories for path in story.paths}
    shelves = {each.path.parent: story for story in stories for each in story.members if not each.is_book}
    library = Library()
    for each in (each for each in files if each.path not in read):
        reading, story = texts.reading(each.path), shelves.get(each.path.parent)
        misfit = "its name has no chapter number" if each.name.number is None else "it is not named as the chapters are"
        reason = each.suspicion or (reading.objection if reading.kind < Kind.UNCLEAR else misfit)
        reason, could_be = left.setdefault(each.path, (reason, False if each.is_boilerplate else None))
        is_lone = each.name.role or not (stories or each.suspicion or each.place.is_software or len(files) > _FEW)
        if could_be is None and story and not (each.suspicion or each.name.volume):
            is_likely = each.place.is_dedicated or each.name.role
            least = Kind.ESSAY if is_likely else min(Kind.NARRATION, texts.reading_of(story.paths).kind)
            could_be = reading.size > 0 and reading.kind >= max(least, Kind.ESSAY)
        elif could_be is None and (
            reading.is_plainly_story or (is_lone and reading.size and reading.kind >= Kind.UNCLEAR)
        ):
            for member in () if library else (member for story in stories for member in story.members):
                library.add(member, texts.openings(member.path, member.is_book))
            could_be = not any(library.holding(opening, fewest=3) for opening in texts.openings(each.path))
        if could_be:
            yield Skipped(each.path, reason)


def _unread(walk: Walk, stories: list[Series], texts: Texts, left: Omissions) -> Iterator[Skipped]:
    """Chapters in other formats, unless they are exports of those that are read, and the state of other tools."""
    stems = {each.path.stem for each in walk.texts}
    shelves = {each.path.parent: story for story in stories for each in story.members}
    has_story = stories or walk.indexes or walk.has_branching_story
    numbers = [(story.root, story.numbers) for story in stories]
    for each in walk.unread:
        name, suffix, beside = each.place.chapter or each.name, each.path.suffix.lower(), shelves.get(each.path.parent)
        reason = how_to_export(each.path)
        left.skip([each], reason)
        is_held = any(name.number in own and each.path.is_relative_to(root) for root, own in numbers)
        is_like = beside is not None and (
            name.role or (name.number is not None) == (beside.first.name.number is not None)
        )
        is_written = suffix in WORDS["formats"]["written"] or name.number is not None
        could_be = name.is_strong or (is_written and (each.place.is_dedicated or is_like))
        is_alone = suffix in WORDS["formats"]["books"] and not (has_story or each.place.is_software)
        if (could_be or is_alone) and not (
            is_held or each.path.stem in stems or (each.suspicion and not each.place.chapter)
        ):
            yield Skipped(each.path, reason)
    for folder in {above for story in stories for above in (story.root, *story.root.parents)} & set(walk.folders):
        for tool, names in WORDS["unread_state"].items():
            if found := [each for each in names if texts.files.is_file(folder / each)]:
                state = folder / Path(found[0]).parts[0]
                yield Skipped(state, f"storylint does not read the state that {tool} keeps here")
