"""Finds room for a comment. It gets no line of its own, since a player would see that as an empty line."""

import re
from dataclasses import replace

from storylint.formats.twine.container.passages import Passage
from storylint.formats.twine.container.text import plain_text
from storylint.formats.twine.context import Context
from storylint.formats.twine.parsed import ParsedStory
from storylint.formats.twine.tree import Constant, Prose
from storylint.formats.twine.walking import walk
from storylint.model.fault import Edit
from storylint.source.text import Source, Span

_OPENS_CODE = re.compile(r"(?i)<(?:script|style)\b")
_CLOSES_CODE = re.compile(r"(?i)</(?:script|style)\b")


def comment_for(line: Span, comment: str, story: ParsedStory) -> Edit | None:
    """One that opens a passage speaks of its header."""
    passages = (each for each in _passages(story, line.source) if each.whole.start <= line.start <= each.whole.end)
    if not (passage := next(passages, None)):
        return None
    text = passage.text.whole
    if line.start != passage.whole.start:
        end = line.start + len(line.text.rstrip().removesuffix("\\"))
        return _harmless(end, comment, passage, story)
    if not text.text:
        return Edit(text, ("\r\n" if "\r\n" in line.source.text else "\n") + comment)
    # Markup such as a heading works only at the start of a line.
    return _harmless(text.start, comment, passage, story) if text.text[0] not in "#!*>=-0" else None


def comment_for_file(source: Source, comment: str, story: ParsedStory) -> Edit | None:
    written = (each for each in _passages(story, source) if each.text.value[-1:] not in ("", "\\"))
    return next(filter(None, (_harmless(each.text.whole.end, comment, each, story) for each in written)), None)


def _passages(story: ParsedStory, source: Source) -> list[Passage]:
    return [each for each in story.passages.values() if each.is_markup and each.at.path == source.path]


def _harmless(offset: int, comment: str, passage: Passage, story: ParsedStory) -> Edit | None:
    """Inside a macro, a script or a text, it would change what the passage does."""
    at = passage.at.source.span(offset, offset)
    before = passage.text.between(passage.text.whole._replace(end=offset))
    if len(_OPENS_CODE.findall(before)) > len(_CLOSES_CODE.findall(before)):
        return None
    edited = before + comment + passage.text.value[len(before) :]
    return Edit(at, comment) if _shape(edited, passage, story) == _shape(passage.text.value, passage, story) else None


def _shape(text: str, passage: Passage, story: ParsedStory) -> list[object]:
    alone = replace(passage, text=plain_text(Source(passage.at.path, text), 0, len(text)))
    parsed = replace(story, passages={passage.name: alone}, markup={})
    parsed.parse(Context(story.passages, story.format.version), lambda: None)
    markup = parsed.markup[passage.name]
    nodes = list(walk(markup.body))
    words = "".join(word for node in nodes if isinstance(node, Prose) for word in node.words.split())
    others = (node.value if isinstance(node, Constant) else type(node) for node in nodes if not isinstance(node, Prose))
    return [len(markup.problems), words, *others]
