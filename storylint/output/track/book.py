"""The state files that cover the whole book, as they would be written afresh."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from statistics import fmean

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.manuscript.tension.levels import ChapterTension
from storylint.output.next_chapter import recommendations
from storylint.output.track.chapter import beats_of, context_entry, counter_entry, curve_entry
from storylint.output.track.renewal import Data

FORMAT_VERSION = 1
_WINDOW, _TREND = 3, 10
"""How many of the latest chapters the emotional context holds in full, and how many its trend covers."""

Chapters = Mapping[int, ChapterTension]


def tension_curve(story: ManuscriptAnalysis, chapters: Chapters) -> Data:
    entries = {number: curve_entry(story, number, each) for number, each in chapters.items()}
    acts = {
        act.number: {
            "estimated": act.estimated,
            "expected_range": [act.low, act.high],
            "actual_average": round(act.average, 2),
            "status": act.status(act.average),
        }
        for act in story.tension.acts
        if act.average is not None
    }
    beats = {
        name: {key: total[key] for key in ("count", "locations", "estimated")}
        | {"intensity": total["average_intensity"]}
        for name, total in _beat_totals(story, chapters).items()
    }
    return _heading(story) | {"emotional_beats": beats, "chapters": entries, "act_summary": acts}


def beat_counter(story: ManuscriptAnalysis, chapters: Chapters) -> Data:
    totals = _beat_totals(story, chapters)
    count = sum(total["count"] for total in totals.values())
    fresh = {
        "genre": story.beats.genre.id,
        "total_beats": count,
        "total_chapters": len(chapters),
        "current_density": round(count / len(chapters), 2),
        "beat_summary": totals,
        "genre_compliance": _genre_compliance(story, chapters, totals),
    }
    entries = {number: counter_entry(story, each) for number, each in chapters.items()}
    return _heading(story) | fresh | {"beats_by_chapter": entries}


def emotional_context(
    story: ManuscriptAnalysis, chapters: Chapters, held: Collection[int], states: Mapping[int, Data]
) -> Data:
    """A chapter that is `held` keeps its place in the window, with no fresh record."""
    last, trend = max(chapters), list(chapters.values())[-_TREND:]
    totals = _beat_totals(story, chapters)
    fresh = {
        "cumulative_stats": {
            "total_beats": {name: total["count"] for name, total in totals.items()},
            "average_tension_trend": [round(each.average, 1) for each in trend],
            "tension_momentum": story.tension.momentum(story.tension.latest),
            "estimated": any(each.estimated for each in trend) or any(total["estimated"] for total in totals.values()),
        },
        "recommendations": [each._asdict() for each in recommendations(story, last)],
    }
    window = sorted({*chapters, *held})[-_WINDOW:]
    entries = {n: context_entry(story, n, chapters[n], states[n]) if n in chapters else {} for n in window}
    return _heading(story) | fresh | {"previous_chapters": entries}


def pacing_report(story: ManuscriptAnalysis) -> Data:
    """LibriScribe needs a number for each score, so an axis without one is listed apart. Empty if none has one."""
    report = story.axes.report()
    if report["overall_score"] is None:
        return {}
    axes, estimated = report["axes"], any(axis.estimated for axis in story.axes.all)
    return {
        "format_version": FORMAT_VERSION,
        "estimated": estimated,
        **report,
        "axes": [axis for axis in axes if axis["score"] is not None],
        "not_judged": [{"name": axis["name"], "reason": axis["not_judged"]} for axis in axes if axis["score"] is None],
    }


def _heading(story: ManuscriptAnalysis) -> Data:
    return {"format_version": FORMAT_VERSION, "novel_id": story.manuscript.plan.novel_id or ""}


def _beat_totals(story: ManuscriptAnalysis, chapters: Chapters) -> dict[str, Data]:
    held = defaultdict(list)
    for number, tension in chapters.items():
        beats = beats_of(story, tension)
        for beat in beats.counts:
            held[beat].append((number, beats))
    totals = {}
    for beat, places in held.items():
        found = [(n, each) for n, beats in places if beats.estimated for each in beats.found if each.id == beat]
        totals[story.beats.name(beat)] = {
            "count": sum(beats.counts[beat] for _, beats in places),
            "average_intensity": round(fmean(each.intensity for _, each in found), 1) if found else None,
            "chapters_with_this_beat": [number for number, _ in places],
            "last_occurrence": places[-1][0],
            "locations": [f"{number}-{each.scene}" for number, each in found],
            "estimated": bool(found),
        }
    return totals


def _genre_compliance(story: ManuscriptAnalysis, chapters: Chapters, totals: Mapping[str, Data]) -> dict[str, Data]:
    judged = [beats for each in chapters.values() if (beats := story.beats.of(each.chapter)).standings]
    compliance = {}
    for index, quota in enumerate(story.beats.genre.quotas if judged else ()):
        name = story.beats.name(quota.beat)
        met = sum(beats.standings[index].status != "DEFICIT" for beats in judged)
        compliance[name] = {
            "required": quota.need == "required",
            "total_count": totals[name]["count"] if name in totals else 0,
            "chapters_with_beat": len(totals[name]["chapters_with_this_beat"]) if name in totals else 0,
            "compliance_rate": round(100 * met / len(judged), 1),
            "status": "PASS" if met == len(judged) else "FAIL" if quota.need == "required" else "WARNING",
            "estimated": any(beats.estimated for beats in judged),
        }
    return compliance
