"""The commit files of webnovel-writer v6, from which it derives its other records."""

from collections.abc import Iterator

from storylint.manuscript.project import Project
from storylint.manuscript.state.json_files import skim, skim_field
from storylint.manuscript.state.record import Record, chapters_in
from storylint.manuscript.state.tables import Tables, read_tables, with_defaults
from storylint.model.ledger import Ledger, Status

FOLDER = ".story-system/commits"
_SUFFIX = ".commit.json"


def read_commits(project: Project, *, known: Ledger) -> Ledger:
    """Each commit's status, and the tables that `known` lacks."""
    statuses, tables = [], Tables()
    wanted = [
        (table, key)
        for table, key, records in (
            (tables.entities, "entity_deltas", known.entities),
            (tables.changes, "state_deltas", known.changes),
            (tables.appearances, "entities_appeared", known.appearances),
            (tables.scenes, "scenes", known.scenes),
            (tables.events, "accepted_events", known.threads),
        )
        if not records
    ]
    for chapter, commit in _commits(project, whole=bool(wanted)):
        meta = commit.record("meta")
        rejected = meta.text("status") == "rejected"
        statuses.append(Status(chapter, meta.origin.inner("status"), "rejected" if rejected else "committed"))
        result = commit.record("extraction_result") if "extraction_result" in commit.data else commit
        for table, key in () if rejected else wanted:
            table.extend(with_defaults(entry, chapter=chapter) for entry in result.records(key))
    # A commit may use an id that only the index defines.
    return Ledger.joined(Ledger(statuses=tuple(statuses)), read_tables(tables, ids_must_exist=False))


def _commits(project: Project, *, whole: bool) -> Iterator[tuple[int, Record]]:
    for path in project.files.listing(project.root / FOLDER).files:
        if path.name.endswith(_SUFFIX):
            commit = skim(project, path) if whole else skim_field(project, path, "meta")
            named = chapters_in(path.name.removesuffix(_SUFFIX))
            if (chapter := named[0] if named else commit.record("meta").chapter("chapter")) is not None:
                yield chapter, commit
