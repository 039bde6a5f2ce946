"""webnovel-writer's entities and their histories. The index, early state files and commits hold the same tables."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from storylint.manuscript.state.record import Record, text_in
from storylint.manuscript.state.threads import event_threads
from storylint.manuscript.state.vocabulary import cast_entry, is_walk_on, kind_of, says_dead
from storylint.model.ledger import (
    Alias,
    Appearance,
    Change,
    Doubt,
    Entity,
    Fate,
    Ledger,
    Manner,
    Reference,
    SceneRecord,
)

_SURE_ABOVE = 0.8
_OWNER = ("entity_id", "entity", "id")
_ENDS = (("from_entity", "from"), ("to_entity", "to"))


@dataclass
class Tables:
    entities: list[Record] = field(default_factory=list)
    aliases: list[Record] = field(default_factory=list)
    changes: list[Record] = field(default_factory=list)
    relationships: list[Record] = field(default_factory=list)
    appearances: list[Record] = field(default_factory=list)
    scenes: list[Record] = field(default_factory=list)
    events: list[Record] = field(default_factory=list)


def with_defaults(record: Record, **defaults: object) -> Record:
    """For an entry that takes its id, type or chapter from where it stands."""
    return Record(defaults | record.data, record.origin)


def read_tables(tables: Tables, *, ids_must_exist: bool) -> Ledger:
    entities = [(row, id) for row in tables.entities if (id := row.text("id", "entity_id", "suggested_id", "name"))]
    changes, scenes = tuple(_changes(tables.changes)), list(dated(tables.scenes))
    return Ledger(
        entities=tuple(entity_of(row, id) for row, id in entities),
        aliases=(
            *(Alias(name, id, origin) for row, id in entities for name, origin in row.names("aliases")),
            *(
                Alias(name, owner, row.origin, kind_of(row.text("entity_type", "type")))
                for row in tables.aliases
                if (name := row.text("alias")) and (owner := row.text(*_OWNER))
            ),
        ),
        references=tuple(_references(tables, {id for _, id in entities})) if ids_must_exist else (),
        appearances=(
            *(
                Appearance(owner, chapter, row.origin, Manner.INDEXED)
                for chapter, row in dated(tables.appearances)
                if (owner := row.text(*_OWNER, "name"))
            ),
            *(each for chapter, row in scenes for each in present_in(row, chapter, Manner.EXTRACTED)),
        ),
        changes=changes,
        fates=tuple(
            Fate(change.entity, change.chapter, change.origin, dead)
            for change in changes
            if (dead := says_dead(change.field, change.new)) is not None
        ),
        doubts=tuple(_doubts(tables.appearances)),
        scenes=tuple(SceneRecord(chapter, row.origin, _last_line(row)) for chapter, row in scenes),
        threads=event_threads(dated(tables.events)),
    )


def dated(rows: Iterable[Record]) -> Iterator[tuple[int, Record]]:
    return ((chapter, row) for row in rows if (chapter := row.chapter("chapter")) is not None)


def present_in(record: Record, chapter: int, manner: Manner) -> Iterator[Appearance]:
    for written, origin in record.names("characters") or record.names("characters_present"):
        name, present = cast_entry(written)
        yield Appearance(name, chapter, origin, manner if present else Manner.MENTIONED)


def entity_of(row: Record, id: str) -> Entity:
    current = row.record("current_json", "current").data
    is_dead = any(says_dead(name, text_in(value)) for name, value in current.items())
    return Entity(
        id=id,
        name=row.text("canonical_name", "name") or row.record("payload").text("name") or id,
        origin=row.origin,
        kind=kind_of(row.text("type", "entity_type")),
        introduced=row.chapter("first_appearance") or None,
        last_seen=row.chapter("last_appearance") or None,
        may_vanish=is_walk_on(row.text("tier", "role")) or row.flag("is_archived") or is_dead,
    )


def _changes(rows: Iterable[Record]) -> Iterator[Change]:
    for chapter, row in dated(rows):
        entity, name = row.text("entity_id", "entity"), row.text("field", "delta_type")
        old, new = row.text("old_value", "old", "from"), row.text("new_value", "new", "to")
        if entity and name and (old or new):
            yield Change(entity, name, old, new, chapter, row.origin)


def _references(tables: Tables, known: set[str]) -> Iterator[Reference]:
    """Those that the tables do not answer themselves."""
    uses = [
        *((row, _OWNER) for row in (*tables.aliases, *tables.appearances)),
        *((row, ("entity_id", "entity")) for row in tables.changes),
        *((row, end) for row in tables.relationships for end in _ENDS),
    ]
    for row, keys in uses:
        if (id := row.text(*keys)) and id not in known:
            in_database = row.origin.row is not None
            origin = row.origin if in_database else row.place(*keys)
            yield Reference(id, row.chapter("chapter", "first_chapter"), origin, by_name=not in_database)


def _doubts(appearances: Iterable[Record]) -> Iterator[Doubt]:
    for row in appearances:
        confidence = row.number("confidence")
        if confidence is not None and confidence <= _SURE_ABOVE and (owner := row.text(*_OWNER)):
            mention = next((name for name, _ in row.names("mentions")), owner)
            yield Doubt(mention, row.chapter("chapter"), row.origin, confidence, (owner,), pending=False)


def _last_line(scene: Record) -> int | None:
    return int(max(scene.number("start_line") or 0, scene.number("end_line") or 0, 0)) or None
