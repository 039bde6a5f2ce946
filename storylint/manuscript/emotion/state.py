"""Finds and reads `emotional_state`. Other tools write these files, so a value of the wrong shape is passed over."""

import re
from collections.abc import Iterator
from pathlib import Path

from storylint.manuscript.emotion.terms import RELATIONSHIP_STAGES
from storylint.manuscript.naming.numerals import CHINESE, number_of
from storylint.manuscript.project import Project
from storylint.model.emotion import CharacterState, DatedEntry, Snapshot
from storylint.model.pacing import Declared
from storylint.source.problem import Problem, UnreadableError
from storylint.source.regex import deferred
from storylint.source.tree import Entry, Mapping, Scalar
from storylint.translation.message import tr

_KEY = "emotional_state"
_FOLDERS = ("", "state", "states", ".state", "_state", ".recoil")
# Other tools keep a character's mood under the same key; only these fields mark the scheme.
_FIELDS = (
    "surface_need",
    "deeper_need_revealed",
    "current_mask",
    "cracks_shown",
    "relationship_stage",
    "current_stage",
    "markers_hit",
    "markers_pending",
)
_DATE_KEYS = ("episode", "current_episode", "last_episode", "chapter", "current_chapter")
_DATE = (
    r"(?:(?<![a-z])(?:ep(?:isode)?|ch(?:apter)?)[.\s_#-]{0,3}(\d{1,6})(?!\d)"
    rf"|[제第]? ?(?<!\d)(\d{{1,6}}) ?[화회集话章]|第({CHINESE})[集话章])"
)
_ANY_DATE = deferred(_DATE, re.IGNORECASE)
# A date opens an entry or stands in brackets. Elsewhere it is part of what the entry says.
_ENTRY_DATE = deferred(rf"^\s*{_DATE}|[(\[（]{_DATE}[^()\[\]（）]{{0,40}}[)\]）]|[,:–—-] ?{_DATE}\.?$", re.IGNORECASE)
_NUMBERED_NAME = deferred(r"(?:state[_-]?)?(\d{1,4})")
_REMARK = deferred(r"[(（]")


def read_snapshots(project: Project) -> tuple[Snapshot, ...]:
    named = project.settings.written.mapping("emotion").scalars("state")
    found = list(_named_snapshots(project, named) if named else _nearby_snapshots(project))
    return tuple(sorted(found, key=lambda snapshot: (snapshot.episode is None, snapshot.episode or 0)))


def _nearby_snapshots(project: Project) -> Iterator[Snapshot]:
    present = {folder.name for folder in project.files.listing(project.root).folders}
    for name in _FOLDERS:
        if not name or name in present:
            yield from _snapshots_in(project, project.root / name)


def _named_snapshots(project: Project, names: list[Scalar]) -> Iterator[Snapshot]:
    base = project.settings.path.parent if project.settings.path else project.root
    for name in names:
        path = next((place for root in (project.root, base) if project.files.exists(place := root / name.text)), None)
        if path is None:
            fault = tr("`{name}` does not exist", name=name.text)
        elif project.files.is_folder(path):
            snapshots = list(_snapshots_in(project, path))
            yield from snapshots
            fault = "" if snapshots else tr("`{name}` holds no file with an `{key}`", name=name.text, key=_KEY)
        elif snapshot := _snapshot(project, path):
            yield snapshot
            fault = ""
        else:
            # A broken file has its own finding.
            fault = "" if project.json(path) is None else tr("`{name}` holds no `{key}`", name=name.text, key=_KEY)
        if fault:
            help = tr("give the path of the state file from the story's folder")
            project.problems.append(Problem("missing-emotional-state", fault, name.span, help))


def _snapshots_in(project: Project, folder: Path) -> Iterator[Snapshot]:
    for path in project.files.listing(folder).files:
        if path.suffix == ".json" and _mentions_state(project, path) and (snapshot := _snapshot(project, path)):
            yield snapshot


def _mentions_state(project: Project, path: Path) -> bool:
    """Looks before parsing, so that the faults of other JSON files are none of our business."""
    try:
        text = project.files.read(path).text
    except UnreadableError:
        return False
    return f'"{_KEY}"' in text and any(f'"{name}"' in text for name in _FIELDS)


def _snapshot(project: Project, path: Path) -> Snapshot | None:
    top = project.json_mapping(path)
    if top is None:
        return None
    blocks = [top, *(entry.value for entry in top.entries.values() if isinstance(entry.value, Mapping))]
    owner = next((block for block in blocks if isinstance(block.get(_KEY), Mapping)), None)
    if owner is None:
        return None
    state = owner.mapping(_KEY)
    pair = state.mapping("relationship")
    characters = (
        _character(entry, project.problems) for name, entry in state.entries.items() if name != "relationship"
    )
    return Snapshot(
        at=owner.entries[_KEY].key.span,
        episode=_episode_of([owner, top, top.mapping("meta", "metadata", "progress")], path),
        characters=tuple(character for character in characters if character),
        stage=_stage(pair.scalar("current_stage"), project.problems),
        markers_hit=_records(pair, "markers_hit"),
        markers_pending=_records(pair, "markers_pending"),
    )


def _episode_of(blocks: list[Mapping], path: Path) -> int | None:
    for block in blocks:
        if (episode := block.whole(*_DATE_KEYS)) is not None:
            return episode
    return _number_in(_ANY_DATE.search(path.stem) or _NUMBERED_NAME.fullmatch(path.stem))


def _character(entry: Entry, problems: list[Problem]) -> CharacterState | None:
    fields = entry.value
    if not isinstance(fields, Mapping) or not any(name in fields for name in _FIELDS):
        return None
    flag = fields.scalar("deeper_need_revealed")
    return CharacterState(
        name=entry.key.text,
        surface_need=fields.text("surface_need"),
        deeper_need_revealed=Declared(flag.value, flag.span) if flag and isinstance(flag.value, bool) else None,
        mask=fields.text("current_mask"),
        cracks=_records(fields, "cracks_shown"),
        stage=_stage(fields.scalar("relationship_stage"), problems),
    )


def _stage(written: Scalar | None, problems: list[Problem]) -> Declared[str] | None:
    name = _REMARK.split(written.text)[0].strip() if written else ""
    if not written or not name:
        return None
    stage = RELATIONSHIP_STAGES.read(Scalar(name, name, written.span), problems)
    return Declared(stage, written.span) if stage else None


def _records(owner: Mapping, key: str) -> tuple[DatedEntry, ...]:
    return tuple(
        DatedEntry(
            _ENTRY_DATE.sub("", entry.text, count=1).strip(" \t:：,.-–—"),
            _number_in(_ENTRY_DATE.search(entry.text)),
            entry.span,
        )
        for entry in owner.scalars(key)
        if isinstance(entry.value, str)
    )


def _number_in(date: re.Match[str] | None) -> int | None:
    return number_of(date[date.lastindex or 0]) if date else None
