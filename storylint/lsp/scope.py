"""Which stories an editor is shown: what `storylint check` finds in its folders, and those of other open files."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from storylint.engine.cache import Cache
from storylint.engine.candidates import candidates_for
from storylint.engine.discovery import Found
from storylint.engine.run import Request, Run
from storylint.formats.base import StoryFiles
from storylint.lsp.disk import Disk, Stamp, TrackedFiles
from storylint.manuscript.text.book import is_fountain, split_book
from storylint.model.errors import SettingsError
from storylint.source.problem import Problem
from storylint.source.text import Source


@dataclass(frozen=True)
class ScopedStory:
    """A story that was found, and has yet to be read."""

    found: Found
    run: Run
    files: TrackedFiles
    surroundings: dict[Path, Stamp]
    """What decided which files it has, and which settings."""
    obstacle: Problem | None
    """The fault in its settings, if they have never been sound."""


@dataclass
class EditorScope:
    disk: Disk
    cache: Cache
    checkpoint: Callable[[], None]
    problems: dict[Path, list[Problem]] = field(default_factory=dict)
    """The faults of each settings file that the last search could not use."""
    unlisted: dict[Path, str] = field(default_factory=dict)
    """The folders that it could not open, with the reason."""
    failures: list[str] = field(default_factory=list)
    """The formats that crashed in it, and the plug-ins that did not load."""
    languages: list[str] = field(default_factory=list)
    """What the settings that it read have under `messages`."""
    _sound_settings: dict[Path, Source] = field(default_factory=dict)

    def search(
        self, target: Path, buffers: Mapping[Path, Source], rule_folders: tuple[Path, ...]
    ) -> Iterator[ScopedStory]:
        """`target` is a folder or an open file."""
        request = Request(
            (target,), rule_folders=rule_folders, checkpoint=self.checkpoint, on_language=self.languages.append
        )
        run, files = self._discover(request, buffers)
        self.unlisted |= files.unlisted
        self.failures += run.report.failures
        stories = run.discovery.stories if files.exists(target) else ()
        inputs = {**files.inputs, **buffers} if any(not found.format for found in stories) else {}
        looked_at = [(str(path), path, stamp) for path, stamp in inputs.items()]
        for found in stories:
            settings = found.settings.path
            if target in buffers and not _is_story_unasked(found, target, files):
                continue
            surroundings = {path: files.stamp(path) for path in found.files if path != found.path}
            if not found.format:
                home = found.path.parent if files.is_file(found.path) else found.path
                inside = str(home).rstrip(os.sep) + os.sep
                surroundings = {path: stamp for name, path, stamp in looked_at if (name + os.sep).startswith(inside)}
            obstacle = None
            if settings in self.problems and settings not in self._sound_settings:
                obstacle = self.problems[settings][0]
                surroundings[settings] = obstacle.at.source
            elif settings:
                surroundings[settings] = self._sound_settings[settings] = files.read(settings)
            yield ScopedStory(found, run, files, surroundings, obstacle)

    def _discover(self, request: Request, buffers: Mapping[Path, Source]) -> tuple[Run, TrackedFiles]:
        """Settings that are half typed give way to their last sound text, so the stories keep their findings."""
        stand_ins: dict[Path, Source] = {}
        while True:
            run = Run(request, self.cache)
            run.files = files = TrackedFiles(self.disk, {**buffers, **stand_ins}, self.checkpoint)
            try:
                if files.exists(request.paths[0]):
                    _ = run.discovery
                return run, files
            except SettingsError as error:
                path = error.problems[0].at.path
                if path not in stand_ins:
                    self.problems[path] = error.problems
                elif self._sound_settings.pop(path, None) is None:
                    raise
                stand_ins[path] = self._sound_settings.get(path) or Source(path, "")


def _is_story_unasked(found: Found, opened: Path, files: TrackedFiles) -> bool:
    """To name a file on the command line is to call it a story. To open one is not."""
    if found.format and opened in found.files:
        unnamed = candidates_for(found.format, found.files, (), files, lambda _: found.settings)
        return any(isinstance(each, StoryFiles) and opened in each.files for each in found.format.find(unnamed))
    if found.format or found.path != opened:
        return True
    source = files.read(found.path)
    whole = source.span(0, len(source.text))
    return is_fountain(whole.path) or len(split_book(whole)) > 1
