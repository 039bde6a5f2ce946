"""The beats of a chapter, and their course through the book."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from storylint.manuscript.beats.quotas import BeatTally, QuotaStatus, Standing, overall
from storylint.manuscript.beats.surroundings import sentence_around
from storylint.model.manuscript import Chapter
from storylint.source.text import Span

STRONG = 8
"""The intensity from which an estimate is trusted without a genre that expects it, or counted as one too many."""


@dataclass(frozen=True)
class FoundBeat:
    """A beat found in the text, and so an estimate."""

    id: str
    """The same in every language, such as `heart-flutter`."""
    name: str
    """In the story's language, such as `심쿵`."""
    intensity: int
    """From 6 to 10."""
    scene: int
    paragraph: int
    """Both from 1, within the chapter."""
    at: Span
    """Its strongest cue."""
    cues: tuple[str, ...]

    @property
    def snippet(self) -> str:
        """The sentence around the cue."""
        text = self.at.source.text
        start, end = sentence_around(text, self.at.start, self.at.end)
        return " ".join(text[start : end + 1].split())


@dataclass(frozen=True)
class ChapterBeats:
    chapter: Chapter
    found: tuple[FoundBeat, ...]
    """What the text shows, whether or not the author declared the chapter's beats."""
    counts: Mapping[str, int]
    """By beat id (an unknown name stays as written): the declared ones, or else those of `found`."""
    declared_at: Span | None
    is_judged: bool
    """False without a number, for a later part of a chapter, and for a stub that declares nothing."""
    standings: tuple[Standing, ...] = ()
    """One for each of the genre's quotas, if it is judged."""

    @property
    def estimated(self) -> bool:
        return self.declared_at is None

    @property
    def at(self) -> Span:
        return self.declared_at or self.chapter.at

    @property
    def status(self) -> QuotaStatus | None:
        return overall(self.standings) if self.is_judged else None


class QuotaEntry(NamedTuple):
    number: int
    beats: ChapterBeats
    """Searched only for the beats whose quotas have limits."""
    standing: Standing


def tallies(chapters: Sequence[ChapterBeats]) -> list[BeatTally]:
    """One for each chapter that is judged, with its later parts counted in."""
    later_parts: dict[int | None, list[ChapterBeats]] = {}
    for each in chapters:
        if each.chapter.part is not None and not each.is_judged:
            later_parts.setdefault(each.chapter.number, []).append(each)
    return [_tally(each, later_parts.get(each.chapter.number, [])) for each in chapters if each.is_judged]


def _tally(first: ChapterBeats, later_parts: list[ChapterBeats]) -> BeatTally:
    counts, certain = Counter[str](), Counter[str]()
    # A state file's record is given to every part of its chapter, and must count once.
    parts = {each.declared_at or each.chapter: each for each in (first, *later_parts)}
    for each in parts.values():
        counts.update(each.counts)
        certain.update([beat.id for beat in each.found if beat.intensity >= STRONG] if each.estimated else each.counts)
    return BeatTally(first.chapter.number or 0, counts, certain, first.estimated)
