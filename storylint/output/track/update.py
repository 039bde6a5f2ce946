"""Works out every change to a story's state files before any of them is made."""

import json
import math
from pathlib import Path
from typing import Any, NamedTuple

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.model.errors import StorylintError
from storylint.model.finding import shown_path
from storylint.output.safe import json_text
from storylint.output.track import book
from storylint.output.track.chapter import chapter_state, saturation_warnings
from storylint.output.track.merge import Data, merged
from storylint.readers.pacing.marks import GENERATED
from storylint.readers.pacing.state import ARC_FOLDER, CHAPTER_STATE
from storylint.source.files import Files
from storylint.source.json import parse_json
from storylint.source.problem import UnreadableError
from storylint.source.text import Source


class RefusedError(StorylintError):
    """A state file cannot be rewritten without risk of loss."""


class Change(NamedTuple):
    path: Path
    content: bytes | None
    """None removes the file: its chapter is gone, and nothing in it was the author's."""


class Update(NamedTuple):
    changes: list[Change]
    unchanged: int
    remarks: list[str]


def plan_update(story: ManuscriptAnalysis, home: Path, files: Files) -> Update:
    """`home` is the folder that holds the state files. Raises RefusedError."""
    chapters = story.tension.numbered
    if not chapters:
        return Update([], 0, ["there is no numbered chapter to track"])
    folder, report = home / ARC_FOLDER, home / "pacing_report.json"
    curve, counter, context = (
        folder / f"{name}.json" for name in ("tension-curve", "beat-counter", "emotional-context")
    )
    paths = {number: folder / f"chapter-{number}-state.json" for number in chapters}
    paths |= {
        int(name[1]): path for path in files.listing(folder).files if (name := CHAPTER_STATE.fullmatch(path.name))
    }
    old = {path: _read(path, files) for path in (*paths.values(), curve, counter, context, report)}

    saturated = saturation_warnings(story)
    heading = {"format_version": book.FORMAT_VERSION}
    states = {
        number: merged(
            old[path], heading | chapter_state(story, number, saturated.get(number)) if number in chapters else {}
        )
        for number, path in paths.items()
    }
    new = {path: states[number] for number, path in paths.items()}
    new[curve] = book.tension_curve(story, chapters, old[curve])
    new[counter] = book.beat_counter(story, chapters, old[counter])
    new[context] = book.emotional_context(story, chapters, states, old[context])
    remarks = []
    if "axes" in old[report] and GENERATED not in old[report]:
        remarks.append(f"{shown_path(report)} holds another tool's report and is left alone; remove it to get ours")
    else:
        new[report] = book.pacing_report(story, old[report])
    # Another tool's estimate is not ours to add to.
    new = {path: data for path, data in new.items() if old[path].get("estimated") is not True or GENERATED in old[path]}
    changes = [
        Change(path, f"{json_text(data)}\n".encode() if data else None)
        for path, data in new.items()
        if data != old[path]
    ]
    return Update(changes, len(new) - len(changes), remarks)


def _read(path: Path, files: Files) -> Data:
    if not files.exists(path):
        return {}
    try:
        data = _parse(files.read(path))
    except UnreadableError as error:
        raise RefusedError(f"{shown_path(path)}:{error.problem.at.line}: {error.problem.message}") from None
    except (ValueError, RecursionError):
        raise RefusedError(f"{shown_path(path)} holds a value that could not be written back as it is") from None
    if not isinstance(data, dict):
        raise RefusedError(f"{shown_path(path)} is not a JSON object")
    version = data.get("format_version", book.FORMAT_VERSION)
    if not isinstance(version, int | float) or version > book.FORMAT_VERSION:
        raise RefusedError(
            f"{shown_path(path)} has format version {str(version)[:20]}, and this storylint knows only version"
            f" {book.FORMAT_VERSION}; upgrade storylint"
        )
    return data


def _parse(source: Source) -> Any:
    try:
        return json.loads(source.text, object_pairs_hook=_without_repeats, parse_float=_finite, parse_constant=_finite)
    except (ValueError, RecursionError):
        # The slower reader can say what is wrong, and where.
        for problem in parse_json(source).problems:
            raise UnreadableError(problem.message, problem.at) from None
        raise


def _without_repeats(pairs: list[tuple[str, Any]]) -> Data:
    record = dict(pairs)
    if len(record) < len(pairs):
        raise ValueError("a key is repeated")
    return record


def _finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError("JSON has no such number")
    return number
