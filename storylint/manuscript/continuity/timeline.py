"""Where each entity is present or named, and what in that cannot be."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from storylint.manuscript.continuity.cast import Cast, Member
from storylint.model.ledger import Appearance, Entity, Fate, Ledger, Manner

# A word that someone is only mentioned outweighs a tool's list, but not the author's.
_FIRMNESS = (Manner.DECLARED, Manner.MENTIONED, Manner.EXTRACTED, Manner.INDEXED)


class Return(NamedTuple):
    death: Fate
    appearances: list[Appearance]


class Early(NamedTuple):
    introduction: Entity
    appearances: list[Appearance]


@dataclass(eq=False)
class Timeline:
    member: Member
    present: dict[int, Appearance] = field(default_factory=dict)
    """By chapter, in order, with the firmest record of each."""
    offstage: set[int] = field(default_factory=set)
    """The chapters whose records say that it is only mentioned."""
    fates: list[Fate] = field(default_factory=list)

    @property
    def death(self) -> Fate | None:
        """The death that nothing takes back."""
        deaths = self._deaths()
        return deaths[-1][0] if deaths and deaths[-1][1] is None else None

    def returns(self) -> Iterator[Return]:
        chapters = list(self.present)
        for death, revival in self._deaths():
            end = len(chapters) if revival is None else bisect_left(chapters, revival)
            if later := chapters[bisect_left(chapters, death.chapter + 1) : end]:
                yield Return(death, [self.present[chapter] for chapter in later])

    def early(self) -> Early | None:
        record = self.member.introduction
        if record is None or self.member.kind != "character":
            return None
        earlier = [each for chapter, each in self.present.items() if chapter < (record.introduced or 0)]
        return Early(record, earlier) if earlier else None

    def _deaths(self) -> list[tuple[Fate, int | None]]:
        """Each death, with the chapter that takes it back."""
        deaths: list[tuple[Fate, int | None]] = []
        for fate in self.fates:
            is_dead = bool(deaths) and deaths[-1][1] is None
            if fate.dead and not is_dead:
                deaths.append((fate, None))
            elif is_dead and not fate.dead:
                deaths[-1] = (deaths[-1][0], fate.chapter)
        return deaths


def timelines(ledger: Ledger, cast: Cast) -> dict[Member, Timeline]:
    lines = {member: Timeline(member) for member in cast.members}
    records: dict[tuple[Member, int], list[Appearance]] = defaultdict(list)
    members = {name: cast.find(name) for name in {each.entity for each in ledger.appearances}}
    for appearance in sorted(ledger.appearances, key=lambda each: each.chapter):
        if member := members[appearance.entity]:
            records[member, appearance.chapter].append(appearance)
    for (member, chapter), found in records.items():
        firmest = min(found, key=lambda each: _FIRMNESS.index(each.manner))
        if firmest.manner is Manner.MENTIONED:
            lines[member].offstage.add(chapter)
        else:
            lines[member].present[chapter] = firmest
    for fate in sorted(ledger.fates, key=lambda fate: fate.chapter):
        if (member := cast.find(fate.entity)) and member.kind == "character":
            lines[member].fates.append(fate)
    return lines
