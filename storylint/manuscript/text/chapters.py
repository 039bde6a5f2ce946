"""Makes chapters of one file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from storylint.manuscript.naming.labels import heading_label, normal, role_of
from storylint.manuscript.naming.names import Name
from storylint.manuscript.naming.numbering import Entry
from storylint.manuscript.text import fountain, markdown
from storylint.manuscript.text.book import Section, is_fountain, opening_of, split_book
from storylint.manuscript.text.contents import ChapterFile
from storylint.manuscript.text.front_matter import FrontMatter, declaration_problems, front_matter_in, no_front_matter
from storylint.manuscript.text.language import language_of
from storylint.manuscript.text.titles import Title, as_written, find_title
from storylint.model.manuscript import Chapter, Figure, Layout, Naming
from storylint.source.directives import Directive, markdown_directives, yaml_directives
from storylint.source.files import Files
from storylint.source.memo import Memo
from storylint.source.problem import Problem, UnreadableError
from storylint.source.text import Span
from storylint.source.tree import Mapping

if TYPE_CHECKING:
    from storylint.manuscript.applications.draft import Draft

_NUMBER_KEYS = ("chapter", "chapter_number", "episode_number", "episode", "number", "章号", "회차")
_LENGTH_KEYS = ("word_count", "word-count", "wordcount", "wordCount", "current_word_count", "words")
_WHOLE = re.compile(r"\d(?:,?\d){0,5}")


@dataclass
class ChapterReader:
    files: Files
    memo: Memo
    problems: list[Problem] = field(default_factory=list)
    directives: list[Directive] = field(default_factory=list)

    def read(self, file: ChapterFile) -> Iterator[Entry]:
        """The chapters have the numbers in their file names, until those are settled. A book's name gives none."""
        file = replace(file, name=file.name._replace(number=None, part=None)) if file.is_book else file
        try:
            source = self.files.read(file.path)
        except UnreadableError as error:
            self.problems.append(error.problem)
            self.directives.extend(markdown_directives(error.problem.at.source))
            yield _unreadable(file.name, error.problem.at)
            return
        whole = source.span(0, len(source.text))
        front = front_matter_in(whole)
        self.directives += markdown_directives(source)
        body = source.span(front.end, whole.end)
        is_of_one_chapter = bool(front.end) and _is_of_one_chapter(front.data)
        sections = split_book(body, by_titles=not is_of_one_chapter) if file.is_book else []
        if len(sections) < (1 if is_fountain(body.path) else 2):
            heading = None if is_fountain(body.path) else find_title(body, file.name.title)
            yield self._declared(_entry(file.name, whole, _text_of(whole, front), heading, front.data), front)
            return
        if front.end:
            self._note(front, front.data.span)
        if opening := opening_of(body, sections[0]):
            yield _opening(opening, sections[0], file.name.volume)
        for title, extent, volume in sections:
            name = Name(volume=file.name.volume if volume is None else volume)
            own = front_matter_in(extent)
            yield self._declared(_entry(name, extent, extent, title, own.data), own)

    def read_draft(self, draft: "Draft") -> Iterator[Entry]:
        """Chapters go by their places, unless most of their titles give a number."""
        self.problems += draft.problems
        self.directives += draft.directives
        labels = [heading_label(each.title) for each in draft.chapters]
        is_labelled = 2 * sum(map(bool, labels)) >= sum(not each.role for each in draft.chapters)
        for each, label in zip(draft.chapters, labels, strict=True):
            name = Name(role=each.role or role_of(normal(each.title)), title=each.title)
            if label and not each.role:
                name = name._replace(title=as_written(label.title, each.title) or "")
                name = name._replace(number=label.number, is_strong=True, part=label.part) if is_labelled else name
            name = name._replace(volume=each.volume if is_labelled else None)
            if not each.is_readable:
                yield _unreadable(name, each.text)
                continue
            declared = each.declared or Mapping({}, each.text.source.span(0, 0))
            entry = _entry(name, each.text, each.text, find_title(each.text), declared)
            yield entry._replace(declared=name.number)

    def _declared(self, entry: Entry, front: FrontMatter) -> Entry:
        is_read = self._note(front, entry.chapter.extent)
        return entry if is_read else entry._replace(chapter=replace(entry.chapter, has_unread_front_matter=True))

    def _note(self, front: FrontMatter, extent: Span) -> bool:
        """Keeps the problems and directives of front matter, and says whether all of it could be read."""
        problems = [*front.problems, *declaration_problems(front.data, extent, self.memo)]
        self.problems += problems
        if (block := front.data.span).end > block.start:
            self.directives += yaml_directives(extent.source, front.data, block.end, block.start)
        return not any(problem.rule in ("syntax-error", "ignored-key") for problem in problems)


def _text_of(whole: Span, front: FrontMatter) -> Span:
    """What stands above misplaced front matter is part of the chapter."""
    return whole if front.data.span.start else whole.source.span(front.end, whole.end)


def _opening(extent: Span, first: Section, volume: int | None) -> Entry:
    """Ahead of chapter 2 it is chapter 1, which lacks its heading. Otherwise it is a prologue."""
    is_first = first.title.naming.number == 2
    name = Name(volume=volume, role=None if is_first else "opening")
    entry = _entry(name, extent, extent, None, no_front_matter(extent.source))
    return entry._replace(declared=1 if is_first else None)


def _is_of_one_chapter(front_matter: Mapping) -> bool:
    return any(key in front_matter for key in ("tension", "beats", "hook", "chapter", "episode"))


def _entry(name: Name, extent: Span, body: Span, title: Title | None, front_matter: Mapping) -> Entry:
    heading = title.naming if title else Naming()
    written = front_matter.text("title", "제목", "标题", "標題")
    label = heading_label(written) if written else None
    figure = _figure(front_matter, _NUMBER_KEYS)
    numbers = heading.number, figure.value if figure else None, label.number if label else None
    lay_out = fountain.lay_out if is_fountain(body.path) else markdown.lay_out
    chapter = Chapter(
        name.number,
        extent,
        title.at if title else extent.first_line(),
        heading.title or (label.title if label else written) or name.title or None,
        language_of(body.text) or "en",
        front_matter,
        partial(lay_out, body, title.at if title else None, front_matter.span),
        part=name.part or (title.part if title else None),
        volume=name.volume,
        in_file_name=Naming(
            name.number if name.is_strong or name.place in (None, name.number) else None, name.title or None
        ),
        in_heading=heading,
        declared_number=figure,
        declared_length=_figure(front_matter, _LENGTH_KEYS),
    )
    return Entry(chapter, name, next((number for number in numbers if number is not None), None))


def _figure(front_matter: Mapping, keys: tuple[str, ...]) -> Figure | None:
    scalar = front_matter.scalar(*keys) if front_matter.entries else None
    found = _WHOLE.fullmatch(scalar.text) if scalar else None
    return Figure(int(found[0].replace(",", "")), scalar.span) if scalar and found else None


def _unreadable(name: Name, at: Span) -> Entry:
    start = at.source.span(0, 0)
    chapter = Chapter(
        None,
        start,
        start,
        name.title or None,
        "en",
        no_front_matter(at.source),
        lambda: Layout((), ()),
        readable=False,
        part=name.part,
        volume=name.volume,
    )
    return Entry(chapter, name, None)
