"""Slips in Korean and Chinese names. Nothing marks a name in these scripts, so only a declared cast is checked."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from storylint.manuscript.continuity.mentions import NameFinder
from storylint.manuscript.slips.proofing.prose import Prose
from storylint.source.regex import deferred

_NAME = deferred(r"[가-힣]{3,8}|[\u4e00-\u9fff]{3,8}")
"""Shorter names collide with everyday words."""
_CASE_PARTICLE = deferred(r"(?!(?<=라)[는도])(?:[은는이가을를의도와과]|이[는가를의]|에게|한테| ?[씨님])")
_PARTICLES = "的地得着著了是在和"


class NearNames:
    """Finds text that differs from a name in one Hangul letter, or in one character with the same sound."""

    def __init__(self, people: Collection[str], cast: Collection[str]) -> None:
        """No name of the `cast`, which holds places and things too, is taken for a slip."""
        self._cast = cast
        self.names = sorted(filter(_NAME.fullmatch, people))
        self._by_half: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for name in self.names:
            # One change leaves the first character or the rest whole.
            self._by_half[name[0]].append((name, 0))
            self._by_half[name[1:]].append((name, 1))
        branches = {
            f"{name[:index]}.{name[index + 1 :]}" if index else name[1:]
            for name in self.names
            for index in range(len(name))
        }
        self._near = re.compile("|".join(sorted(branches)))
        self._known = re.compile("|".join(map(re.escape, sorted(cast, key=len, reverse=True))))

    def find(self, prose: Prose) -> Iterator[tuple[int, str, str]]:
        """Where each stands, as it is written, and the name."""
        text, done = prose.text, set()
        exact = {found.span() for found in self._known.finditer(text)}
        for found in self._near.finditer(text):
            for name, back in (*self._by_half.get(found[0][0], ()), *self._by_half.get(found[0], ())):
                start = found.start() - back
                written = text[max(0, start) : start + len(name)]
                if (start, start + len(name)) in exact or start in done or not _NAME.fullmatch(written):
                    continue
                if _is_slip_for(written, name) and self._stands_alone(text, start, written):
                    done.add(start)
                    yield start, written, name

    def _stands_alone(self, text: str, start: int, written: str) -> bool:
        # Many a Korean verb is a letter away from a name, but takes no particle. `라는` and `라도` only look like one.
        if written >= "가" and not _CASE_PARTICLE.match(text, start + len(written)):
            return False
        first = max(0, start - 8)
        around = text[first : start + len(written) + 12]
        mentions = NameFinder([written, *(name for name in self._cast if name in around)]).find(around)
        return any(first + each.start == start and each.name == written for each in mentions)


def _is_slip_for(written: str, name: str) -> bool:
    changed = [pair for pair in zip(written, name, strict=False) if pair[0] != pair[1]]
    if len(written) != len(name) or len(changed) != 1:
        return False
    one, other = changed[0]
    if one >= "가":
        from rapidfuzz.distance import Levenshtein

        return Levenshtein.distance(*(unicodedata.normalize("NFD", each) for each in (one, other))) == 1
    return one not in _PARTICLES and bool(_sounds(one) & _sounds(other))


def _sounds(character: str) -> set[str]:
    """Its two commonest readings without the tone, which is what one types."""
    readings = _readings().get(str(ord(character)), "").split(",")[:2]
    return {unicodedata.normalize("NFD", each).encode("ascii", "ignore").decode() for each in readings if each}


@cache
def _readings() -> dict[str, str]:
    """pypinyin's table. Importing the package would load its phrases too, which takes twenty times as long."""
    package = find_spec("pypinyin")
    assert package and package.origin
    readings: dict[str, str] = json.loads(Path(package.origin).with_name("pinyin_dict.json").read_bytes())
    return readings
