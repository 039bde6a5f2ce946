"""One run: from paths to stories to a report. The commands, the editor and the API all go through here."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from storylint.engine.cache import Cache, code_stamp
from storylint.engine.discovery import Discovery, Finder, Found, looked_for
from storylint.engine.expectations import settings_of, unused_expectations
from storylint.engine.formats import load_formats
from storylint.engine.groups import with_groups_spelt_out
from storylint.engine.options import check_rule_settings
from storylint.engine.registry import load_registry
from storylint.engine.report import CheckedStory, NotChecked, Report, crash, unchecked_lines
from storylint.engine.request import Request as Request
from storylint.engine.stopwatch import Stopwatch
from storylint.model.errors import NoStoryError, StorylintError
from storylint.settings.load import FILE_NAMES, SettingsFinder
from storylint.source.digest import digest
from storylint.source.files import Files, absolute, shown_path
from storylint.source.problem import UnreadableError
from storylint.translation.message import joined, tr

if TYPE_CHECKING:
    from storylint.analysis.base import Analysis
    from storylint.engine.hit import Examination, Hit
    from storylint.engine.kept import KeptExaminations
    from storylint.engine.linter import Linter
    from storylint.model.finding import Finding


class Run:
    def __init__(self, request: Request, cache: Cache | None = None, stopwatch: Stopwatch | None = None) -> None:
        """Raises StorylintError, as do its methods, for a wrong call, bad settings or no story."""
        self.request = request
        self.files = Files(request.buffers)
        self.stopwatch = stopwatch or Stopwatch()
        with self.stopwatch.step("loading rules"):
            self.registry = load_registry(tuple(map(absolute, request.rule_folders)))
            formats = load_formats()
        for name in (*request.select, *request.ignore):
            self.registry.check_name(name)
        self.formats = list(formats.by_name.values())
        self.load_failures = (*self.registry.failures, *formats.failures)
        self.report = Report(failures=list(self.load_failures))
        self.hits: dict[Found, list[Hit]] = {}
        """Each story's faults that are neither suppressed nor in the baseline, before they are folded."""
        self._cache = cache or Cache()

    def check(self) -> Report:
        for found in self._announced():
            if not self._may_keep(found):
                for story in self._opened(found):
                    self.lint(found, story)
            elif examination := self._kept.of(found, self._salt(found), partial(self._examined, found)):
                self.hits[found], _ = self._linter.tell(found, None, examination, self.report)
        return self.report

    @cached_property
    def discovery(self) -> Discovery:
        paths = list(dict.fromkeys(map(absolute, self.request.paths)))
        for path in paths:
            if not self.files.exists(path):
                raise StorylintError(tr("there is no file or folder {path}", path=shown_path(path)))
        nearest, spelt_out = (
            SettingsFinder(self.files, self.request.on_language).for_folder,
            cache(partial(with_groups_spelt_out, registry=self.registry)),
        )
        finder = Finder(
            self.formats,
            self.files,
            self._cache,
            lambda folder: spelt_out(nearest(folder)),
            self.request.checkpoint,
            self.guard,
        )
        with self.stopwatch.step("finding stories"), self._cache.shelf(f"paths {paths}", self._code):
            discovery = finder.discover(paths)
        for settings in dict.fromkeys(found.settings for found in discovery.stories):
            check_rule_settings(settings, self.registry)
            self.report.unchecked += unused_expectations(settings, discovery.stories, paths)
        for folder, reason in self.files.unlisted.items():
            self.report.unchecked.append(
                NotChecked(shown_path(folder), "*", tr("the folder cannot be opened: {reason}", reason=reason))
            )
        self.report.unchecked += [NotChecked(shown_path(path), "*", reason) for path, reason in discovery.unchecked]
        left_out = (path for path, _ in discovery.unchecked if path.name not in FILE_NAMES)
        self.report.left_out = sum(map(self.files.is_file, left_out))
        return discovery

    def stories(self) -> Iterator[tuple[Found, Analysis]]:
        """Reads each story in turn. What is measured of it before the next is asked for goes into the cache."""
        return ((found, story) for found in self._announced() for story in self._opened(found))

    def lint(self, found: Found, story: Analysis, quick: bool = False) -> list[Finding]:
        """Runs the rules on a story and adds the result to the report. `quick` leaves out those that need proofs."""
        from storylint.analysis.branching import BranchingAnalysis

        past = self.request.past
        if past and isinstance(story, BranchingAnalysis) and found.path in past.branching:
            earlier, then = past.branching[found.path]
            story.earlier = None if then == self.digest_of(found) else earlier
        self.hits[found], findings = self._linter.tell(found, story, self._linter.examine(story, quick), self.report)
        return findings

    def digest_of(self, found: Found) -> str:
        """Of the text of a branching story and of its settings."""
        texts = [found.settings.written.span.source.text]
        for path in found.files:
            with contextlib.suppress(UnreadableError):
                texts.append(self.files.read(path).text)
        return digest(*texts)

    @contextlib.contextmanager
    def guard(self, what: str, story: Path) -> Iterator[None]:
        """A failure of storylint's own is named in the report, and the rest of the run goes on."""
        try:
            yield
        except StorylintError:
            raise
        except Exception as error:
            self.report.failures.append(crash(what, story, error))
            self.report.unchecked.append(NotChecked(shown_path(story), "*", tr("{what} crashed", what=what)))

    def _announced(self) -> Iterator[Found]:
        if not self.discovery.stories and len(self.report.failures) == len(self.load_failures):
            where = ", ".join(shown_path(absolute(path)) for path in self.request.paths)
            where = tr("this folder") if where == "." else where
            message = tr(
                "no story found in {where}; storylint looked for {looked_for}",
                where=where,
                looked_for=looked_for(self.formats),
            )
            raise NoStoryError(joined("\n", [message, *unchecked_lines(self.report), *self.load_failures]))
        for index, found in enumerate(self.discovery.stories, 1):
            self.request.checkpoint()
            path = shown_path(found.path)
            self.stopwatch.story = f"{path} ({index}/{len(self.discovery.stories)})"
            self.report.stories.append(CheckedStory(found.kind, path, found.format.name if found.format else None))
            yield found

    def _opened(self, found: Found) -> Iterator[Analysis]:
        """The story, unless its reader crashes."""
        with self._cache.shelf(f"story {found.path}", self._salt(found)):
            story = None
            with self.guard(tr("reading"), found.path), self.stopwatch.step("reading"):
                story = self._read(found)
            if story is not None:
                yield story

    def _examined(self, found: Found) -> Examination | None:
        return next(iter([self._linter.examine(story, quick=False) for story in self._opened(found)]), None)

    def _may_keep(self, found: Found) -> bool:
        """A plug-in may look at anything, so nothing would tell when its findings are out of date."""
        is_own = found.format is not None and found.format.read.__module__.startswith("storylint.")
        return is_own and self._cache.is_on_disk and not (self.registry.has_plug_ins or self.request.past)

    def _salt(self, found: Found) -> str:
        return digest(self._code, found.settings.written.span.source.text)

    @cached_property
    def _kept(self) -> KeptExaminations:
        from storylint.engine.kept import KeptExaminations

        return KeptExaminations(self._cache, self.files, self.request)

    @cached_property
    def _code(self) -> str:
        modules = [*self.registry.modules, *(each.read.__module__ for each in self.formats)]
        return code_stamp(modules) if self._cache.is_on_disk else ""

    @cached_property
    def _linter(self) -> Linter:
        from storylint.engine.linter import Linter

        return Linter(self.request, self.registry, self.files, self.stopwatch)

    def _read(self, found: Found) -> Analysis:
        from storylint.analysis.opening import analysis_of

        format, request = found.format.name if found.format else None, self.request
        return analysis_of(found.read(), format, settings_of(found), self._cache, request.checkpoint, request.through)
