"""A baseline lists the faults that a story already has, so that only new ones are shown."""

import json
import os
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from storylint.engine.hit import Hit
from storylint.model.errors import SettingsError
from storylint.source.files import Files
from storylint.source.json import parse_json
from storylint.source.problem import Problem, UnreadableError
from storylint.source.shape import check_shape
from storylint.source.writing import write_atomically

DEFAULT_NAME = "storylint-baseline.json"
VERSION = 1
# Hiding these would pass off a file that was never checked as clean.
NEVER_HIDDEN = frozenset(("syntax-error", "input-too-large"))


class Baseline:
    def __init__(self, files: Files, path: Path) -> None:
        """Raises SettingsError."""
        self._path = path
        self.entries = _read_entries(files, path)

    def new_among(self, hits: Iterable[Hit]) -> list[Hit]:
        """An entry hides one fault, so a second of the same kind is new."""
        left = Counter((entry["path"], entry["id"]) for entry in self.entries)
        new = []
        for hit in hits:
            key = _relative(hit.fault.at.path, self._path), hit.identity
            left[key] -= 1
            if left[key] < 0 or hit.rule in NEVER_HIDDEN:
                new.append(hit)
        return new


def write_baseline(path: Path, stories: dict[Path, list[Hit]]) -> int:
    """Replaces the entries of these stories and keeps the rest. Gives the number of faults that it recorded."""
    fresh = [
        {
            "story": _relative(story, path),
            "path": _relative(hit.fault.at.path, path),
            "rule": hit.rule,
            "message": hit.fault.message,
            "id": hit.identity,
        }
        for story, hits in stories.items()
        for hit in hits
        if hit.rule not in NEVER_HIDDEN
    ]
    checked = {_relative(story, path) for story in stories}
    earlier = _read_entries(Files(), path) if path.exists() else []
    entries = [*(entry for entry in earlier if entry["story"] not in checked), *fresh]
    entries.sort(key=lambda entry: tuple(entry.values()))
    text = json.dumps({"version": VERSION, "findings": entries}, ensure_ascii=False, indent=1)
    write_atomically(path, f"{text}\n".encode("utf-8", "backslashreplace"))
    return len(fresh)


def _read_entries(files: Files, path: Path) -> list[dict[str, str]]:
    try:
        document = parse_json(files.read(path))
    except UnreadableError as error:
        problem = error.problem
        help = problem.help if files.is_file(path) else "`storylint check --write-baseline` makes it"
        raise SettingsError([Problem(problem.rule, f"in the baseline, {problem.message}", problem.at, help)]) from None
    if (version := document.top.scalar("version")) and (version.whole or 0) > VERSION:
        message = "this baseline was written by a newer storylint"
        raise SettingsError([Problem("schema-violation", message, version.span, "upgrade storylint")])
    keys = ("story", "path", "rule", "message", "id")
    entries = [{key: entry.text(key) or "" for key in keys} for entry in document.top.mappings("findings")]
    # The schema is slow to load, and needed only to say what is wrong.
    is_plain = version and version.whole == VERSION and entries and all(e["id"] and e["path"] for e in entries)
    if not is_plain and (problems := check_shape(document.root, "baseline").problems):
        raise SettingsError(list(problems))
    return entries


def _relative(path: Path, baseline: Path) -> str:
    return unicodedata.normalize("NFC", Path(os.path.relpath(path, baseline.parent)).as_posix())
