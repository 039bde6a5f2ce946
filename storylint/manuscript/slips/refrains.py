"""Whether plain text is meant to come back: verse, a system window, an epigraph, or a letter that is read again."""

import re

from storylint.source.text import Span

_FEWEST_LINES = 3
_LONGEST_VERSE = 70
_REACH = 300
_FIELD = re.compile(r"[-*+ ]*[^\"“‘'.!?。,，:：]{1,30}[:：]")
_ATTRIBUTION = re.compile(r"[^\n]*\n\s*[*_]*(?:[—―–]|--)[^\n]{2,100}(?<![.?!。？！\r])\r?\n")
_BREAK = re.compile(r"[^\n]*\n\s*(?:[-*_] ?){3}")
_SPOKEN = re.compile(r"[\"“「][^\"“”「」]*[\"”」]")
_BLANK_LINE = re.compile(r"\n\s*\n")
_DOCUMENT = re.compile(
    r"\b(?:the|his|her|my|their|that) (?:message|letter|e-?mail|telegram|inscription|prophecy)"
    r"(?: (?:was|read|said|ran|began)\b|:)|\bre-?read\b|\bread (?:it|the \w+) again\b"
    r"|[信纸条]上[写是]|편지에는|다시 읽",
    re.IGNORECASE,
)


def is_read_out(passage: Span) -> bool:
    """The words just before it bring up a letter or the like."""
    return bool(_DOCUMENT.search(passage.source.text[max(0, passage.start - _REACH // 2) : passage.start]))


def is_speech(passage: Span) -> bool:
    lines = [line.strip() for line in passage.text.splitlines()]
    return 2 * sum(len(line) for line in lines if _SPOKEN.fullmatch(line)) > sum(map(len, lines))


def is_set_apart(passage: Span, opens_chapter: bool) -> bool:
    after = passage.source.text[passage.end : passage.end + _REACH]
    if _ATTRIBUTION.match(after) or (opens_chapter and _BREAK.match(after)):
        return True
    lines = [line.strip() for line in passage.text.splitlines() if line.strip()]
    is_window = 2 * sum(bool(_FIELD.match(line)) for line in lines) > len(lines)
    return len(lines) >= _FEWEST_LINES and (is_window or _is_verse(passage, lines))


def _is_verse(passage: Span, lines: list[str]) -> bool:
    """Short lines in stanzas. Wrapped prose breaks in mid-clause, and a serial's short paragraphs make no stanzas."""
    stanzas = len(_BLANK_LINE.findall(passage.text)) + 1
    around = passage.source.text[max(0, passage.start - _REACH) : passage.end + _REACH]
    whole = sum(not line[-1].isalnum() or line[0].isupper() for line in lines)
    is_lined = 4 * whole >= 3 * len(lines) and all(len(line) <= _LONGEST_VERSE for line in lines)
    return is_lined and len(lines) >= 2 * stanzas and len(_BLANK_LINE.findall(around)) >= stanzas
