"""Each chapter's beats, and how they stand with the genre's quotas."""

from collections.abc import Iterator, Mapping
from typing import Any

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.manuscript.beats.catalogue import Quota
from storylint.manuscript.beats.quotas import QuotaStatus, Standing
from storylint.manuscript.beats.results import ChapterBeats, FoundBeat
from storylint.output.section import Findings, Section
from storylint.output.table import table
from storylint.source.files import shown_path
from storylint.translation.language import translated
from storylint.translation.message import term, tr
from storylint.translation.phrases import aside, in_a_row, labelled


def _data(story: ManuscriptAnalysis, _: Findings) -> dict[str, Any]:
    beats = story.beats
    quotas = [
        {
            "beat": quota.beat,
            "name": beats.name(quota.beat),
            "need": quota.need,
            "per_chapter": quota.per_chapter and list(quota.per_chapter),
            "every": quota.every and list(quota.every),
        }
        for quota in beats.genre.quotas
    ]
    chapters = [_chapter(story, each) for each in beats.chapters]
    totals = _named(story, beats.totals)
    return {"beats": {"genre": beats.genre.id, "quotas": quotas, "total_beats": totals, "chapters": chapters}}


def _chapter(story: ManuscriptAnalysis, each: ChapterBeats) -> dict[str, Any]:
    found: dict[str, list[dict[str, Any]]] = {}
    for beat in each.found if each.estimated else ():
        found.setdefault(beat.name, []).append(_beat(beat))
    checked = {story.beats.name(one.quota.beat): one for one in each.standings if one.is_checked}
    compliance = {
        "expected": {name: one.expected for name, one in checked.items() if one.expected},
        "actual": {name: one.count for name, one in checked.items()},
        "status": each.status and each.status.value,
        "status_by_beat": {name: one.status.value for name, one in checked.items()},
    }
    return {
        "number": each.chapter.number,
        "path": shown_path(each.chapter.path),
        "estimated": each.estimated,
        "emotional_beats": found,
        "emotional_beat_count": _named(story, each.counts),
        "beat_compliance": compliance if each.is_judged else None,
    }


def _beat(beat: FoundBeat) -> dict[str, Any]:
    line, column = beat.at.position
    return {
        **({} if beat.at.source.is_writable else {"path": shown_path(beat.at.path)}),
        "beat": beat.id,
        "intensity": beat.intensity,
        "scene": beat.scene,
        "location": f"paragraph_{beat.paragraph}",
        "line": line,
        "column": column,
        "text_snippet": beat.snippet,
        "keywords_matched": list(beat.cues),
    }


def _named(story: ManuscriptAnalysis, counts: Mapping[str, int]) -> dict[str, int]:
    return {story.beats.name(beat): count for beat, count in counts.items()}


def _text(story: ManuscriptAnalysis, _: Findings) -> Iterator[str]:
    beats = story.beats
    if not beats.chapters:
        return
    if beats.has_genre:
        yield tr("Genre: {genre}.", genre=term("genre", beats.genre.id))
        yield from table(
            (beats.name(quota.beat), _frequency(quota), term("need", quota.need)) for quota in beats.genre.quotas
        )
    else:
        yield tr("No known genre is set, so no beat is required. Set `genre` to hold the chapters against its quotas.")
    yield ""
    yield from table(
        [(tr("chapter"), tr("quota"), tr("beats"), tr("strongest")), *(_row(story, each) for each in beats.chapters)]
    )
    if any(each.estimated for each in beats.chapters):
        yield tr("~ is an estimate from the words of the text; declare `beats` in a chapter to replace it.")


def _frequency(quota: Quota) -> str:
    shown = "-".join(map(str, dict.fromkeys(quota.per_chapter or quota.every or ())))
    return (
        tr("{times} a chapter", times=shown)
        if quota.per_chapter
        else tr("every {interval} chapters", interval=shown)
        if quota.every
        else tr("freely")
    )


def _row(story: ManuscriptAnalysis, each: ChapterBeats) -> tuple[str, ...]:
    chapter, mark = each.chapter, "~" * each.estimated
    label = str(chapter.title or chapter.path.stem if chapter.number is None else chapter.number)
    counts = ", ".join(f"{name} {count}" for name, count in _named(story, each.counts).items()) or tr("none")
    status = mark + translated(term("quota", each.status.value)) if each.status and story.beats.has_genre else "-"
    causes = in_a_row(story.beats.name(one.quota.beat) for one in each.standings if _decides(one, each.status))
    evidence = ""
    if best := max(each.found, key=lambda beat: beat.intensity, default=None):
        evidence = aside(
            labelled(f"{best.name} {best.intensity}", " ".join(best.at.text.split())),
            tr("line {line}", line=best.at.line),
        )
    return label, aside(status, causes), mark + translated(counts), evidence if each.estimated else tr("declared")


def _decides(standing: Standing, status: QuotaStatus | None) -> bool:
    quota = standing.quota
    counts = (
        quota.need == "required"
        if status is QuotaStatus.DEFICIT
        else status is QuotaStatus.EXCESS and quota.per_chapter
    )
    return standing.status is status and bool(counts)


SECTION = Section("beats", tr("Beats"), 30, ManuscriptAnalysis, _data, _text)
