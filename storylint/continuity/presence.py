"""The timelines, held against the text: who comes back from the dead, and who has gone missing."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from storylint.continuity.cast import Member
from storylint.continuity.timeline import Return, Timeline
from storylint.model.ledger import Ledger, Manner, Origin
from storylint.model.manuscript import Chapter
from storylint.source.text import Span

_REMAINS = (
    r"(?:的)?(?:尸|遗体|遗骸|遗物|骨灰|棺|墓|坟|灵位)|의? ?(?:시신|시체|주검|유해|무덤|묘)"
    r"|['’]s (?:\w+ )?(?:body|corpse|remains|grave|coffin|funeral|ghost)"
)


class Mentions(NamedTuple):
    times: int
    first: Span


class Absence(NamedTuple):
    member: Member
    last_seen: int
    origin: Origin
    length: int
    from_text: bool
    """The last sight of them is their name in the prose, which may be no more than a mention."""


def returns(lines: Iterable[Timeline], chapters: Mapping[int, Chapter]) -> Iterator[tuple[Member, Return]]:
    """A tool lists the dead as present when their body is carried off or their grave is visited; those are left out."""
    for line in lines:
        for death, appearances in line.returns():
            names = "|".join(map(re.escape, (line.member.name, *line.member.aliases)))
            remains = re.compile(f"(?:{names})(?:{_REMAINS})|(?:body|corpse|remains|grave) of (?:{names})")
            alive = [
                each
                for each in appearances
                if each.manner is Manner.DECLARED
                or each.chapter not in chapters
                or not remains.search(chapters[each.chapter].extent.text)
            ]
            if alive:
                yield line.member, Return(death, alive)


def absences(
    lines: Iterable[Timeline], ledger: Ledger, now: int, mentions: Callable[[Member], Mapping[int, Mentions]]
) -> Iterator[Absence]:
    """How long each living character has been away.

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
        named = mentions(member)
        seen = {record.last_seen: (record.origin, False) for record in member.records if record.last_seen}
        seen |= {
            chapter: (Origin.of(found.first), True)
            for chapter, found in named.items()
            if chapter not in listed and chapter not in line.offstage
        }
        seen |= {chapter: (each.origin, False) for chapter, each in line.present.items()}
        if seen:
            last = max(seen)
            yield Absence(member, last, seen[last][0], (now if named else recorded_to) - last, seen[last][1])
