"""The timelines, held against the text: who comes back from the dead, and who has gone missing."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from storylint.manuscript.continuity.cast import Member
from storylint.manuscript.continuity.name_index import NameIndex
from storylint.manuscript.continuity.timeline import Return, Timeline
from storylint.model.ledger import Ledger, Manner, Origin
from storylint.model.manuscript import Chapter

_REMAINS = (
    r"(?:的)?(?:尸|遗体|遗骸|遗物|骨灰|棺|墓|坟|灵位)|의? ?(?:시신|시체|주검|유해|무덤|묘)"
    r"|['’]s (?:\w+ )?(?:body|corpse|remains|grave|coffin|funeral|ghost)"
)


class Absence(NamedTuple):
    member: Member
    last_seen: int
    origin: Origin
    from_text: bool
    """The last sight of them is their name in the prose, which may be no more than a mention."""


def returns(lines: Iterable[Timeline], chapters: Mapping[int, Chapter]) -> Iterator[tuple[Member, Return]]:
    """A tool lists the dead as present where the death is confirmed, the body carried off or the grave visited."""
    for line in lines:
        for death, appearances in line.returns():
            names = "|".join(map(re.escape, (line.member.name, *line.member.aliases)))
            remains = re.compile(f"(?:{names})(?:{_REMAINS})|(?:body|corpse|remains|grave) of (?:{names})")
            retold = {fate.chapter for fate in line.fates if fate.dead}
            alive = [
                each
                for each in appearances
                if each.manner is Manner.DECLARED
                or not (each.chapter in retold or _has(chapters.get(each.chapter), remains))
            ]
            if alive:
                yield line.member, Return(death, alive)


def _has(chapter: Chapter | None, pattern: re.Pattern[str]) -> bool:
    return chapter is not None and any(pattern.search(paragraph.text) for paragraph in chapter.paragraphs)


def absences(lines: Iterable[Timeline], ledger: Ledger, names: NameIndex, now: int, length: int) -> Iterator[Absence]:
    """The living characters who have been away for `length` chapters or more.

    Where the author lists who is present, the list decides. Elsewhere the name in the prose counts, since records
    are often given up; and one whose name is nowhere in the prose is away only for as long as the records go on.
    """
    listed = {each.chapter for each in ledger.appearances if each.manner is Manner.DECLARED}
    recorded_to = min(now, max((each.chapter for each in ledger.appearances), default=0))
    for line in lines:
        member = line.member
        is_walk_on = member.may_vanish or (not member.listed and len(line.present) < 2)
        if member.kind != "character" or is_walk_on or line.death:
            continue
        last = _last_recorded(line)
        if last and now - last.last_seen < length:
            continue
        is_named = False
        for chapter, found in names.latest_first(member):
            is_named = True
            if last and chapter <= last.last_seen:
                break
            if chapter not in listed and chapter not in line.offstage:
                last = Absence(member, chapter, Origin.of(found.first), from_text=True)
                break
        if last and (now if is_named else recorded_to) - last.last_seen >= length:
            yield last


def _last_recorded(line: Timeline) -> Absence | None:
    seen = {record.last_seen: record.origin for record in line.member.records if record.last_seen}
    if latest := next(reversed(line.present.values()), None):
        seen[latest.chapter] = latest.origin
    return Absence(line.member, max(seen), seen[max(seen)], from_text=False) if seen else None
