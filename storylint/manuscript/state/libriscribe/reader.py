"""A LibriScribe project: its cast and scene plans, and the facts of its narrative graph."""

import re
from collections.abc import Iterator

from storylint.manuscript.project import Project
from storylint.manuscript.state.json_files import load
from storylint.manuscript.state.record import Record, unread_number
from storylint.manuscript.state.tables import dated, present_in
from storylint.manuscript.state.threads import listed_thread
from storylint.manuscript.state.vocabulary import kind_of
from storylint.model.ledger import Entity, Fate, Figure, Ledger, Manner, Progress

_DEATHS = ("is_dead", "died", "was_killed", "killed")
_NO_VICTIM = re.compile(r"$|(?:true|yes|false|no|by|in|at|on|during|while|when)\b")


def read_libriscribe(project: Project) -> Ledger:
    data, graph = load(project, "project_data.json"), load(project, "narrative_graph.json")
    processed = graph.chapter("last_chapter_processed")
    origin = graph.origin.inner("last_chapter_processed")
    cast = [
        Entity(name, name, entry.origin, has_id=False)
        for name, entry in data.record("characters").entries()
        if name.strip()
    ]
    return Ledger(
        entities=tuple(cast),
        appearances=tuple(
            appearance
            for chapter, scene in _written_scenes(project, data)
            for appearance in present_in(scene, chapter, Manner.DECLARED)
        ),
        fates=tuple(_fates(graph)),
        threads=tuple(map(listed_thread, data.records("narrative_threads"))),
        progress=() if processed is None else (Progress(processed, origin, origin.path),),
        unread=unread_number(graph, "last_chapter_processed"),
        figures=tuple(_overall_score(load(project, "pacing_report.json"))),
    )


def _written_scenes(project: Project, data: Record) -> Iterator[tuple[int, Record]]:
    plans = {number: entry.records("scenes") for number, entry in data.record("chapters").by_chapter()}
    if data.data and not any(plans.values()):
        scenes = load(project, "scenes.json")
        plans = {int(key): scenes.records(key) for key in scenes.data if key.isdecimal() and len(key) < 10}
    written = {chapter.number for chapter in project.chapters}
    return ((number, scene) for number, planned in plans.items() if number in written for scene in planned)


def _fates(graph: Record) -> Iterator[Fate]:
    for chapter, fact in dated(graph.records("facts")):
        entity, predicate, value = fact.text("entity"), fact.text("predicate").lower(), fact.text("value").casefold()
        if not entity or predicate not in _DEATHS or kind_of(fact.text("entity_type")) != "character":
            continue
        # "Mara killed Tobin" does not say that Mara is dead.
        if predicate == "killed" and not _NO_VICTIM.match(value):
            continue
        yield Fate(entity, chapter, fact.place("predicate"), not fact.flag("negated") and value not in ("false", "no"))


def _overall_score(report: Record) -> Iterator[Figure]:
    scores = tuple(score for axis in report.records("axes") if (score := axis.number("score")) is not None)
    if scores and (stated := report.number("overall_score")) is not None:
        yield Figure("overall_score", None, report.place("overall_score"), stated, "mean", scores, "axes")
