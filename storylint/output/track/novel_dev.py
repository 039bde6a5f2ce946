"""Fits the state files to novel-dev, whose schemas allow no null, only whole levels, and a fixed list of beats."""

import math
from datetime import UTC, datetime
from pathlib import Path

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.manuscript.plan.marks import generated_keys
from storylint.output.track.merge import set_aside
from storylint.output.track.renewal import Data
from storylint.source.files import Files

_BEATS = {
    "심쿵",
    "긴장",
    "설렘",
    "질투",
    "밀당",
    "예지",
    "복수",
    "성장",
    "action",
    "revelation",
    "emotional",
    "dramatic",
}
_TALLIES = ("chapter_beats", "beat_totals", "compliance")
"""Its script adds to these, and fails where one is missing. They are the script's own, so `track` never fills them."""
_UPDATED = "last_updated"


def is_project(home: Path, files: Files) -> bool:
    return files.is_file(home / "meta" / "project.json")


def fit_curve(fresh: Data) -> None:
    for entry in fresh["chapters"].values():
        for scene in entry["scenes"]:
            scene["tension"] = _whole(scene["tension"])
        if entry["arc_compliance"] is None:
            entry |= {"arc_compliance": "PASS", "arc_judged": False}
    for act in fresh["act_summary"].values():
        act["expected_range"] = [max(end, 1) for end in act["expected_range"]]
    for beat in fresh["emotional_beats"].values():
        beat["intensity"] = beat["intensity"] or 0


def fit_counter(fresh: Data, story: ManuscriptAnalysis) -> None:
    catalogue = story.beats.catalogue
    for entry in fresh["beats_by_chapter"].values():
        kinds = (catalogue.beats.get(catalogue.beat_id(name) or "") for name in entry["types"])
        spellings = (kind.spellings if kind else (name,) for name, kind in zip(entry["types"], kinds, strict=True))
        entry["types"] = [min(known) for each in spellings if (known := _BEATS.intersection(each))]
    for record in (*fresh["beats_by_chapter"].values(), *fresh["beat_summary"].values()):
        _drop_nulls(record)


def fit_context(fresh: Data, old: Data) -> None:
    fresh[_UPDATED] = old.get(_UPDATED) or _now()
    fresh["previous_chapters"].pop(0, None)  # Its chapters start at 1.
    for entry in filter(None, fresh["previous_chapters"].values()):
        _drop_nulls(entry)
        entry |= {key: _whole(entry[key]) for key in ("peak_tension", "cliffhanger_strength") if key in entry}
        feelings = entry["character_emotional_state"]
        entry["character_emotional_state"] = {name: each for name, each in feelings.items() if isinstance(each, str)}
    for advice in fresh["recommendations"]:
        advice["type"] = "TENSION" if advice["type"] == "PACING" else advice["type"]


def finished_counter(merged: Data) -> Data:
    return merged | {key: {} for key in _TALLIES if key not in merged}


def finished_context(merged: Data, old: Data, window: int) -> Data:
    """`window` is the number of records that are current. The time moves only when something else does."""
    context, records = dict(merged), merged.get("previous_chapters")
    if isinstance(records, list) and (older := records[window:]):
        context["previous_chapters"] = records[: -len(older)]
        set_aside(context, [{"from": "previous_chapters", "kept": record} for record in older])
    if context != old and _UPDATED in generated_keys(context):
        context[_UPDATED] = _now()
    return context


def _whole(level: float) -> int:
    return math.floor(level + 0.5)


def _drop_nulls(record: Data) -> None:
    for key in [key for key, value in record.items() if value is None]:
        del record[key]


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
