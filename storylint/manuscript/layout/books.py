"""Tells a whole book or a screenplay in one file from a plan with chapter headings."""

import re

from storylint.manuscript.layout.candidates import Candidate, Trust
from storylint.manuscript.layout.evidence import Kind, Texts, read_text
from storylint.manuscript.naming.labels import chapter_label, normal
from storylint.manuscript.text.book import is_fountain, split_book

_MENTION = re.compile(
    r"chapter|episode|\b(?:ch|ep)\W?\d|第.{1,8}[章回节節话話集]|# +(?:1|I|one)\b|\d ?[화장회ᄒᄌ]", re.IGNORECASE
)
_HEAD = 100_000
_SHORTEST_BOOK = 30_000


def is_book(candidate: Candidate, texts: Texts) -> bool:
    name = candidate.name
    may_be = not name.role if name.number is None else name.is_range and candidate.place.chapter is None
    body = texts.body(candidate.path) if may_be else None
    if body is None or is_fountain(body):
        return body is not None
    head = body.source.span(body.start, min(body.end, body.start + _HEAD))
    sections = split_book(head) if candidate.is_word or _MENTION.search(head.text) else []
    is_labelled = any(chapter_label(normal(each.title.at.text)) for each in sections)
    is_labelled |= candidate.is_word and sum(each.title.at.text.startswith("# ") for each in sections) > 1
    # Bare numbers also count one chapter's scenes, and the points of an article.
    may_be_bare = len(head.text) >= _SHORTEST_BOOK and not (candidate.place.is_dedicated or name.is_dated)
    if len(sections) < 2 or not (is_labelled or may_be_bare):
        return False
    if candidate.is_declared:
        return True
    chapters = [each.extent.text[each.title.at.end - each.extent.start :].strip() for each in sections]
    # A plan gives each chapter one line. A book in progress has bare headings too, but after what is written.
    written = [index for index, text in enumerate(chapters) if text]
    if written and 2 * len(written) <= written[-1]:
        return False
    # A character sheet has chapter headings too, but most of it lies outside them.
    is_mostly_chapters = 2 * sum(len(each.extent.text) for each in sections) >= len(head.text)
    if not is_mostly_chapters and read_text(head.text).kind < Kind.NARRATION:
        return False
    least = Kind.UNCLEAR if is_labelled and candidate.trust > Trust.NONE else Kind.NARRATION
    return read_text("\n".join(text[:2000] for text in chapters[:4])).kind >= least
