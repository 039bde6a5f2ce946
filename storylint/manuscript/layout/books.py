"""Files without a chapter number that are stories all the same: whole books, screenplays, short stories."""

import re
from collections.abc import Sequence

from storylint.manuscript.layout.candidates import Candidate
from storylint.manuscript.layout.evidence import Reading, text_reading
from storylint.manuscript.naming.labels import chapter_label, normal
from storylint.manuscript.text.book import Section, is_fountain, split_book
from storylint.manuscript.text.contents import ChapterFile
from storylint.manuscript.text.front_matter import body_start
from storylint.manuscript.text.titles import find_title
from storylint.source.files import Files
from storylint.source.problem import UnreadableError
from storylint.source.text import Span

_COMPILED = re.compile(r"manuscript|compiled|combined|merged|complete|full|全[本文书集]|合集|합본|통합", re.IGNORECASE)
_MENTION = re.compile(
    r"chapter|episode|\b(?:ch|ep)\W?\d|第.{1,8}[章回节節话話集]|# +(?:1|I|one)\b|\d ?[화장회ᄒᄌ]", re.IGNORECASE
)
_HEAD = 100_000
_SHORTEST_BOOK = 30_000
_PROBE_LENGTH = 20
_LONGEST_LEAD = 2000


def body_of(files: Files, candidate: Candidate | ChapterFile) -> Span | None:
    try:
        source = files.read(candidate.path)
    except UnreadableError:
        return None
    return source.span(body_start(source), len(source.text))


def heading_number(files: Files, candidate: Candidate) -> int | None:
    body = body_of(files, candidate)
    title = find_title(body) if body else None
    return title.naming.number if title else None


def is_book(files: Files, candidate: Candidate) -> bool:
    """A screenplay, or a file with several chapter headings and a story under them."""
    body = body_of(files, candidate)
    if body is None or is_fountain(body):
        return body is not None
    head = body.source.span(body.start, body.start + _HEAD)
    sections = split_book(head) if _MENTION.search(head.text) else []
    is_labelled = any(chapter_label(normal(each.title.at.text)) for each in sections)
    # Bare numbers also count one chapter's scenes, and the points of an article.
    may_be_bare = len(head.text) >= _SHORTEST_BOOK and not (
        candidate.file.place.is_dedicated or candidate.name.is_dated
    )
    if len(sections) < 2 or not (is_labelled or may_be_bare):
        return False
    texts = [each.extent.text[each.title.at.end - each.extent.start :].strip()[:2000] for each in sections]
    if _is_plan(texts) or (not candidate.file.is_spelt_out and _is_about_chapters(head, sections)):
        return False
    reading = text_reading("\n".join(texts[:4]))
    return reading == Reading.STORY or (reading == Reading.UNCLEAR and is_labelled and candidate.file.is_vouched)


def _is_plan(texts: list[str]) -> bool:
    """A plan gives each chapter one line. A book in progress has bare headings too, but after what is written."""
    written = [index for index, text in enumerate(texts) if text]
    return bool(written) and 2 * len(written) <= written[-1]


def _is_about_chapters(head: Span, sections: list[Section]) -> bool:
    """A character sheet has chapter headings too, but most of it lies outside them, and is lists."""
    starts = [head.start, *(each.extent.end for each in sections)]
    ends = [*(each.extent.start for each in sections), head.end]
    outside = "\n".join(head.source.text[start:end] for start, end in zip(starts, ends, strict=True))
    return 2 * len(outside) > len(head.text) and text_reading(outside) in (Reading.LIST, Reading.MANUAL)


def has_long_lead(files: Files, book: Candidate) -> bool:
    """Much stands ahead of its first chapter heading, as in world notes that quote a book from inside the story."""
    body = body_of(files, book)
    sections = split_book(body) if body else []
    return body is not None and bool(sections) and sections[0].extent.start - body.start > _LONGEST_LEAD


def is_compiled(files: Files, book: Candidate, chapters: Sequence[ChapterFile]) -> bool:
    body = body_of(files, book)
    if body is None or not chapters:
        return False
    if _COMPILED.search(book.name.title) and not is_fountain(body):
        return True
    bodies = [text for chapter in chapters[:3] if (text := body_of(files, chapter))]
    lines = [line.strip() for each in bodies for line in each.text[:2000].splitlines()]
    probes = [line for line in lines if len(line) >= _PROBE_LENGTH] or list(filter(None, lines))
    return 2 * sum(probe in body.source.text for probe in probes[:20]) >= len(probes[:20]) > 0
