"""Bytes to text, in the encodings that writers' computers save."""

import codecs
import re
from pathlib import Path

from storylint.source.problem import UnreadableError
from storylint.source.text import Source, Span

_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAVE_AS_UTF8 = "open it in your editor and save it as UTF-8"
_SAMPLE = 4000
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_CONTROL_BYTES = bytes((*range(0x09), *range(0x0E, 0x1B), *range(0x1C, 0x20)))
_COMMON_CHINESE = frozenset("的一是了不在有他她我你人这這个個来來到说說着著，。")


def decode(path: Path, data: bytes) -> Source:
    """Raises UnreadableError rather than guess at an encoding that the text does not bear out."""
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return _decode_as(path, data[len(bom) :], encoding, bom)
    if wide := _unmarked_utf16(data):
        return _decode_as(path, data, wide)
    head = data[:_SAMPLE]
    if len(head) - len(head.translate(None, _CONTROL_BYTES)) > max(8, len(head) // 20):
        raise UnreadableError("this file is not text", glimpse(path, head), "save it as plain text, in UTF-8")
    try:
        return Source(path, data.decode("utf-8"))
    except UnicodeDecodeError:
        pass
    if not _mostly_utf8(data):
        for encoding, fits in (("cp949", _is_korean), ("gb18030", _is_chinese), ("cp1252", _is_western)):
            try:
                text = data.decode(encoding)
            except UnicodeDecodeError:
                continue
            if fits(text):
                return Source(path, text, encoding)
    return _decode_as(path, data, "utf-8")


def glimpse(path: Path, head: bytes) -> Span:
    """The start of a file that will not be read, with enough of its text to tell whether it was meant as a story."""
    return Source(path, head.decode("utf-8", "replace")).span(0, 0)


def _decode_as(path: Path, data: bytes, encoding: str, bom: bytes = b"") -> Source:
    try:
        return Source(path, data.decode(encoding), encoding, bom)
    except UnicodeDecodeError as error:
        offset = len(data[: error.start].decode(encoding))
        at = Source(path, data.decode(encoding, "replace")).span(offset, offset + 1)
        if encoding != "utf-8" or bom or _mostly_utf8(data):
            message = f"a character here is damaged: it is not {encoding.upper()}, as the rest of the file is"
            raise UnreadableError(message, at, "retype it, and check that the file was not cut off") from None
        message = "the encoding of this file is not UTF-8, nor clearly CP949, GB18030 or Windows-1252"
        raise UnreadableError(message, at, _SAVE_AS_UTF8) from None


def _unmarked_utf16(data: bytes) -> str | None:
    # Spaces and line ends put a zero in every other byte, on one side only.
    head = data[:_SAMPLE]
    if 0 not in head:
        return None
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) <= max(2, len(head) // 100) or min(even, odd) * 2 > max(even, odd):
        return None
    encoding = "utf-16-le" if odd > even else "utf-16-be"
    return encoding if "\n" in head.decode(encoding, "replace") or max(even, odd) * 4 > len(head) else None


def _mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    return len(_BEYOND_ASCII.findall(text)) - damaged >= 2 * damaged


def _share_in(characters: list[str], charset: str) -> float:
    return sum(len(character.encode(charset, "ignore")) == 2 for character in characters) / len(characters)


def _is_korean(text: str) -> bool:
    # Chinese bytes read as CP949 give a mix of Hangul and Hanja; Western ones give rare syllables.
    letters = [character for character in _BEYOND_ASCII.findall(text)[:_SAMPLE] if character.isalpha()]
    hangul = [character for character in letters if "가" <= character <= "힣"]
    return len(hangul) >= max(2, 0.9 * len(letters)) and _share_in(hangul, "euc_kr") >= 0.95


def _is_chinese(text: str) -> bool:
    characters = _BEYOND_ASCII.findall(text)[:_SAMPLE]
    if len(characters) < 50:
        return len(characters) >= 2 and _share_in(characters, "gb2312") >= 0.9
    common = sum(character in _COMMON_CHINESE for character in characters) / len(characters)
    return common >= 0.05 or (common > 0 and _share_in(characters, "gb2312") >= 0.98)


def _is_western(text: str) -> bool:
    # Accents and curly quotes stand alone or in pairs; other scripts come in runs.
    runs = re.findall(r"[^\x00-\x7f]+", text)
    return sum(len(run) for run in runs if len(run) > 3) <= 0.1 * sum(map(len, runs))
