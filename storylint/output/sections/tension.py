"""The tension curve, drawn against the ranges of the acts."""

from collections.abc import Iterator
from typing import Any

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.manuscript.tension.acts import ActTension
from storylint.manuscript.tension.levels import ChapterTension
from storylint.model.wording import chapter_list, chapter_runs
from storylint.output.section import Findings, Section
from storylint.output.table import table
from storylint.output.track.chapter import fatigue_warning

_COLUMNS_PER_POINT = 4


def _data(story: ManuscriptAnalysis, _: Findings) -> dict[str, Any]:
    tension = story.tension
    window = tension.window(tension.latest)
    fatigue = [fatigue_warning(each) | {"chapters": list(each.chapters)} for each in tension.fatigue]
    momentum = {
        "trend": tension.momentum(tension.latest),
        "chapters": [each.chapter.number for each in window],
        "estimated": any(each.estimated for each in window),
    }
    return {"tension": {"acts": [_act(act) for act in tension.acts], "momentum": momentum, "fatigue": fatigue}}


def _act(act: ActTension) -> dict[str, Any]:
    peak = act.peak
    return {
        "act": act.number,
        "phase": act.phase.name,
        "chapters": [act.first, act.last],
        "declared": act.is_declared,
        "expected_range": [act.low, act.high],
        "range_declared": act.has_own_range,
        "actual_average": act.average,
        "status": act.average and act.status(act.average),
        "estimated": act.estimated,
        "peak_type": act.phase.peak_type,
        "peak": peak and {"present": peak.present, "chapter": peak.chapter.chapter.number, "estimated": peak.estimated},
    }


def _text(story: ManuscriptAnalysis, _: Findings) -> Iterator[str]:
    tension = story.tension
    if not tension.chapters:
        return
    rows = [("chapter", "mean", "".join(str(n).ljust(_COLUMNS_PER_POINT) for n in range(1, 11)), "")]
    previous = None
    for each in tension.chapters:
        act = tension.act_of(each.chapter.number)
        remarks = [f"act {act.number}"] if act and act is not previous else []
        if act and act.misses(each) and each.is_judged:
            remarks.append(f"{act.side_of(each)} its range")
        rows.append((each.label, f"{'~' * each.estimated}{each.average:.1f}", _plot(each, act), ", ".join(remarks)))
        previous = act or previous
    yield from table(rows)
    yield "* declared   o estimated   " + ("[...] the act's range" if tension.acts else "")
    yield ""
    yield from map(_act_line, tension.acts)
    if not tension.acts:
        yield "No acts are known. Set `acts`, or the planned number of `chapters`, to see their ranges."
    window = tension.window(tension.latest)
    if (momentum := tension.momentum(tension.latest)) != "neutral":
        where = chapter_list(each.chapter.number or 0 for each in window)
        yield f"Momentum over {where}: {momentum}{_if_estimated(any(each.estimated for each in window))}."
    for fatigue in tension.fatigue:
        yield f"Fatigue: {fatigue.description}{_if_estimated(fatigue.estimated)}."


def _plot(chapter: ChapterTension, act: ActTension | None) -> str:
    cells = [" "] * (_column(10) + 1)
    if act:
        low, high = _column(act.low), _column(act.high)
        cells[low : high + 1] = "." * (high - low + 1)
        cells[low], cells[high] = "[", "]"
    cells[_column(chapter.average)] = "o" if chapter.estimated else "*"
    return "".join(cells)


def _column(level: float) -> int:
    return round((max(level, 1) - 1) * _COLUMNS_PER_POINT)


def _act_line(act: ActTension) -> str:
    where = chapter_runs([(act.first, act.last)]) + ("" if act.is_declared else ", an equal share")
    line = f"Act {act.number} ({where}): {'your' if act.has_own_range else 'usual'} range {act.shown_range}"
    if act.average is None:
        return f"{line}, nothing to judge yet."
    line += f", mean {'~' * act.estimated}{act.average:.1f}"
    if peak := act.peak:
        name = act.phase.peak_type.lower().replace("mid_", "mid-").replace("_", " ")
        line += f"; {name} in chapter {peak.chapter.label}" if peak.present else f"; no {name}"
        line += _if_estimated(peak.estimated)
    return f"{line}."


def _if_estimated(estimated: bool) -> str:
    return " (estimated)" if estimated else ""


SECTION = Section("tension", "Tension curve", 20, ManuscriptAnalysis, _data, _text)
