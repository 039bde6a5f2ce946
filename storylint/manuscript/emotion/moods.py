"""Reads each chapter's declared `emotional_beat`, from its front matter or a LibriScribe project's scene plans."""

from collections.abc import Iterator

from storylint.manuscript.project import Project
from storylint.model.pacing import Declared
from storylint.source.tree import Mapping

_KEY = "emotional_beat"


def read_moods(project: Project) -> dict[int, Declared[tuple[str, ...]]]:
    owners = [(chapter.number, [chapter.front_matter]) for chapter in project.chapters]
    moods: dict[int, Declared[tuple[str, ...]]] = {}
    for number, scenes in (*owners, *_scene_plans(project)):
        labels = [label for scene in scenes for label in scene.scalars(_KEY) if label.text.strip()]
        if number is not None and labels:
            moods.setdefault(number, Declared(tuple(label.text for label in labels), labels[0].span))
    return moods


def _scene_plans(project: Project) -> Iterator[tuple[int | None, list[Mapping]]]:
    book = project.json_mapping("project_data.json")
    if book is None:
        return
    chapters = book.mapping("chapters")
    for name, entry in chapters.entries.items():
        yield entry.key.whole, chapters.mapping(name).mappings("scenes")
    if scenes := project.json_mapping("scenes.json"):
        for name, entry in scenes.entries.items():
            yield entry.key.whole, scenes.mappings(name)
