"""How long a text is, counted as its language counts."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import filterfalse

from storylint.model.manuscript import Chapter, Language
from storylint.source.text import Span

_LETTER = re.compile(r"[^\W_]")
_BEYOND_LATIN = "“”‘’…\u2060"
_AS_SHAPES = bytes(ord(" " if chr(byte).isspace() else "a") for byte in range(256))
_NO_WORD_OR_SPACE = bytes(byte for byte in range(256) if not (chr(byte).isalnum() or chr(byte).isspace()))
_FIGURE = re.compile(r"\d(?:,?\d){0,8}")
_NO_COUNT = re.compile(r"target|goal|목표|目标|要求|\d ?(?:[~–-]|\.\d|[kK万千천만])", re.IGNORECASE)


def unit_of(language: Language) -> str:
    return "word" if language == "en" else "character"


def length_of(text: str, language: Language) -> int:
    """Words in English; in Korean and Chinese, characters other than spaces."""
    if language != "en":
        return len("".join(text.split()))
    text = text.replace("—", " ").replace("–", " ")
    latin = text.encode("latin-1", "ignore")
    # Bytes are ten times as quick, and serve if only punctuation was lost in making them.
    if len(text) - len(latin) == sum(map(text.count, _BEYOND_LATIN)):
        return (b" " + latin.translate(_AS_SHAPES, _NO_WORD_OR_SPACE)).count(b" a")
    words = text.split()
    return len(words) - len(list(filterfalse(_LETTER.search, filterfalse(str.isalnum, words))))


def fair_lengths(chapter: Chapter) -> list[list[int]]:
    """The least and the most that a writer's tools could count, in each unit that the language is counted in."""
    prose = chapter.prose
    body = unicodedata.normalize(
        "NFC", chapter.source.text[max(chapter.extent.start, chapter.front_matter.span.end) : chapter.extent.end]
    )
    words = sorted([min(len(prose.split()), length_of(prose, "en")), max(len(body.split()), length_of(body, "en"))])
    characters = [sum(map(str.isalnum, prose)), len(body.replace("\r\n", "\n"))]
    return [words] if chapter.language == "en" else [characters] if chapter.language == "zh" else [characters, words]


def stated_lengths(chapter: Chapter) -> Iterator[Span]:
    """The figures in lines such as `Word count: 2,300`. A target or a range states nothing."""
    for aside in chapter.asides:
        found = _FIGURE.search(aside.span.text) if aside.kind == "length" else None
        if found and not _NO_COUNT.search(aside.span.text[: found.end() + 3]):
            yield chapter.source.span(aside.span.start + found.start(), aside.span.start + found.end())
