"""Quotes a cue so that its author can tell which event it belongs to."""

import re

from storylint.source.text import Span

_REACH = 40
_SENTENCE_END = re.compile(r'[.!?。！？…"“”「」\r\n]')


def in_context(cue: Span) -> str:
    """The cue with the nearest words of its sentence."""
    text = cue.source.text
    opening = _SENTENCE_END.split(text[max(cue.start - _REACH, 0) : cue.start])[-1]
    closing = "" if _SENTENCE_END.match(cue.text[-1:]) else _SENTENCE_END.split(text[cue.end : cue.end + _REACH])[0]
    if len(opening) == _REACH:
        opening = "…" + opening.split(" ", 1)[-1]
    if len(closing) == _REACH:
        closing = closing.rsplit(" ", 1)[0] + "…"
    return " ".join(f"{opening}{cue.text}{closing}".split())
