"""A baseline lists the faults that a story already has, so that only new ones are shown."""

import json
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from storylint.engine.hit import UNREADABLE, Hit
from storylint.model.errors import SettingsError, StorylintError
from storylint.source.files import Files, absolute, relative_name, shown_path
from storylint.source.json import parse_json
from storylint.source.problem import Problem, UnreadableError
from storylint.source.shape import check_shape
from storylint.source.text import whole_file
from storylint.source.writing import write_atomically
from storylint.translation.message import tr

DEFAULT_NAME = "storylint-baseline.json"
VERSION = 1
_LOCK_SECONDS = 20
_OPENING = re.compile(rb'[^{]{0,80}\{\s*(?:"version": ?\d+,\s*"findings"|\Z)')
_Entry = dict[str, str]


class Baseline:
    def __init__(self, files: Files, path: Path, entries: list[_Entry] | None = None) -> None:
        """With `entries`, the file is not read, and need not exist. Raises SettingsError."""
        self._files = files
        self._path = path
        self._entries = _read_entries(files, path) if entries is None else entries

    def new_among(self, story: Path, hits: Iterable[Hit]) -> list[Hit]:
        """An entry hides one fault, so a second of the same kind is new."""
        unmatched: dict[str, list[_Entry]] = defaultdict(list)
        for entry in self._entries:
            unmatched[entry["id"]].append(entry)

        def take(hit: Hit, fits: Callable[[_Entry, Hit], bool]) -> bool:
            entries = [] if hit.rule in UNREADABLE else unmatched[hit.identity]
            entry = next((entry for entry in entries if fits(entry, hit)), None)
            if entry:
                entries.remove(entry)
            return entry is not None

        @cache
        def name_of(path: Path) -> str:
            return _relative(path, self._path)

        @cache
        def is_gone(name: str) -> bool:
            return _is_gone(self._files, self._path, name)

        def is_in_place(entry: _Entry, hit: Hit) -> bool:
            return entry["path"] == name_of(hit.fault.at.path)

        def has_moved(entry: _Entry, hit: Hit) -> bool:
            """Its file was renamed; or it is an estimate about a stretch, whose worst chapter is now another."""
            if entry["story"] != name_of(story):
                return is_gone(entry["story"])
            return is_gone(entry["path"]) or bool(hit.fault.estimated and hit.fault.subject)

        elsewhere = [hit for hit in hits if not take(hit, is_in_place)]
        return [hit for hit in elsewhere if not take(hit, has_moved)]


def write_baseline(path: Path, stories: dict[Path, list[Hit]]) -> int:
    """Replaces the entries of these stories and keeps those of others that still exist. Gives the number recorded.

    Writers take turns, since each must see the entries of the one before. Raises StorylintError.
    """
    from filelock import SoftFileLock, Timeout

    real = Path(os.path.realpath(path))
    lock = real.with_name(f".{real.name}.lock")
    try:
        with SoftFileLock(lock, timeout=_LOCK_SECONDS):
            return _renew(path, stories)
    except Timeout:
        raise StorylintError(
            tr(
                "{path} was not written, since another storylint is writing it; if none is running, delete {lock}",
                path=shown_path(path),
                lock=shown_path(lock),
            )
        ) from None


def entries_for(path: Path, stories: dict[Path, list[Hit]]) -> list[_Entry]:
    """As a baseline at the path would hold them."""
    return [
        {
            "story": _relative(story, path),
            "path": _relative(hit.fault.at.path, path),
            "rule": hit.rule,
            "message": hit.fault.message,
            "id": hit.identity,
        }
        for story, hits in stories.items()
        for hit in hits
        if hit.rule not in UNREADABLE
    ]


def _renew(path: Path, stories: dict[Path, list[Hit]]) -> int:
    fresh = entries_for(path, stories)
    checked = {_relative(story, path) for story in stories}
    files = Files()
    is_new = not files.is_file(path) or (path.suffix == ".json" and not path.stat().st_size)
    earlier = [] if is_new else _read_entries(files, path)
    kept = {name for name in {entry["story"] for entry in earlier} - checked if not _is_gone(files, path, name)}
    # What an unreadable file had is unknown, not mended.
    unread = {_relative(hit.fault.at.path, path) for hits in stories.values() for hit in hits if hit.rule in UNREADABLE}
    renewed = {(entry["path"], entry["id"]) for entry in fresh}
    entries = fresh + [
        entry
        for entry in earlier
        if entry["story"] in kept or (entry["path"] in unread and (entry["path"], entry["id"]) not in renewed)
    ]
    entries.sort(key=lambda entry: tuple(entry.values()))
    text = json.dumps({"version": VERSION, "findings": entries}, ensure_ascii=False, indent=1)
    write_atomically(path, f"{text}\n".encode("utf-8", "backslashreplace"))
    return len(fresh)


def _read_entries(files: Files, path: Path) -> list[_Entry]:
    try:
        document = parse_json(files.read(path))
    except UnreadableError as error:
        problem = error.problem
        help = tr("run `storylint check --write-baseline`")
        if files.is_file(path):
            # Only a damaged baseline may be called safe to delete.
            if not _OPENING.match(path.read_bytes()):
                raise _not_a_baseline(path) from None
            help = tr("delete it, and run `storylint check --write-baseline`")
        raise SettingsError(
            [Problem(problem.rule, tr("in the baseline, {message}", message=problem.message), problem.at, help)]
        ) from None
    if "findings" not in document.top.entries and list(document.top.entries) != ["version"]:
        raise _not_a_baseline(path)
    if (version := document.top.scalar("version")) and (version.whole or 0) > VERSION:
        message = tr("this baseline was written by a newer storylint")
        raise SettingsError([Problem("schema-violation", message, version.span, tr("upgrade storylint"))])
    keys = ("story", "path", "rule", "message", "id")
    entries = [{key: entry.text(key) or "" for key in keys} for entry in document.top.mappings("findings")]
    # The schema is slow to load, and needed only to say what is wrong.
    is_plain = version and version.whole == VERSION and entries and all(e["id"] and e["path"] for e in entries)
    if not is_plain and (problems := check_shape(document.root, "baseline").problems):
        raise SettingsError(list(problems))
    return entries


def _not_a_baseline(path: Path) -> SettingsError:
    message = tr("this file is not a baseline, and was left as it is")
    return SettingsError(
        [
            Problem(
                "schema-violation",
                message,
                whole_file(path),
                tr("name another, such as {default_name}", default_name=DEFAULT_NAME),
            )
        ]
    )


def _is_gone(files: Files, baseline: Path, name: str) -> bool:
    """Names are recorded composed, and the disk may hold them decomposed."""
    return not any(
        files.exists(absolute(baseline.parent / unicodedata.normalize(form, name))) for form in ("NFC", "NFD")
    )


def _relative(path: Path, baseline: Path) -> str:
    return unicodedata.normalize("NFC", relative_name(path, baseline.parent))
