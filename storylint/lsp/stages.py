"""Checks one story in stages: for a branching one, the quick rules as soon as it can be read, and then the proofs."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from storylint.analysis.base import Analysis
from storylint.analysis.branching import BranchingAnalysis
from storylint.engine.discovery import Discovery
from storylint.engine.report import Report
from storylint.engine.run import Request
from storylint.lsp.buffers import Buffer
from storylint.lsp.notices import held_back, left_unchecked, stopped_by, tops_of
from storylint.lsp.provisional import Proved, provisional
from storylint.lsp.results import StoryResult, as_finding, by_file
from storylint.lsp.scope import ScopedStory
from storylint.model.errors import SettingsError
from storylint.model.finding import Finding
from storylint.model.story import Story
from storylint.source.interruption import interruptibly
from storylint.source.problem import Problem, UnreadableError
from storylint.source.text import Source


class Stages:
    def __init__(self, member: ScopedStory, last: StoryResult) -> None:
        self._member = member
        self._found, self._run, self._files = member.found, member.run, member.files
        self._proved = last.proved
        self._rereader, self._last_read = last.rereader, last.last_read

    def results(self) -> Iterator[StoryResult]:
        """Each replaces the one before, and the last is final."""
        # A format may have read its files already, in finding the story.
        self._files.inputs = {path: self._files.stamp(path) for path in self._found.files}
        self._run.report = Report()
        if obstacle := self._member.obstacle:
            self._found.read()  # Only to learn which files are the story's.
            yield self._final(None, self._stopped_by(obstacle))
            return
        try:
            yield from self._checked()
        except SettingsError as error:  # The baseline cannot be used.
            self._run.report = Report()
            yield self._final(None, [*map(as_finding, error.problems), *self._stopped_by(error.problems[0])])

    def _checked(self) -> Iterator[StoryResult]:
        story, quick, findings = None, None, list[Finding]()
        if reread := self._reread():
            for early in self._analysed(lambda: reread):
                quick = self._lint(early, quick=True)
                yield self._meanwhile(early, quick)
        for story in self._analysed(self._read_whole):
            if quick is None and isinstance(story, BranchingAnalysis):
                quick = self._lint(story, quick=True)
                yield self._meanwhile(story, quick)
            findings = self._lint(story)
            if isinstance(story, BranchingAnalysis):
                self._proved = Proved(quick or (), findings)
        yield self._final(story, findings)

    def _reread(self) -> Story | None:
        if not (rereader := self._rereader) or self._found.path not in self._files.open:
            return None
        try:
            source = self._files.read(self._found.path)
        except UnreadableError:
            return None
        return interruptibly(lambda: rereader.read(source), self._run.request.checkpoint)

    def _read_whole(self) -> Story:
        """A story's first read is let finish: to build on it is quicker than to start again."""
        read, format = self._found.read, self._found.format
        story = interruptibly(read, self._run.request.checkpoint) if self._rereader else read()
        if format and format.rereader and story.path in self._files.open:
            self._rereader = self._rereader or format.rereader()
            self._rereader.build_on(story)
        return story

    def _analysed(self, read: Callable[[], Story]) -> Iterator[Analysis]:
        """The story, unless its reader crashes. Its measures are kept while the loop over this lasts."""
        self._run.discovery = Discovery([replace(self._found, read=read)], [])
        self._run.report = Report(failures=list(self._run.load_failures))
        for _, story in self._run.stories():
            if isinstance(story, BranchingAnalysis):
                self._last_read = story
            yield story

    def _lint(self, story: Analysis, quick: bool = False) -> list[Finding]:
        return self._run.lint(self._found, story, quick)

    def _meanwhile(self, story: Analysis, quick: list[Finding]) -> StoryResult:
        if isinstance(story, BranchingAnalysis):
            return self._result(story, list(provisional(quick, self._proved, self._source)))
        return self._result(story, quick)

    def _source(self, path: Path) -> Source | None:
        try:
            return self._files.read(path) if path in self._files.inputs else None
        except UnreadableError:
            return None

    def _final(self, story: Analysis | None, findings: list[Finding]) -> StoryResult:
        files, report = self._files, self._run.report
        tops = tops_of(story, files.inputs.values(), self._source)
        notices = (*left_unchecked(dict.fromkeys(report.unchecked), tops), *held_back(findings, tops))
        result = self._result(story, [*findings, *notices])
        baseline = self._found.settings.baseline
        inputs = {**result.inputs, baseline: files.stamp(baseline)} if baseline else result.inputs
        return replace(result, inputs=inputs, failures=tuple(report.failures), is_final=True)

    def _result(self, story: Analysis | None, findings: list[Finding]) -> StoryResult:
        findings = [finding for finding in findings if not finding.held_back]
        inputs, surroundings = dict(self._files.inputs), self._member.surroundings
        if inputs.keys().isdisjoint(self._files.open):
            return StoryResult(inputs, surroundings, findings=by_file(findings), proved=self._proved)
        fixes = (hit.fault.fix for hit in self._run.hits.get(self._found, ()) if hit.fault.fix)
        return StoryResult(
            inputs,
            surroundings,
            story,
            by_file(findings),
            fixable=frozenset(edit.at.path for fix in fixes for edit in fix.edits),
            request=self._request(),
            rereader=self._rereader,
            last_read=self._last_read,
            proved=self._proved,
        )

    def _request(self) -> Request:
        """Without the proofs, which take long and offer no fixes."""
        path = self._found.path
        return Request(
            (path if self._files.exists(path) else path.parent,),
            ignore=tuple(rule.id for rule in self._run.registry.rules.values() if rule.needs_proofs),
            buffers={path: buffer.text for path, buffer in self._files.open.items()},
            rule_folders=self._run.request.rule_folders,
        )

    def _stopped_by(self, problem: Problem) -> list[Finding]:
        """In the story's open files. The fault itself shows where it is."""
        opened = (each for each in self._files.inputs.values() if isinstance(each, Buffer))
        return [stopped_by(problem, buffer) for buffer in opened if buffer.path != problem.at.path]
