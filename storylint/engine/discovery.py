"""Finds the stories that some paths mean. The formats take their files first, and manuscripts are made of the rest."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from storylint.engine.candidates import SettingsFor, candidates_for, files_in
from storylint.formats.base import Format, ReadContext, StoryFiles, Unread
from storylint.model.skipped import Skipped
from storylint.settings.model import Settings
from storylint.source.files import Files
from storylint.source.memo import Memo
from storylint.translation.message import tr
from storylint.translation.phrases import in_a_row

if TYPE_CHECKING:
    from storylint.manuscript.text.contents import Contents
    from storylint.model.story import Story

_MANUSCRIPTS = tr(
    "chapter files such as `chapter_1.md`, `第1章.md` or `1화.txt`, "
    "a book (also in Word) or Fountain script in one file, a Scrivener, novelWriter or Manuskript project, "
    "and a writing tool's state such as `.webnovel/state.json`"
)


def looked_for(formats: Iterable[Format]) -> str:
    return in_a_row([*(each.looked_for for each in formats), _MANUSCRIPTS])


@dataclass(frozen=True)
class Found:
    """A story that has yet to be read."""

    path: Path
    settings: Settings
    read: Callable[[], Story]
    root: Path | None = None
    """A manuscript's `root`."""
    format: Format | None = None
    """None for a manuscript."""
    files: tuple[Path, ...] = ()
    """Those of a branching story."""
    handed: StoryFiles | None = field(default=None, compare=False)
    """All that its format found, and will be handed to read it."""

    @property
    def kind(self) -> Literal["scenario", "manuscript"]:
        return "scenario" if self.format else "manuscript"


class Discovery(NamedTuple):
    stories: list[Found]
    skipped: list[Skipped]
    """Files that might have been taken for stories. A manuscript lists its own."""
    unchecked: Sequence[Skipped] = ()
    """What was left out and could be story."""


class Finder(NamedTuple):
    formats: Collection[Format]
    files: Files
    memo: Memo
    settings_for: SettingsFor
    checkpoint: Callable[[], None]
    guard: Callable[[str, Path], AbstractContextManager[None]]
    """Keeps a format that crashes from stopping the others."""

    def discover(self, paths: Sequence[Path]) -> Discovery:
        """`paths` are absolute and exist."""
        stories, skipped, unchecked = self._branching(paths)
        claimed = frozenset(path for found in stories for path in found.files)
        if rest := [path for path in paths if path not in claimed]:
            manuscripts, skipped, others = self._manuscripts(rest, claimed, skipped)
            unchecked = list(dict.fromkeys((*unchecked, *others)))
            stories += manuscripts
        return Discovery(sorted(stories, key=lambda found: found.path), skipped, unchecked)

    def _branching(self, paths: Sequence[Path]) -> Discovery:
        suffixes = {suffix for each in self.formats for suffix in each.suffixes}
        held, skipped = files_in(paths, suffixes, self.files, self.settings_for)
        stories: list[Found] = []
        for each in self.formats:
            candidates = candidates_for(each, held, paths, self.files, self.settings_for)
            if candidates.paths:
                with self.guard(tr("the format `{name}`", name=each.name), candidates.paths[0]):
                    results = list(each.find(candidates))
                    wanted = set(candidates.paths)
                    skipped += [skip for skip in results if isinstance(skip, Skipped) and skip.path in wanted]
                    stories += self._stories(each, results, wanted)
        unread = (skip for skip in skipped if isinstance(skip, Unread))
        return Discovery(stories, skipped, [*unread, *_idle_settings(stories)])

    def _stories(self, format: Format, results: list[StoryFiles | Skipped], wanted: set[Path]) -> Iterator[Found]:
        by_path = {story.path: story for story in results if isinstance(story, StoryFiles)}
        for story in by_path.values():
            if not wanted.isdisjoint(story.files):
                settings = self.settings_for(story.path.parent)
                read = partial(format.read, story, ReadContext(self.files, settings, self.memo, self.checkpoint))
                yield Found(story.path, settings, read, format=format, files=story.files, handed=story)

    def _manuscripts(self, paths: list[Path], claimed: frozenset[Path], skipped: list[Skipped]) -> Discovery:
        key = tuple(paths), claimed, tuple(skipped)
        found, skipped, unchecked = self.files.searched(key, partial(self._search, paths, claimed, skipped))
        stories = []
        for contents in found:
            from storylint.manuscript.reader import read_manuscript

            settings = self.settings_for(contents.root)
            read = partial(read_manuscript, contents, self.files, self.memo, settings)
            stories.append(Found(contents.path, settings, read, contents.home(self.files)))
        return Discovery(stories, skipped, unchecked)

    def _search(
        self, paths: list[Path], claimed: frozenset[Path], skipped: list[Skipped]
    ) -> tuple[list[Contents], list[Skipped], list[Skipped]]:
        from storylint.manuscript.layout.scope import Search

        search = Search(self.files, self.settings_for, claimed)
        for path in paths:
            search.add(path)
        return search.results(skipped)


def _idle_settings(stories: list[Found]) -> Iterator[Skipped]:
    """What a settings file says in vain, since it bears on none of the branching stories that follow it."""
    for settings in dict.fromkeys(found.settings for found in stories):
        idle = [dict(found.format.idle_settings) for found in stories if found.format and found.settings is settings]
        for key, reason in idle[0].items():
            if settings.path and settings.written.get(key) and all(key in each for each in idle):
                yield Skipped(settings.path, reason)
