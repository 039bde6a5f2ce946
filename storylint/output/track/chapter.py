"""What each state file says of one chapter."""

from collections import Counter
from dataclasses import replace
from statistics import fmean

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.manuscript.beats.results import ChapterBeats
from storylint.manuscript.hooks.measure import Hook
from storylint.manuscript.tension.levels import ChapterTension
from storylint.manuscript.tension.trends import Fatigue
from storylint.model.version import VERSION
from storylint.model.wording import chapter_list
from storylint.output.next_chapter import recommendations, unresolved_hooks
from storylint.output.track.renewal import Data
from storylint.source.files import relative_name
from storylint.translation.message import tr

_LONGEST_PREVIEW = 200


def chapter_state(story: ManuscriptAnalysis, number: int, saturation: Data | None) -> Data:
    tension = story.tension.numbered[number]
    beats, advice = beats_of(story, tension), recommendations(story, number)
    fatigue = story.tension.fatigue_at(number)
    found: dict[str, list[Data]] = {}
    for beat in beats.found if beats.estimated else ():
        found.setdefault(beat.name, []).append(
            {
                "location": f"paragraph_{beat.paragraph}",
                "line": beat.at.line,
                "intensity": beat.intensity,
                "text_snippet": beat.snippet,
                "keywords_matched": list(beat.cues),
            }
        )
    expected = {story.beats.name(each.quota.beat): each.expected for each in beats.standings if each.expected}
    return {
        "chapter": number,
        "status": "OK" if tension.is_judged else "TOO_SHORT",
        "estimated": tension.estimated,
        "tension_curve": [
            {"scene": scene, "level": level, "event": event, "line": line}
            for scene, level, event, line in _scenes(tension)
        ],
        "average_tension": _average(tension),
        "peak_tension": _level(tension.peak, tension),
        "valley_tension": _level(tension.valley, tension),
        "emotional_beats": found,
        "emotional_beat_count": beat_counts(story, tension),
        "beat_compliance": {
            "expected": expected,
            "actual": beat_counts(story, tension),
            "status": beats.status,
            "estimated": beats.estimated,
        },
        "arc_position": arc_position(story, tension),
        "previous_chapter_context": {
            "tension_trend": story.tension.momentum(number - 1),
            "unresolved_hooks": unresolved_hooks(story, number - 1),
            "beat_recommendations": [
                str(each) for each in recommendations(story, number - 1) if each.type == "BEAT_DEFICIT"
            ],
        },
        "cliffhanger": _cliffhanger(story.hooks.endings[number]),
        "fatigue_warning": fatigue_warning(fatigue) if fatigue else saturation,
        "recommendations": list(map(str, advice)),
        "metadata": {"analyzer_version": VERSION, "genre": story.beats.genre.id, "source": source_of(story, tension)},
    }


def source_of(story: ManuscriptAnalysis, tension: ChapterTension) -> str:
    """The chapter's file, from the folder of the state."""
    return relative_name(tension.chapter.path, story.manuscript.root)


def curve_entry(story: ManuscriptAnalysis, number: int, tension: ChapterTension) -> Data:
    act, compliance = story.tension.act_of(number), None
    if act and tension.is_judged:
        is_marginal = act.is_at_edge(tension.average) or act.status(tension.average) == "OUT_OF_RANGE"
        compliance = "FAIL" if act.misses(tension) else "WARNING" if is_marginal else "PASS"
    return {
        "estimated": tension.estimated,
        "scenes": [
            {"scene": str(scene), "tension": level, "event": event} for scene, level, event, _ in _scenes(tension)
        ],
        "average": _average(tension),
        "peak": _level(tension.peak, tension),
        "valley": _level(tension.valley, tension),
        "arc_compliance": compliance,
    }


def counter_entry(story: ManuscriptAnalysis, tension: ChapterTension) -> Data:
    beats, counts = beats_of(story, tension), beat_counts(story, tension)
    intensities = [beat.intensity for beat in beats.found] if beats.estimated else []
    return {
        "estimated": beats.estimated,
        "count": sum(counts.values()),
        "types": list(counts),
        "beat_counts": counts,
        "average_intensity": round(fmean(intensities), 1) if intensities else None,
    }


def context_entry(story: ManuscriptAnalysis, number: int, tension: ChapterTension, state: Data) -> Data:
    """`state` is the chapter's state file, the one place from which feelings are carried over."""
    hook, feelings = story.hooks.endings[number], state.get("character_emotional_state")
    return {
        "chapter": number,
        "estimated": tension.estimated,
        "average_tension": _average(tension),
        "peak_tension": _level(tension.peak, tension),
        "emotional_beats": beat_counts(story, tension),
        "beats_estimated": beats_of(story, tension).estimated,
        "cliffhanger_type": hook.type,
        "cliffhanger_strength": hook.strength,
        "cliffhanger_estimated": hook.estimated or hook.strength_estimated,
        "unresolved_hooks": unresolved_hooks(story, number),
        "character_emotional_state": feelings if isinstance(feelings, dict) else {},
    }


def arc_position(story: ManuscriptAnalysis, tension: ChapterTension) -> Data | None:
    act = story.tension.act_of(tension.chapter.number)
    if not act or not tension.is_judged:
        return None
    return {
        "act": act.number,
        "phase": act.phase.name,
        "expected_tension_range": [act.low, act.high],
        "actual_average": round(tension.average, 2),
        "status": act.status(tension.average),
        "at_edge": act.is_at_edge(tension.average),
    }


def beat_counts(story: ManuscriptAnalysis, tension: ChapterTension) -> dict[str, int]:
    return {story.beats.name(beat): count for beat, count in beats_of(story, tension).counts.items()}


def beats_of(story: ManuscriptAnalysis, tension: ChapterTension) -> ChapterBeats:
    """With those of the chapter's later parts. A state file's record, which they all share, counts once."""
    first = story.beats.of(tension.chapter)
    later = [story.beats.of(part.chapter) for part in tension.parts[1:]]
    parts = {each.at: each for each in (first, *later)}.values()
    counts = sum((Counter(each.counts) for each in parts), Counter[str]())
    return replace(first, counts=counts, found=tuple(beat for each in parts for beat in each.found))


def saturation_warnings(story: ManuscriptAnalysis) -> dict[int, Data]:
    """By the last chapter of each stretch that has too much of one beat."""
    return {
        stretch[-1].number: _warning(
            "BEAT_SATURATION",
            tr(
                "`{name}` goes far beyond its quota in {chapters}",
                name=story.beats.name(quota.beat),
                chapters=chapter_list(e.number for e in stretch),
            ),
            tr("cut the weaker ones, or trade them for another beat"),
            any(entry.beats.estimated for entry in stretch),
        )
        for quota in story.beats.genre.quotas
        for stretch in story.beats.saturations(quota, window=10, surplus=5)
    }


def fatigue_warning(fatigue: Fatigue) -> Data:
    return _warning(fatigue.pattern, fatigue.description, fatigue.remedy, fatigue.estimated)


def _warning(kind: str, message: str, remedy: str, estimated: bool) -> Data:
    severity = "LOW" if estimated else "MEDIUM"
    return {"type": kind, "severity": severity, "message": message, "recommendation": remedy, "estimated": estimated}


def _cliffhanger(hook: Hook) -> Data:
    return {
        "type": hook.type,
        "strength": hook.strength,
        "effectiveness_factors": hook.factors._asdict() if hook.factors else None,
        "text_preview": " ".join(hook.evidence.text.split())[-_LONGEST_PREVIEW:],
        "estimated": hook.estimated,
        "strength_estimated": hook.strength_estimated,
    }


def _scenes(tension: ChapterTension) -> list[tuple[int, float, str, int | None]]:
    """Number, level, event and line. Declared levels that do not fit the written scenes are given as declared."""
    if tension.scenes and len(tension.levels) in (1, len(tension.scenes)):
        return [(n, _level(each.level, tension), each.event, each.at.line) for n, each in enumerate(tension.scenes, 1)]
    return [(n, _level(level, tension), "", None) for n, level in enumerate(tension.levels, 1)]


def _level(level: float, tension: ChapterTension) -> float:
    """An estimate is rounded to one decimal, and a whole number is written as one."""
    level = round(level, 1) if tension.estimated else level
    return int(level) if level == int(level) else level


def _average(tension: ChapterTension) -> float:
    return round(tension.average, 1 if tension.estimated else 2)
