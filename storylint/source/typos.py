"""Tells a mistyped word from another word that is spelt nearly the same, which only a dictionary can do."""

import re
from collections.abc import Container
from functools import cache

from storylint.source.spelling import words_of

_WORD = re.compile(r"[^\W\d_]+")


def is_respelling(written: str, meant: str) -> bool:
    """They differ only in case and separators."""
    return "".join(words_of(written)) == "".join(words_of(meant))


def is_typo(written: str, meant: str, context: str) -> bool:
    """Whether `written` has a non-word where `meant` has an English word.

    A word that `context` uses outside `written` is a word too, such as a character's name.
    """
    ours, theirs = _words(written), _words(meant)
    wrong, right = ours - theirs, theirs - ours
    if not wrong or not right or not all(word in _dictionary() for word in right):
        return False
    used = _words(context.replace(written, " "))
    return not any(word in _dictionary() or word in used for word in wrong)


def is_another_word(written: str, meant: str) -> bool:
    """Whether `written` has an English word of its own in the place of one of `meant`, and not just another ending."""
    ours, theirs = _words(written), _words(meant)
    return any(
        word in _dictionary() and not any(word.startswith(other) or other.startswith(word) for other in theirs - ours)
        for word in ours - theirs
        if not is_respelling(written, meant)
    )


def _words(text: str) -> set[str]:
    return set(_WORD.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()))


@cache
def _dictionary() -> Container[str]:
    from spellchecker import SpellChecker

    return frozenset(SpellChecker(language="en").word_frequency.dictionary)
