"""A novel-dev project: its plans for threads and chapters, and its cast."""

from collections.abc import Iterator
from pathlib import Path

from storylint.manuscript.project import Project
from storylint.manuscript.state.json_files import load, skim
from storylint.manuscript.state.record import chapters_in, unread_number
from storylint.manuscript.state.tables import entity_of, present_in
from storylint.manuscript.state.threads import listed_thread
from storylint.model.ledger import Alias, Appearance, Ledger, Manner, Progress, Reference, Thread


def read_novel_dev(project: Project) -> Ledger:
    meta = load(project, "meta/project.json")
    threads = Ledger(threads=tuple(_threads(project)))
    if not meta.data:
        return threads
    current, origin = meta.chapter("current_chapter"), meta.origin.inner("current_chapter")
    files = [skim(project, path) for path in _json_files(project, "characters")]
    cast = [(id, entry) for file in files for entry in file.records("characters") or [file] if (id := entry.text("id"))]
    # A file that could not be read may hold anyone.
    is_all_known = bool(cast) and all(file.data for file in files)
    appearances = tuple(_appearances(project))
    rest = Ledger(
        progress=() if current is None else (Progress(current, origin, project.root / "plot", may_lead=True),),
        finished=(meta.place("status"),) if meta.text("status") == "complete" else (),
        unread=unread_number(meta, "current_chapter"),
        entities=tuple(entity_of(entry, id) for id, entry in cast),
        aliases=tuple(Alias(name, id, at) for id, entry in cast for name, at in entry.names("aliases")),
        appearances=appearances,
        references=tuple(
            Reference(each.entity, each.chapter, each.origin, True) for each in appearances if is_all_known
        ),
    )
    return Ledger.joined(threads, rest)


def _threads(project: Project) -> Iterator[Thread]:
    foreshadowing, hooks = load(project, "plot/foreshadowing.json"), load(project, "plot/hooks.json")
    may_stay_open = foreshadowing.record("rules").flag("allow_orphan_foreshadowing")
    for item in foreshadowing.records("foreshadowing"):
        yield listed_thread(item)._replace(may_stay_open=may_stay_open)
    last = max((chapter.number or 0 for chapter in project.chapters), default=0)
    for item in hooks.records("mystery_hooks") + hooks.records("dramatic_questions"):
        thread = listed_thread(item)
        # With no status to keep up, the plan is all that is known: it is answered where it says.
        is_answered = not item.text("status") and thread.due and thread.due.chapter <= last
        yield thread._replace(paid=thread.due, closed=True) if is_answered else thread


def _json_files(project: Project, folder: str) -> list[Path]:
    return [path for path in project.files.listing(project.root / folder).files if path.suffix == ".json"]


def _appearances(project: Project) -> Iterator[Appearance]:
    written = {chapter.number for chapter in project.chapters}
    for path in _json_files(project, "chapters"):
        for chapter in chapters_in(path.stem):
            if chapter in written:
                plan = skim(project, path)
                for part in (plan.record("meta"), *plan.records("scenes")):
                    yield from present_in(part, chapter, Manner.DECLARED)
