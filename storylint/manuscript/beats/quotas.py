"""Holds the counts of a run of chapters against a genre's quotas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from storylint.manuscript.beats.catalogue import Quota


class QuotaStatus(StrEnum):
    PASS = "PASS"
    DEFICIT = "DEFICIT"
    EXCESS = "EXCESS"


class BeatTally(NamedTuple):
    number: int
    counts: Mapping[str, int]
    certain: Mapping[str, int]
    """The part of `counts` that is sure enough to be called too much."""
    estimated: bool


@dataclass(frozen=True)
class Standing:
    """How one chapter stands with one quota."""

    quota: Quota
    count: int
    status: QuotaStatus
    absent_for: int
    """Chapters running without the beat, up to and including this one."""
    surplus: int
    """Beats beyond the quota."""
    is_checked: bool = True
    """False where the beat is not declared and the lexicon has no words to find it by."""

    @property
    def expected(self) -> int:
        """The fewest that this chapter should have."""
        if self.quota.per_chapter:
            return self.quota.per_chapter[0]
        return int(bool(self.quota.every and self.absent_for >= self.quota.every[1]))


def standings(quota: Quota, tallies: Sequence[BeatTally], has_words: bool) -> list[Standing]:
    """One for each tally. A chapter that is not among them may hold the beat, so an absence ends at a gap."""
    found: list[Standing] = []
    absent_for, previous, last_allowed = 0, None, None
    for number, counts, certain, estimated in tallies:
        if estimated and not has_words:
            found.append(Standing(quota, 0, QuotaStatus.PASS, 0, 0, is_checked=False))
            continue
        count, sure = counts.get(quota.beat, 0), certain.get(quota.beat, 0)
        absent_for = 0 if count else absent_for + 1 if previous == number - 1 else 1
        previous = number
        is_short = bool(quota.every and absent_for >= quota.every[1])
        surplus = 0
        if quota.per_chapter:
            is_short |= count < quota.per_chapter[0]
            surplus = max(sure - quota.per_chapter[1], 0)
        elif quota.every and sure:
            # A beat that comes at intervals is one event, however many paragraphs it fills.
            if last_allowed is not None and 0 < number - last_allowed < quota.every[0]:
                surplus = 1
            else:
                last_allowed = number
        status = QuotaStatus.DEFICIT if is_short else QuotaStatus.EXCESS if surplus else QuotaStatus.PASS
        found.append(Standing(quota, count, status, absent_for, surplus))
    return found


def overall(chapter: Sequence[Standing]) -> QuotaStatus:
    """Only a required beat puts a chapter in deficit, and only too many within it in excess."""
    if any(each.status is QuotaStatus.DEFICIT and each.quota.need == "required" for each in chapter):
        return QuotaStatus.DEFICIT
    return QuotaStatus.EXCESS if any(each.surplus and each.quota.per_chapter for each in chapter) else QuotaStatus.PASS
