"""Where the prose names each entity. A chapter is searched only when a question reaches it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from storylint.manuscript.continuity.cast import Cast, Member
from storylint.manuscript.continuity.mentions import NameFinder
from storylint.model.manuscript import Chapter
from storylint.source.digest import digest
from storylint.source.memo import Memo
from storylint.source.text import Span


class Mentions(NamedTuple):
    times: int
    first: Span


class NameIndex:
    def __init__(
        self, cast: Cast, placed: list[tuple[int, Chapter]], memo: Memo, checkpoint: Callable[[], None]
    ) -> None:
        self._owners = cast.spellings()
        self._finder = NameFinder(self._owners)
        self._key = digest(*sorted(self._owners))
        self._memo, self._checkpoint = memo, checkpoint
        self._unsearched: dict[int, list[Chapter]] = {}
        for number, chapter in sorted(placed, key=lambda entry: entry[0]):
            self._unsearched.setdefault(number, []).append(chapter)
        self._found: dict[Member, list[tuple[int, Mentions]]] = {member: [] for member in self._owners.values()}

    def latest_first(self, member: Member) -> Iterator[tuple[int, Mentions]]:
        """Each chapter that names it."""
        found, given = self._found.get(member), 0
        while found is not None and (given < len(found) or self._unsearched):
            if given < len(found):
                yield found[given]
                given += 1
            else:
                self._search(*self._unsearched.popitem())

    def _search(self, number: int, parts: list[Chapter]) -> None:
        self._checkpoint()
        named: dict[Member, Mentions] = {}
        for chapter in parts:
            counts = self._memo.remember("mentions", chapter.digest + self._key, partial(self._finder.count, chapter))
            for name, (times, start) in counts.items():
                member = self._owners[name]
                earlier = named.get(member) or Mentions(0, chapter.source.span(start, start + len(name)))
                named[member] = Mentions(earlier.times + times, earlier.first)
        for member, mentions in named.items():
            self._found[member].append((number, mentions))
