"""The beats and genres that a story knows: the built-in ones, with the project's laid over them."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal

from storylint.model.manuscript import Language

Need = Literal["required", "recommended", "optional"]
Block = Mapping[str, Any]
UNIVERSAL = "universal"
_SEPARATORS = re.compile(r"[\s_-]+")
_GENRE_BREAKS = re.compile(r"[+/,;|&、·]")


@dataclass(frozen=True)
class BeatKind:
    id: str
    labels: Mapping[str, str] = field(default_factory=dict)
    names: tuple[str, ...] = ()
    primary: int = 2
    bonus: int = 0
    repeat: int = 0

    def label(self, language: Language) -> str:
        return self.labels.get(language, self.id)

    @property
    def is_built_in(self) -> bool:
        return bool(self.labels)

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.id, *self.labels.values(), *self.names)


@dataclass(frozen=True)
class Quota:
    """How often a genre wants a beat. With neither range, as often as the author likes."""

    beat: str
    need: Need
    per_chapter: tuple[int, int] | None = None
    every: tuple[int, int] | None = None
    """The shortest and longest interval, in chapters."""

    @property
    def has_limits(self) -> bool:
        """Without them nothing is too few or too many, so a check need not search the text for the beat."""
        return bool(self.per_chapter or self.every)


@dataclass(frozen=True)
class Genre:
    id: str
    names: tuple[str, ...] = ()
    quotas: tuple[Quota, ...] = ()
    narrows: str | None = None
    """A genre that this one outranks when a story names both."""

    def quota(self, beat: str) -> Quota:
        return next(quota for quota in self.quotas if quota.beat == beat)


def name_key(name: str) -> str:
    """A name without the case, width and separators in which its spellings differ."""
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", name).casefold())


class Catalogue:
    def __init__(self, genres: Block, beats: Block) -> None:
        """Takes the settings' `genres` and `lexicon.beats`."""
        self.beats: dict[str, BeatKind] = {}
        self.genres: dict[str, Genre] = {}
        self.orphans: list[str] = []
        """The project's genres that extend one that is not known."""
        self._beat_ids: dict[str, str] = {}
        for name, entry in _built_in()["beats"].items():
            weights = {key: entry[key] for key in ("primary", "bonus", "repeat") if key in entry}
            self._put(BeatKind(name, {"ko": entry["ko"], "zh": entry["zh"]}, tuple(entry["names"]), **weights))
        for name, entry in beats.items():
            kind = self.beats.get(self.beat_id(name) or name, BeatKind(name))
            self._put(replace(kind, names=(*kind.names, *entry.get("names", ()))))
        for name, entry in (*_built_in()["genres"].items(), *genres.items()):
            self._add_genre(name, entry)

    def beat_id(self, name: str) -> str | None:
        return self._beat_ids.get(name_key(name))

    def genres_in(self, written: Iterable[str]) -> list[Genre]:
        """The known genres that free text names, the one to judge by first."""
        pieces = (piece for text in written for piece in _GENRE_BREAKS.split(unicodedata.normalize("NFKC", text)))
        named = {genre.id: genre for piece in pieces for genre in self._genres_of(piece)}
        first = next(iter(named), None)
        return sorted(named.values(), key=lambda genre: genre.narrows != first)

    def _genres_of(self, piece: str) -> list[Genre]:
        if exact := self._genre_named(piece):
            return [exact]
        text = _SEPARATORS.sub(" ", piece.casefold())
        places = [
            (found.start(), -len(name), genre.id)
            for genre in self.genres.values()
            for name in (genre.id, *genre.names)
            if name_key(name) and (found := re.search(_as_word(name), text))
        ]
        return [self.genres[genre] for _, _, genre in sorted(places)]

    def _genre_named(self, name: str) -> Genre | None:
        key = name_key(name)
        genres = reversed(self.genres.values())
        return next((genre for genre in genres if key in map(name_key, (genre.id, *genre.names))), None)

    def _put(self, kind: BeatKind) -> None:
        self.beats[kind.id] = kind
        self._beat_ids.update({name_key(name): kind.id for name in kind.spellings})

    def _add_genre(self, name: str, entry: Block) -> None:
        genre = self._genre_named(name) or Genre(name, narrows=entry.get("narrows"))
        parent = self._genre_named(entry["extends"]) if "extends" in entry else None
        if "extends" in entry and not parent:
            self.orphans.append(name)
        quotas = {quota.beat: quota for quota in (parent or genre).quotas}
        for written, wanted in entry.get("beats", {}).items():
            if not (beat := self.beat_id(written)):
                self._put(BeatKind(beat := written))
            quota = quotas.get(beat, Quota(beat, "required"))
            if "per_chapter" in wanted or "every" in wanted:
                quota = replace(quota, per_chapter=_range(wanted.get("per_chapter")), every=_range(wanted.get("every")))
            quotas[beat] = replace(quota, need=wanted.get("need", quota.need))
        names = (*genre.names, *entry.get("names", ()))
        self.genres[genre.id] = replace(genre, names=names, quotas=tuple(quotas.values()))


def _as_word(name: str) -> str:
    """Korean and Chinese compounds hold a genre anywhere. In English only an `s` may adjoin it, as in "thrillers"."""
    return rf"(?<![a-z]){re.escape(_SEPARATORS.sub(' ', name.casefold()))}(?![a-rt-z])"


def _range(written: float | list[float] | None) -> tuple[int, int] | None:
    if written is None:
        return None
    ends = written if isinstance(written, list) else [written]
    return int(min(ends)), int(max(ends))


@cache
def _built_in() -> Block:
    return tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text(encoding="utf-8"))
