"""Which of the three languages a text is in."""

import re
import unicodedata

from storylint.model.manuscript import Language

_SAMPLE = 300
_HANGUL = re.compile("[가-힣]+")
_HAN = re.compile("[\u4e00-\u9fff]+")
_LATIN_WORD = re.compile("[A-Za-z]+")


def language_of(text: str) -> Language | None:
    """None for a text without letters."""
    middle = len(text) // 2
    sample = text if len(text) <= 2 * _SAMPLE else text[: _SAMPLE // 2] + text[middle : middle + _SAMPLE]
    if sample.isascii():
        return "en" if _LATIN_WORD.search(sample) else None
    sample = unicodedata.normalize("NFC", sample)
    han = len("".join(_HAN.findall(sample)))
    if 2 * han > len(sample):
        return "zh"
    counts: dict[Language, int] = {
        "ko": len("".join(_HANGUL.findall(sample))),
        "zh": han,
        "en": len(_LATIN_WORD.findall(sample)),
    }
    language = max(counts, key=counts.__getitem__)
    return language if counts[language] else None
