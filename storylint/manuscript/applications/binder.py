"""Finds the chapters in a tree of folders and texts, where a chapter may be a folder of scenes or a single text."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from storylint.manuscript.applications.draft import Draft, DraftChapter
from storylint.manuscript.naming.labels import heading_label, normal, role_of, volume_label
from storylint.source.directives import markdown_directives
from storylint.source.joined import join
from storylint.source.text import Span

_SCENE_TITLE = re.compile(r"scene\b|场景|장면|씬", re.IGNORECASE)
_LONGEST_PART_PAGE = 600


class Item(NamedTuple):
    title: str
    text: Span
    """Empty for a folder, or a scene that is only planned."""
    children: tuple["Item", ...] = ()
    is_readable: bool = True

    def with_descendants(self) -> Iterator["Item"]:
        yield self
        for child in self.children:
            yield from child.with_descendants()


def add_chapters(draft: Draft, items: list[Item]) -> None:
    volumes = count(1)

    def add(item: Item, volume: int | None, folders: tuple[str, ...]) -> None:
        if _is_part(item):
            volume, folders = next(volumes), (*folders, item.title)
            if len(item.text.text) > _LONGEST_PART_PAGE or not item.is_readable:
                own = _chapter(item._replace(children=()))
                draft.chapters.append(own._replace(role="interlude", volume=volume, folders=folders))
            for child in item.children:
                add(child, volume, folders)
        elif item.text.text or item.children or not (item.is_readable and _is_volume(item)):
            draft.chapters.append(_chapter(item)._replace(volume=volume, folders=folders))

    for item in items:
        add(item, None, ())
        for each in item.with_descendants():
            draft.directives += markdown_directives(each.text.source) if each.text.text else ()


def _is_volume(item: Item) -> bool:
    label = volume_label(normal(item.title))
    return label is not None and not label.before


def _is_part(item: Item) -> bool:
    """Whether its children are chapters, and not scenes."""
    if not item.children or heading_label(item.title) or role_of(normal(item.title)):
        return False
    if any(heading_label(each.title) for each in item.with_descendants()):
        return True
    if all(_SCENE_TITLE.match(child.title) for child in item.children):
        return False
    return _is_volume(item) or 2 * sum(bool(child.children) for child in item.children) >= len(item.children)


def _chapter(item: Item) -> DraftChapter:
    items = list(item.with_descendants())
    if unread := next((each for each in items if not each.is_readable), None):
        return DraftChapter(item.title, unread.text, is_readable=False)
    scenes = [each.text for each in items if each.text.text.strip()] or [item.text]
    parts: list[Span | str] = [scenes[0]]
    for scene in scenes[1:]:
        parts += "\n\n* * *\n\n", scene
    return DraftChapter(item.title, join(parts))
