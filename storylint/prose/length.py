"""How long a text is, counted as its language counts."""

import re

from storylint.model.manuscript import Chapter, Language

_WORD = re.compile(r"[^\W_][^\s—–]*")


def unit_of(language: Language) -> str:
    return "word" if language == "en" else "character"


def length_of(text: str, language: Language) -> int:
    """Words in English; in Korean and Chinese, characters other than spaces."""
    return len(_WORD.findall(text)) if language == "en" else len("".join(text.split()))


def prose_length(chapter: Chapter) -> int:
    return length_of("\n".join(paragraph.text for paragraph in chapter.paragraphs), chapter.language)
