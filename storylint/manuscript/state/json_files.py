"""JSON files as records."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from storylint.manuscript.project import Project
from storylint.manuscript.state.record import Record
from storylint.model.ledger import Origin, Route
from storylint.source.digest import digest
from storylint.source.problem import Problem, UnreadableError
from storylint.source.text import Span, whole_file
from storylint.source.tree import Mapping, Scalar, Sequence, plain
from storylint.translation.message import tr


def load(project: Project, name: str | Path) -> Record:
    """A JSON file. It is empty when the file is absent or broken; the project reports what is broken."""
    path = project.root / name
    root = project.json(path)
    if root and not isinstance(root, Mapping) and plain(root):
        message, help = (
            tr("this file is not a block of named values, so it was not checked"),
            tr("enclose it in braces, and name its parts"),
        )
        project.problems.append(Problem("unreadable-record", message, root.span.first_line(), help))
    return Record(plain(root) if isinstance(root, Mapping) else {}, _origin(project, path))


def skim(project: Project, path: Path) -> Record:
    """As `load`, for files that come one to a chapter: places are worked out only when a finding needs one."""
    data = _sound_object(project, path)
    return load(project, path) if data is None else Record(data, _origin(project, path))


def skim_field(project: Project, path: Path, key: str) -> Record:
    """As `skim`, with just one small field, which is remembered so that an unchanged file is not parsed again."""

    def field() -> str | None:
        data = _sound_object(project, path)
        return None if data is None else json.dumps({key: data.get(key)})

    try:
        kept = project.memo.remember(f"field {key}", digest(project.files.read(path).text), field)
    except (UnreadableError, RecursionError):
        kept = None
    return load(project, path) if kept is None else Record(json.loads(kept), _origin(project, path))


def _sound_object(project: Project, path: Path) -> dict[str, Any] | None:
    """None when the full reader has something to report."""
    try:
        data = json.loads(project.files.read(path).text, object_pairs_hook=_without_repeats)
    except (UnreadableError, ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(data := dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return data


def _origin(project: Project, path: Path) -> Origin:
    return Origin(path, partial(_locate, project, path))


def _locate(project: Project, path: Path, route: Route) -> Span:
    """A plain value, or the key of a list or an object. A route that breaks off gives the last place on it."""
    value = project.json(path)
    if value is None:
        return whole_file(path)
    span = value.span
    for step in route:
        if isinstance(value, Mapping) and isinstance(step, str) and step in value:
            key, value = value.entries[step]
            span = value.span if isinstance(value, Scalar) else key.span
        elif isinstance(value, Sequence) and isinstance(step, int) and step < len(value.items):
            value = value.items[step]
            span = value.span
        else:
            break
    return span.first_line()
