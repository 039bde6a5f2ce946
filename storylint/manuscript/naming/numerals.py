"""Whole numbers as chapter names spell them: digits, Chinese and Roman numerals, and English words."""

import re

_CHINESE_DIGITS = dict(zip("零〇一二两兩三四五六七八九", (0, 0, 1, 2, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_CHINESE_UNITS = {"十": 10, "百": 100, "千": 1000}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_ONES = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(f"{_ONES} {_TEENS}".split())}
_WORDS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}


def _any_of(words: str) -> str:
    return f"(?:{words.replace(' ', '|')})"


_BELOW_100 = f"(?:{_any_of(_TENS)}(?:[ _-]?{_any_of(_ONES)})?|{_any_of(_TEENS)}|{_any_of(_ONES)})"

DIGITS = r"\d{1,6}(?!\d)"
CHINESE = f"[{''.join(_CHINESE_DIGITS)}{''.join(_CHINESE_UNITS)}]{{1,8}}"
ROMAN = r"(?=[clxvi])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})(?<=[clxvi])(?![a-z'’])"
WORDS = f"(?:{_any_of(_ONES)}[ _-]hundred(?:[ _-](?:and[ _-])?{_BELOW_100})?|{_BELOW_100})(?![a-z])"
_WORD = re.compile("|".join(sorted([*_WORDS, "hundred"], key=len, reverse=True)))


def number_of(text: str) -> int:
    """The value of text that matches one of this module's patterns."""
    if text.isdecimal():
        return int(text)
    if re.fullmatch(CHINESE, text):
        return _chinese(text)
    text = text.lower()
    if words := _WORD.findall(text):
        total = 0
        for word in words:
            total = total * 100 if word == "hundred" else total + _WORDS[word]
        return total
    values = [_ROMAN.get(letter, 0) for letter in text]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))


def _chinese(text: str) -> int:
    total = pending = 0
    for character in text:
        if character in _CHINESE_UNITS:
            total += (pending or 1) * _CHINESE_UNITS[character]
            pending = 0
        else:
            pending = pending * 10 + _CHINESE_DIGITS[character]
    return total + pending
