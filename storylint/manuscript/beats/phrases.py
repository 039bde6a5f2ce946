"""Turns a lexicon's entries, and a project's plain phrases, into the patterns that `cues.py` finds."""

from collections.abc import Iterable

from storylint.manuscript.beats.cues import fold

_FIRST_SYLLABLE, _LAST_SYLLABLE, _FINALS = 0xAC00, 0xD7A3, 28


def lines(block: str) -> tuple[str, ...]:
    """The patterns of a lexicon entry: one to a line, with `#` comments."""
    return tuple(line for line in map(str.strip, block.splitlines()) if line and not line.startswith("#"))


def phrase_patterns(phrases: Iterable[str]) -> tuple[str, ...]:
    """The patterns for a project's own plain phrases, each with the regular endings of its last word."""
    return tuple(_with_endings(" ".join(fold(phrase).split())) for phrase in phrases if phrase.strip())


def _with_endings(text: str) -> str:
    pattern = "".join("\\" + char if char in r"\.^$*+?{}[]|()~" else char for char in text)
    last = text[-1]
    if last.isascii() and last.isalpha():
        return pattern + r"(?:s|es|d|ed|ing)?(?![a-z])"
    code = ord(last)
    if len(text) > 1 and _FIRST_SYLLABLE <= code <= _LAST_SYLLABLE and (code - _FIRST_SYLLABLE) % _FINALS == 0:
        # An ending may close the stem's open syllable: 설레 gives 설렌, 설렘 and 설렜.
        return f"{pattern[:-1]}[{last}-{chr(code + _FINALS - 1)}]"
    return pattern
