"""A chapter's sentences, each with a fingerprint that its case and punctuation do not change."""

import re
from array import array
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from zlib import adler32, crc32

from storylint.model.manuscript import Chapter, Language, Paragraph
from storylint.source.regex import deferred

# Counted in letters, so that the three languages are held to about the same amount of story.
_LETTERS_PER_WORD: dict[Language, float] = {"en": 4.3, "ko": 2.2, "zh": 1.6}
_SHORTEST_SENTENCE = 4
"""In words. Anything shorter may well be said twice."""
_LONG_QUOTATION = 40
_QUOTED_SHARE = 1 / 3
"""A letter or a speech may be quoted again, so it counts for less."""
_HEAVIEST = 0xFF
_ANCHOR_WORDS = 6
_SHORTEST_ANCHORED = 9
NO_ANCHOR = 0

_SENTENCE = deferred(r"[^.!?。！？\n]++[.!?。！？]*+[\"”’'」』]?")
_NOT_LETTERS = deferred(r"[\W_]+")
_QUOTATION = deferred(r"[\"“「][^\"“”「」]*[\"”」]?")
_SET_APART = deferred(r"[\[【〖<〈《>|`『].*|([*_]).*\1\W?", re.DOTALL)
_FIELD = deferred(r"[-*+•] +[^\"“.。:：\n]{1,40}[:：]")
_CODE = deferred(r"[^\W_]_[^\W_]|[:=]=")
_SPECIAL_SIGNS = (*"[【〖<〈《>|`『*_=。！？", "- ", "+ ", "• ")
"""Without these, no sentence is set apart or is data, and only Latin stops end one."""
_LATIN_1 = "".join(map(chr, range(256)))
_LOWER_CASE = _LATIN_1.lower().encode("latin-1")
_PUNCTUATION = "".join(_NOT_LETTERS.findall(_LATIN_1)).encode("latin-1")
_STOPS_AS_BREAKS = _LOWER_CASE.translate(bytes.maketrans(b".!?", b"\n\n\n"))
_ALL_BUT_STOPS = _PUNCTUATION.translate(None, b".!?\n")


class _Sentence(NamedTuple):
    start: int
    end: int
    letters: bytes
    size: int


def places_of_sentences(chapter: Chapter) -> list[list[int]]:
    """The start and end of each in the file."""
    return [
        [paragraph.offset_of(each.start), paragraph.offset_of(each.end)]
        for paragraph in _compared(chapter)
        for each in _sentences(paragraph.text, chapter.language)
    ]


def checksums_of(chapter: Chapter) -> tuple[list[int], list[int]]:
    """A fingerprint for each sentence, and two anchors: checksums of its first and its last few words."""
    per_word, is_english = _LETTERS_PER_WORD[chapter.language], chapter.language == "en"
    least, least_anchored = _SHORTEST_SENTENCE * per_word, _SHORTEST_ANCHORED * per_word
    anchor = round(_ANCHOR_WORDS * per_word) * (1 if is_english else 3)
    signs = [sign for sign in _SPECIAL_SIGNS if sign[0] in chapter.prose and sign in chapter.prose]
    fingerprints: list[int] = []
    anchors: list[int] = []
    for paragraph in _compared(chapter):
        text = paragraph.text
        is_quoted = len(text) > _LONG_QUOTATION * per_word and text[0] in '"“「' and _QUOTATION.fullmatch(text)
        worth = (_QUOTED_SHARE if is_quoted else 1) / per_word
        latin = text.encode("latin-1", "ignore")
        # Most English paragraphs can be cut up whole, which is several times quicker.
        if is_english and 2 * (len(text) - len(latin)) < least and not any(map(text.__contains__, signs)):
            pieces = latin.translate(_STOPS_AS_BREAKS, _ALL_BUT_STOPS).split(b"\n")
            sentences = [(each, size) for each in pieces if (size := len(each)) >= least]
        else:
            sentences = [each[2:] for each in _sentences(text, chapter.language)]
        for letters, size in sentences:
            weight = round(size * worth)
            checksum = crc32(letters) << 12 | adler32(letters) & 0xFFF
            fingerprints.append((weight if weight < _HEAVIEST else _HEAVIEST) << 44 | checksum)
            is_anchored = size >= least_anchored
            anchors += (crc32(letters[:anchor]), crc32(letters[-anchor:], 1)) if is_anchored else (NO_ANCHOR, NO_ANCHOR)
    return fingerprints, anchors


def _compared(chapter: Chapter) -> list[Paragraph]:
    """Leaves out what is set apart, as system announcements, verses and quoted letters are."""
    return [each for each in chapter.paragraphs if not (each.boxed or _SET_APART.fullmatch(each.text))]


def _sentences(text: str, language: Language) -> Iterator[_Sentence]:
    least = _SHORTEST_SENTENCE * _LETTERS_PER_WORD[language]
    for found in _SENTENCE.finditer(text):
        if len(written := found[0].lstrip()) < least:
            continue
        # Bytes are several times quicker to strip, and serve for text that is nearly all in Latin letters.
        if language == "en" and 2 * len(data := written.encode("latin-1", "ignore")) > len(written):
            size = len(data := data.translate(_LOWER_CASE, _PUNCTUATION))
        else:
            size = len(letters := _NOT_LETTERS.sub("", written))
            data = letters.lower().encode("utf-8", "surrogatepass")
        if size >= least and not (_SET_APART.fullmatch(written) or _is_data(found)):
            yield _Sentence(found.end() - len(written), found.end(), data, size)


def _is_data(sentence: re.Match[str]) -> bool:
    """A labelled item of a list, or a line of code."""
    text, (start, end) = sentence.string, sentence.span()
    if text[start] in "-*+•" and _FIELD.match(text, start):
        return True
    return text[end - 1] not in ".!?。！？\"”’'」』" and bool(_CODE.search(text, start, end))


def weight_of(fingerprint: int) -> int:
    """The sentence's length in English words."""
    return fingerprint >> 44


def packed(fingerprints: Iterable[int]) -> str:
    """Far quicker to keep between runs than a list of numbers."""
    return b64encode(array("Q", fingerprints)).decode()


def unpacked(fingerprints: str) -> Sequence[int]:
    return array("Q", b64decode(fingerprints))
