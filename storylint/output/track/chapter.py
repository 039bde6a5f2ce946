"""What each state file says of one chapter."""

from statistics import fmean

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.analysis.tension import ChapterTension
from storylint.analysis.tension_advice import recommendations, unresolved_hooks
from storylint.model.version import VERSION
from storylint.output.track.merge import Data
from storylint.prose.tension.quoting import in_context

_LONGEST_PREVIEW = 200


def chapter_state(story: ManuscriptAnalysis, number: int, tension: ChapterTension) -> Data:
    beats, advice = story.beats.of(tension.chapter), recommendations(story, number)
    found: dict[str, list[Data]] = {}
    for beat in beats.found if beats.estimated else ():
        found.setdefault(beat.name, []).append(
            {
                "location": f"paragraph_{beat.paragraph}",
                "line": beat.at.line,
                "intensity": beat.intensity,
                "text_snippet": in_context(beat.at),
                "keywords_matched": list(beat.cues),
            }
        )
    expected = {story.beats.name(each.quota.beat): each.expected for each in beats.standings if each.expected}
    fatigue = story.tension.fatigue_at(number)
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
        "cliffhanger": _cliffhanger(story, tension),
        "fatigue_warning": fatigue
        and {
            "type": fatigue.pattern,
            "severity": "LOW" if fatigue.estimated else "MEDIUM",
            "message": fatigue.description,
            "recommendation": fatigue.remedy,
            "estimated": fatigue.estimated,
        },
        "recommendations": list(map(str, advice)),
        "metadata": {"analyzer_version": VERSION, "genre": story.beats.genre.id},
    }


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
    beats, counts = story.beats.of(tension.chapter), beat_counts(story, tension)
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
    hook, feelings = story.hooks.of(tension.chapter), state.get("character_emotional_state")
    return {
        "chapter": number,
        "estimated": tension.estimated,
        "average_tension": _average(tension),
        "peak_tension": _level(tension.peak, tension),
        "emotional_beats": beat_counts(story, tension),
        "beats_estimated": story.beats.of(tension.chapter).estimated,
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
    return {story.beats.name(beat): count for beat, count in story.beats.of(tension.chapter).counts.items()}


def _cliffhanger(story: ManuscriptAnalysis, tension: ChapterTension) -> Data:
    hook = story.hooks.of(tension.chapter)
    return {
        "type": hook.type,
        "strength": hook.strength,
        "effectiveness_factors": hook.factors._asdict() if hook.factors else None,
        "text_preview": in_context(hook.evidence)[-_LONGEST_PREVIEW:],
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
