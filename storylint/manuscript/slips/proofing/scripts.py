"""Simplified and traditional Chinese characters."""

from functools import cache
from typing import TYPE_CHECKING, Literal

from storylint.source.regex import deferred

if TYPE_CHECKING:
    from opencc import OpenCC

Script = Literal["simplified", "traditional"]
_CHARACTER_SETS: dict[Script, str] = {"simplified": "gb2312", "traditional": "big5"}
_CHARACTER_BYTES = 2
_FIRST_RARE = b"\xc9"
"""In Big5. A rare character is kept as a learned variant in either script."""
KANA = deferred("[ぁ-ゖァ-ヺ]")


def without_japanese(lines: list[str]) -> str:
    """A line with kana is in Japanese, which has its own forms of the characters."""
    return "\n".join(line for line in lines if not KANA.search(line))


def script_of(text: str) -> Script | None:
    """The one whose standard character set holds more of the text. None if a single character would decide."""
    sizes = {script: len(text.encode(codec, "ignore")) for script, codec in _CHARACTER_SETS.items()}
    return max(sizes, key=sizes.__getitem__) if max(sizes.values()) - min(sizes.values()) > _CHARACTER_BYTES else None


def foreign_characters(text: str, script: Script) -> dict[str, str]:
    """The characters that belong only to the other script, each with its form in this one."""
    codec = _CHARACTER_SETS[script]
    distinct = "".join(set(text))
    unusual = set(distinct).difference(distinct.encode(codec, "ignore").decode(codec))
    forms = {each: _converter(script).convert(each) for each in unusual if "\u4e00" <= each <= "\u9fff"}
    return {
        each: form
        for each, form in forms.items()
        if form != each and form.encode(codec, "ignore") and each.encode("big5", "ignore") < _FIRST_RARE
    }


@cache
def _converter(script: Script) -> "OpenCC":
    from opencc import OpenCC

    return OpenCC("t2s" if script == "simplified" else "s2t")
