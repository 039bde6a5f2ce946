"""The declared emotional architecture."""

from collections.abc import Iterator
from typing import Any

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.model.emotion import Anchor, Beat, CharacterNeed, DatedEntry, Snapshot
from storylint.output.section import Findings, Section
from storylint.output.table import table
from storylint.source.files import shown_path
from storylint.translation.message import english, joined, term, tr
from storylint.translation.phrases import aside, capitalized, in_a_row, labelled

KINDS = {
    "micro-moment": tr("micro-moments"),
    "crack": tr("cracks"),
    "confession": tr("confessions"),
    "turning-point": tr("turning-points"),
}


def _data(story: ManuscriptAnalysis, findings: Findings) -> dict[str, Any]:
    emotion = story.emotion
    if not emotion.is_used:
        return {"emotion": None}
    schedule, acts = emotion.schedule, emotion.frame.acts if emotion.frame else {}
    ache = schedule.ache
    return {
        "emotion": {
            "acts": [{"name": english(name), "episodes": list(act)} for name, act in acts.items()],
            "anchors": [{"name": anchor.name, "types": list(anchor.types)} for anchor in schedule.anchors],
            "needs": [
                {
                    "character": need.character,
                    "layer": need.layer,
                    "want": need.want,
                    "revealed": need.revealed.value if need.revealed else None,
                }
                for need in schedule.needs
            ],
            "ache": {"type": ache.type, **{step: due.value for step, due in ache.steps.items()}} if ache else None,
            "relationship": [{"episode": point.episode, "stage": point.stage} for point in schedule.stages],
            "current_stage": emotion.stage,
            "catharsis": [{"episode": each.episode, "size": each.size} for each in schedule.catharses],
            "cliffhangers": [
                {"episode": each.episode, "type": each.type, "major": each.major} for each in schedule.cliffhangers
            ],
            "beats": [_beat_data(beat) for beat in emotion.beats if beat.kind],
            "state": _state_data(emotion.state) if emotion.state else None,
        }
    }


def _beat_data(beat: Beat) -> dict[str, Any]:
    return {
        "kind": beat.kind,
        "seconds": beat.seconds,
        "episode": beat.episode,
        "part": beat.part,
        "line": beat.at.line,
    }


def _state_data(state: Snapshot) -> dict[str, Any]:
    return {
        "path": shown_path(state.at.path),
        "episode": state.episode,
        "characters": [
            {
                "name": each.name,
                "surface_need": each.surface_need,
                "deeper_need_revealed": each.deeper_need_revealed.value if each.deeper_need_revealed else None,
                "current_mask": each.mask,
                "cracks_shown": _records(each.cracks),
                "relationship_stage": each.stage.value if each.stage else None,
            }
            for each in state.characters
        ],
        "markers_hit": _records(state.markers_hit),
        "markers_pending": _records(state.markers_pending),
    }


def _records(records: tuple[DatedEntry, ...]) -> list[dict[str, Any]]:
    return [{"text": record.text, "episode": record.episode} for record in records]


def _text(story: ManuscriptAnalysis, findings: Findings) -> Iterator[str]:
    blocks = [table(rows) for rows in (list(_summary(story)), _acts(story), _episodes(story)) if rows]
    for index, block in enumerate(blocks):
        yield from [""] * bool(index)
        yield from block


def _summary(story: ManuscriptAnalysis) -> Iterator[tuple[str, str]]:
    emotion = story.emotion
    schedule = emotion.schedule
    yield from map(anchor_in_words, schedule.anchors)
    for need in schedule.needs:
        heading, want = need_in_words(need)
        yield heading, aside(want, need.revealed and tr("episode {episode}", episode=need.revealed.value))
    if ache := schedule.ache:
        steps = (joined(" ", (term("step", step), due.value)) for step, due in ache.steps.items())
        yield tr("Ache"), in_a_row([term("ache", ache.type or "unknown"), *steps])
    if emotion.stage:
        yield tr("Relationship"), term("stage", emotion.stage)
    if state := emotion.state:
        yield from ((tr("Mask"), labelled(each.name, each.mask)) for each in state.characters if each.mask)
        for name, records in ((tr("Markers hit"), state.markers_hit), (tr("Markers pending"), state.markers_pending)):
            if records:
                yield name, joined("; ", (record.text for record in records))


def anchor_in_words(anchor: Anchor) -> tuple[str, str]:
    return tr("Anchor"), labelled(anchor.name, joined(" + ", (term("anchor", each) for each in anchor.types)))


def need_in_words(need: CharacterNeed) -> tuple[str, str]:
    heading = capitalized(tr("{layer} need", layer=term("layer", need.layer)))
    return heading, labelled(need.character, need.want or tr("not described"))


def _acts(story: ManuscriptAnalysis) -> list[tuple[object, ...]]:
    emotion = story.emotion
    if not emotion.frame or not emotion.beats:
        return []
    rows = [
        (name, act, *(len(emotion.beats_in(act, kind)) for kind in KINDS)) for name, act in emotion.frame.acts.items()
    ]
    return [("", "", *KINDS.values()), *rows]


def _episodes(story: ManuscriptAnalysis) -> list[tuple[object, ...]]:
    emotion = story.emotion
    if not emotion.beats:
        return []
    beats: dict[int, list[str]] = {number: [] for number in story.numbered}
    for beat in emotion.beats:
        beats[beat.episode].append(_beat(beat))
    schedule = emotion.schedule
    planned: dict[int, list[str]] = {}
    for episode, event in (
        *((point.episode, term("stage", point.stage)) for point in schedule.stages),
        *(
            (each.episode, tr("{size} catharsis", size=term("catharsis size", each.size)))
            for each in schedule.catharses
        ),
        *(
            (each.episode, tr("{cliffhanger} cliffhanger", cliffhanger=term("cliffhanger", each.type or "plot")))
            for each in schedule.cliffhangers
        ),
    ):
        planned.setdefault(episode, []).append(event)
    rows = [(number, in_a_row(found) or "-", in_a_row(planned.get(number, ()))) for number, found in beats.items()]
    return [(tr("Episode"), tr("Beats"), tr("Planned") if planned else ""), *rows]


def _beat(beat: Beat) -> str:
    kind = term("emotional beat", beat.kind or "unknown")
    return kind if beat.seconds is None else tr("{kind} {seconds:g}s", kind=kind, seconds=beat.seconds)


SECTION = Section("emotion", tr("Emotional architecture"), 70, ManuscriptAnalysis, _data, _text)
