"""Each chapter's tension, scene by scene."""

from collections.abc import Iterator
from typing import Any

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.manuscript.tension.levels import ChapterTension, SceneTension
from storylint.model.manuscript import Chapter
from storylint.output.section import Findings, Section
from storylint.output.table import table
from storylint.output.track.chapter import arc_position
from storylint.source.files import shown_path
from storylint.translation.message import term, tr
from storylint.translation.phrases import aside, in_a_row

_MOST_SCENES_SHOWN = 8


def _data(story: ManuscriptAnalysis, _: Findings) -> dict[str, Any]:
    return {"chapters": [_chapter(story, chapter) for chapter in story.chapters]}


def _chapter(story: ManuscriptAnalysis, chapter: Chapter) -> dict[str, Any]:
    each = story.tension.of(chapter)
    return {
        "number": chapter.number,
        "path": shown_path(chapter.path),
        "title": chapter.title,
        "scenes": [_scene(scene) for scene in each.scenes] if each else [],
        "average_tension": each and each.average,
        "peak_tension": each and each.peak,
        "valley_tension": each and each.valley,
        "band": each and each.band,
        "estimated": each.estimated if each else None,
        "too_short": not each or each.is_short,
        "arc_position": each and arc_position(story, each),
    }


def _scene(scene: SceneTension) -> dict[str, Any]:
    places = [(cue, *cue.position) for cue in scene.cues]
    return {
        **({} if scene.at.source.is_writable else {"path": shown_path(scene.at.path)}),
        "line": scene.at.line,
        "tension": scene.level,
        "estimated": scene.estimated,
        "event": scene.event,
        "evidence": [{"text": cue.text, "line": line, "column": column} for cue, line, column in places],
    }


def _text(story: ManuscriptAnalysis, _: Findings) -> Iterator[str]:
    if measured := story.tension.chapters:
        yield from table(
            [
                (tr("chapter"), tr("mean"), tr("peak"), tr("valley"), tr("band"), tr("scenes"), tr("evidence")),
                *map(_row, measured),
            ]
        )
        if any(each.estimated for each in measured):
            yield tr("~ is an estimate from the words of the text; declare `tension` in a chapter to replace it.")


def _row(each: ChapterTension) -> tuple[str, ...]:
    mark = "~" * each.estimated
    levels = [f"{level:.0f}" if each.estimated else f"{level:g}" for level in each.levels]
    scenes = " ".join(levels[:_MOST_SCENES_SHOWN]) + " ..." * (len(levels) > _MOST_SCENES_SHOWN)
    cues = in_a_row(aside(cue.text, tr("line {line}", line=cue.line)) for cue in each.evidence)
    evidence = tr("declared") if not each.estimated else tr("too short to judge") if each.is_short else cues
    return (
        each.label,
        *(f"{mark}{n:.1f}" for n in (each.average, each.peak, each.valley)),
        term("band", each.band),
        scenes,
        evidence,
    )


SECTION = Section("chapters", tr("Chapters"), 10, ManuscriptAnalysis, _data, _text)
