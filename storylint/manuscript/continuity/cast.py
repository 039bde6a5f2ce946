"""Who is who: entities with all their ids and names, and where those clash."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from storylint.model.ledger import Alias, Entity, Ledger, Manner, Origin, Reference
from storylint.source.spelling import near_twin

_SEPARATORS = re.compile(r"[\s_-]+")
_REMARK = re.compile(r"[(（]")
_ID_FILLERS = {"entity", "the", "char", "character", "protagonist", "loc", "item"}
_NO_GIVEN_NAME = {
    *("the", "a", "an", "old", "young", "little", "big", "mr", "mrs", "ms", "miss", "dr", "doctor", "sir", "dame"),
    *("lord", "lady", "king", "queen", "prince", "princess", "master", "elder", "captain", "professor", "officer"),
    *("father", "mother", "brother", "sister", "aunt", "uncle", "general", "colonel", "major", "sergeant", "agent"),
    *("inspector", "detective", "madam", "madame", "saint", "duke", "count", "baron", "judge", "mayor", "squire"),
}
_ROLES = {"protagonist", "主角", "主人公", "주인공"}
"""A tool gives these aliases to each leading character, and a story may have two."""
_MOST_SUGGESTIONS = 50


@dataclass(eq=False)
class Member:
    """One person, place or thing."""

    records: list[Entity]
    """One for each of its ids."""
    listed: bool = True
    """False for one that is known only from the chapters that name it."""
    aliases: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.records[0].id

    @property
    def name(self) -> str:
        """Tools often store the id in place of a name; the first alias is then the better one."""
        if named := next((record.name for record in self.records if record.name != record.id), None):
            return named
        is_bare_id = self.records[0].has_id and _is_slug(self.id)
        return self.aliases[0] if is_bare_id and self.aliases else self.id

    @property
    def has_only_an_id(self) -> bool:
        ids = {record.id for record in self.records if record.has_id and _is_slug(record.id)}
        return {*(record.name for record in self.records), *self.aliases} <= ids

    @property
    def kind(self) -> str:
        kinds = [record.kind for record in self.records]
        return "character" if "character" in kinds else kinds[0]

    @property
    def introduction(self) -> Entity | None:
        """The author's word; else the earliest of a tool's, unless one of its ids has none."""
        if declared := next((each for each in self.records if not each.has_id and each.introduced), None):
            return declared
        earliest = min(
            (each for each in self.records if each.has_id), key=lambda each: each.introduced or 0, default=None
        )
        return earliest if earliest and earliest.introduced else None

    @property
    def spellings(self) -> list[str]:
        """As prose would write its names: `sera-voss` is `Sera Voss`, and `Gate (ruined)` is `Gate`."""
        names = [*(_as_prose(record.name) for record in self.records), *self.aliases]
        return [bare for name in names if (bare := _REMARK.split(name, maxsplit=1)[0].strip())]

    @property
    def may_vanish(self) -> bool:
        return any(record.may_vanish for record in self.records)


class Collision(NamedTuple):
    alias: str
    owners: list[tuple[str, Origin]]


class Stranger(NamedTuple):
    """An id that no entity has."""

    id: str
    uses: list[Reference]
    meant: str | None


class Cast:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.members: list[Member] = []
        self._by_id: dict[str, Member] = {}
        self._gather()
        self._by_name: dict[str, list[Member]] = defaultdict(list)
        for alias in ledger.aliases:
            if (member := self._by_id.get(alias.entity)) and alias.name not in member.aliases:
                member.aliases.append(alias.name)
        for member in self.members:
            self._index(member)
        self._given_names = self._unique_given_names()
        self._add_unlisted()
        self._given_names = self._unique_given_names() | self._given_names

    def find(self, name: str) -> Member | None:
        """By id, name, alias or given name; None if it is unknown or could mean several."""
        if name in self._by_id:
            return self._by_id[name]
        key = _plain(name)
        owners = self._by_name.get(key)
        return (owners[0] if len(owners) == 1 else None) if owners else self._given_names.get(key)

    def spellings(self) -> dict[str, Member]:
        """What to look for in prose. A name that could mean several is left out."""
        names = [(name, member) for member in self.members for name in member.spellings]
        names += [(given.title(), member) for given, member in self._given_names.items()]
        return {name: member for name, member in names if self._by_name.get(_plain(name), [member]) == [member]}

    def shared_names(self, member: Member) -> dict[str, list[Member]]:
        """Its names that `spellings` leaves out, each with all who bear it."""
        bearers = {name: self._by_name.get(_plain(name), []) for name in member.spellings}
        return {name: members for name, members in bearers.items() if len(members) > 1}

    def splits(self) -> Iterator[tuple[Member, list[Entity]]]:
        for member in self.members:
            if len(entities := [record for record in member.records if record.has_id]) > 1:
                yield member, entities

    def collisions(self) -> Iterator[Collision]:
        """One name for a place and for the faction that lives there is no collision."""
        names = [Alias(member.name, member.id, member.records[0].origin) for member in self.members if member.listed]
        groups: dict[tuple[str, str], dict[Member | str, Alias]] = defaultdict(dict)
        for alias in (*self._ledger.aliases, *names):
            member = self._by_id.get(alias.entity)
            kind = member.kind if member else alias.kind or "character"
            groups[_plain(alias.name), kind].setdefault(member or alias.entity, alias)
        for (name, _), owners in groups.items():
            if len(owners) > 1 and name not in _ROLES:
                aliases = list(owners.values())
                yield Collision(aliases[0].name, [(alias.entity, alias.origin) for alias in aliases])

    def strangers(self) -> Iterator[Stranger]:
        uses: dict[str, list[Reference]] = defaultdict(list)
        for use in self._ledger.references:
            key = _plain(use.entity)
            if use.entity not in self._by_id and not (use.by_name and self._is_listed_name(key)):
                uses[use.entity].append(use)
        for count, (id, found) in enumerate(uses.items()):
            yield Stranger(id, found, self._meant(id) if count < _MOST_SUGGESTIONS else None)

    def _is_listed_name(self, key: str) -> bool:
        given = self._given_names.get(key)
        return bool(given and given.listed) or any(member.listed for member in self._by_name.get(key, ()))

    def _meant(self, id: str) -> str | None:
        if (member := self.find(id)) and member.listed:
            return member.id
        squeezed = [known for known in self._by_id if _id_key(known) == _id_key(id)]
        return squeezed[0] if squeezed else near_twin(id, self._by_id)

    def _gather(self) -> None:
        """Records of one entity under several ids become one member."""
        alias_owners = {alias.name: alias.entity for alias in self._ledger.aliases if alias.name != alias.entity}
        first_of = {entity.id: entity for entity in reversed(self._ledger.entities)}
        by_name: dict[tuple[str, str], Member] = {}
        by_key: dict[str, Member] = {}
        named_only: list[Entity] = []
        for id in dict.fromkeys(entity.id for entity in self._ledger.entities):
            entity = first_of[id]
            owner = first_of.get(alias_owners.get(id, ""))
            # The author, or a tool that did not know the id, has listed the entity under one of its aliases.
            if entity.name == id and owner and owner.has_id and owner.id not in alias_owners:
                named_only.append(entity)
                continue
            twin = by_key.get(_id_key(id))
            # Two people whose names sound alike may have like ids, so like ids count only where a name is lacking.
            if twin and not any(record.has_id and record.name == record.id for record in (entity, *twin.records)):
                twin = None
            member = self._join(by_name.get((_plain(entity.name), entity.kind)) or twin, entity)
            by_name.setdefault((_plain(entity.name), entity.kind), member)
            by_key.setdefault(_id_key(id), member)
        for entity in named_only:
            self._join(self._by_id[alias_owners[entity.id]], entity)

    def _join(self, member: Member | None, entity: Entity) -> Member:
        if member is None:
            self.members.append(member := Member([]))
        member.records.append(entity)
        self._by_id[entity.id] = member
        return member

    def _index(self, member: Member) -> None:
        names = [
            *(name for record in member.records for name in (record.id, record.name)),
            *member.aliases,
            *member.spellings,
        ]
        for key in dict.fromkeys(map(_plain, names)):
            self._by_name[key].append(member)

    def _unique_given_names(self) -> dict[str, Member]:
        bearers: dict[str, list[Member]] = defaultdict(list)
        for member in self.members:
            if given := _given_name(member):
                bearers[given].append(member)
        return {given: members[0] for given, members in bearers.items() if len(members) == 1}

    def _add_unlisted(self) -> None:
        """With no list of the cast, whoever the author names is in it."""
        named = [(each.entity, each.origin) for each in self._ledger.appearances if each.manner is Manner.DECLARED]
        for name, origin in (*named, *((fate.entity, fate.origin) for fate in self._ledger.fates)):
            if name not in self._by_id and _plain(name) not in self._by_name and not self.find(name):
                self.members.append(member := Member([Entity(name, name, origin, has_id=False)], listed=False))
                self._index(member)


def _plain(name: str) -> str:
    return _SEPARATORS.sub(" ", name.casefold()).strip()


def _id_key(id: str) -> str:
    return "".join(word for word in _SEPARATORS.split(id.casefold()) if word not in _ID_FILLERS) or id


def _is_slug(name: str) -> bool:
    return name.isascii() and name.islower() and " " not in name


def _as_prose(name: str) -> str:
    return _SEPARATORS.sub(" ", name).title() if _is_slug(name) else name


def _given_name(member: Member) -> str | None:
    words = _as_prose(member.name).split()
    is_full_name = member.kind == "character" and 1 < len(words) <= 3 and all(word.istitle() for word in words)
    return (
        words[0].casefold()
        if is_full_name and words[0].isalpha() and words[0].casefold() not in _NO_GIVEN_NAME
        else None
    )
