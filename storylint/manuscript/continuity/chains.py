"""The history of each entity's fields, in which every change must start where the last one ended."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

from storylint.model.ledger import Change

_UNKNOWN = {"", "未知", "不详", "无", "unknown", "none", "null", "n/a", "?", "-", "불명", "없음"}
_REMARK = re.compile(r"\s*(?:\(|——|—| - ).*", re.DOTALL)
_WORD = re.compile(r"-?\d+(?:\.\d+)?|[a-z]+|[^\W\d_a-z]")
_NUMERALS = {
    word: str(value)
    for words in (
        "零 一 二 三 四 五 六 七 八 九 十",
        "zero one two three four five six seven eight nine ten",
        "zeroth first second third fourth fifth sixth seventh eighth ninth tenth",
    )
    for value, word in enumerate(words.split())
}
_STAGES = {"初", "中", "后", "early", "mid", "middle", "late", "초", "중", "후"}
_SMALL_WORDS = {"the", "a", "an", "of", "in", "at", "to", "on", "st", "nd", "rd", "th", "的"}
_LONGEST_LABEL = 8
_STAMP = re.compile(r"(?:^|[._])chapter$")
"""A field such as `location.last_chapter` moves on by itself."""


class Pair(NamedTuple):
    change: Change
    earlier: Change


class Chains(NamedTuple):
    duplicates: list[Pair]
    """Written again in the same chapter."""
    replays: list[Pair]
    """Written again in a later chapter, though the field had not gone back."""
    breaks: list[Pair]


def follow(changes: Iterable[Change], owner: Callable[[str], object]) -> Chains:
    """A duplicate or a replay is no link, so it breaks nothing after it. `owner` tells which ids are one entity."""
    chains = Chains([], [], [])
    latest: dict[tuple[object, str], Change] = {}
    first: dict[tuple[object, str, str, str], Change] = {}
    recent: dict[tuple[object, str, str, str], Change] = {}
    for change in sorted(changes, key=lambda change: change.chapter):
        chain = (owner(change.entity), change.field)
        key, last = (*chain, change.old, change.new), latest.get(chain)
        twin, recent[key] = recent.get(key), change
        if twin and last and not _went_back(last.new, change):
            if twin.chapter == change.chapter:
                chains.duplicates.append(Pair(change, twin))
                recent[key] = twin
                continue
            if change.old.lower() not in _UNKNOWN and change.old != change.new:
                chains.replays.append(Pair(change, first[key]))
                continue
        elif last and not _STAMP.search(change.field) and _contradicts(last.new, change.old):
            chains.breaks.append(Pair(change, last))
        latest[chain] = first[key] = change
    return chains


def _words(value: str, *, with_remark: bool = True) -> list[str]:
    """English words, and single characters of Chinese and Korean."""
    text = unicodedata.normalize("NFKC", value).casefold()
    words = _WORD.findall(text if with_remark else _REMARK.sub("", text))
    return [_NUMERALS.get(word, word) for word in words if word not in _SMALL_WORDS]


def _went_back(current: str, change: Change) -> bool:
    if current in (change.old, change.new):
        return current != change.new
    now, old, new = (set(_words(value)) for value in (current, change.old, change.new))
    return len(now & old) / max(len(now | old), 1) > len(now & new) / max(len(now | new), 1)


def _is_number(word: str) -> bool:
    return word[-1].isdecimal()


def _is_degree(word: str) -> bool:
    return _is_number(word) or word in _STAGES


def _degrees(words: list[str]) -> list[float | str]:
    return [float(word) if _is_number(word) else word for word in words if _is_degree(word)]


def _stems(words: list[str]) -> set[str]:
    return {word[:4] for word in words if not _is_degree(word)}


def _contradicts(ended: str, starts: str) -> bool:
    """Free text is reworded all the time. Only degrees of one rank, or labels with nothing in common, differ."""
    if ended == starts or ended.lower() in _UNKNOWN or starts.lower() in _UNKNOWN:
        return False
    one, other = _words(ended, with_remark=False), _words(starts, with_remark=False)
    if _stems(one) == _stems(other):
        degrees = _degrees(one), _degrees(other)
        return list(map(type, degrees[0])) == list(map(type, degrees[1])) and degrees[0] != degrees[1]
    one, other = _words(ended), _words(starts)
    may_be_translated = ended.isascii() != starts.isascii()
    if may_be_translated or max(len(one), len(other)) > _LONGEST_LABEL:
        return False
    return bool(_stems(one) and _stems(other)) and _stems(one).isdisjoint(_stems(other))
