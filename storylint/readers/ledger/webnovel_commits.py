"""The commit files of webnovel-writer v6, from which it derives its other records."""

from collections.abc import Iterator

from storylint.model.ledger import Ledger, Status
from storylint.readers.ledger.record import Record, chapters_in, skim
from storylint.readers.ledger.tables import Tables, read_tables, with_defaults
from storylint.readers.project import Project

FOLDER = ".story-system/commits"
_SUFFIX = ".commit.json"


def read_commits(project: Project, *, with_tables: bool) -> Ledger:
    statuses, tables = [], Tables()
    for chapter, commit in _commits(project):
        meta = commit.record("meta")
        rejected = meta.text("status") == "rejected"
        statuses.append(Status(chapter, meta.place("status"), "rejected" if rejected else "committed"))
        if with_tables and not rejected:
            result = commit.record("extraction_result") if "extraction_result" in commit.data else commit
            for table, key in (
                (tables.entities, "entity_deltas"),
                (tables.changes, "state_deltas"),
                (tables.appearances, "entities_appeared"),
                (tables.scenes, "scenes"),
                (tables.events, "accepted_events"),
            ):
                table.extend(with_defaults(entry, chapter=chapter) for entry in result.records(key))
    # A commit may use an id that only the index defines.
    return Ledger.joined(Ledger(statuses=tuple(statuses)), read_tables(tables, ids_must_exist=False))


def _commits(project: Project) -> Iterator[tuple[int, Record]]:
    for path in project.files.listing(project.root / FOLDER).files:
        if path.name.endswith(_SUFFIX):
            commit = skim(project, path)
            named = chapters_in(path.name.removesuffix(_SUFFIX))
            if (chapter := named[0] if named else commit.record("meta").chapter("chapter")) is not None:
                yield chapter, commit
