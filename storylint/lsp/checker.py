"""Keeps the findings of every story up to date. It is used from one thread only, as is the cache that it holds."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event
from typing import NamedTuple, TypeVar

from storylint.analysis.base import Analysis
from storylint.analysis.scenario import ScenarioAnalysis
from storylint.engine.cache import Cache
from storylint.engine.examine import crash
from storylint.engine.report import Report
from storylint.lsp.buffers import Buffer
from storylint.lsp.disk import Disk, Stamp
from storylint.lsp.provisional import Proved, provisional
from storylint.lsp.scope import Member, Scope
from storylint.model.errors import CancelledError, SettingsError, StorylintError
from storylint.model.fault import Fix, Severity
from storylint.model.finding import Finding, Place
from storylint.model.scenario import Scenario
from storylint.output.phrases import unchecked_lines
from storylint.readers.discovery import Discovery
from storylint.source.problem import Problem

T = TypeVar("T")


class Workspace(NamedTuple):
    folders: tuple[Path, ...]
    buffers: Mapping[Path, Buffer]
    """The one that was edited last comes last."""
    rule_folders: tuple[Path, ...]


@dataclass(frozen=True)
class Result:
    """What is known of one story."""

    inputs: Mapping[Path, Stamp] = field(default_factory=dict)
    surroundings: Mapping[Path, Stamp] = field(default_factory=dict)
    story: Analysis | None = None
    """Kept only while one of its files is open."""
    findings: Mapping[Path, list[Finding]] = field(default_factory=dict)
    fixes: tuple[Fix, ...] = ()
    last_read: Scenario | None = None
    """It may be of an earlier text, if this one does not parse."""
    proved: Proved = field(default_factory=Proved)
    is_final: bool = False


class News(NamedTuple):
    findings: Mapping[Path, list[Finding]]
    """Everything that is to be shown in each of these files."""
    results: tuple[Result, ...] = ()
    failures: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()
    is_complete: bool = False
    """The check is over, and files that are not listed have no findings."""


class _StoppableCache(Cache):
    """Every pass over the chapters goes through the cache, which makes it the place to stop one.

    It stays in memory: a server outlives upgrades, and would file its old code's measures under the new code's name.
    """

    def __init__(self, checkpoint: Callable[[], None]) -> None:
        super().__init__()
        self._checkpoint = checkpoint

    def remember(self, kind: str, key: str, compute: Callable[[], T]) -> T:
        self._checkpoint()
        return super().remember(kind, key, compute)


class Checker:
    def __init__(self) -> None:
        self.disk = Disk()
        self._stale: Event | None = None
        self._scope = Scope(self.disk, _StoppableCache(self._checkpoint), self._checkpoint)
        self._results: dict[Path, Result] = {}
        self._rule_folders: tuple[Path, ...] = ()

    def check(self, workspace: Workspace, stale: Event, tell: Callable[[News], None]) -> None:
        """Checks the stories that have changed, those being edited first. It stops soon after `stale` is set."""
        self._stale = stale
        try:
            for news in self._check(workspace):
                tell(news)
        except CancelledError:
            pass
        finally:
            self._stale = None

    def _checkpoint(self) -> None:
        if self._stale is not None and self._stale.is_set():
            raise CancelledError

    def _check(self, workspace: Workspace) -> Iterator[News]:
        self.disk.look_afresh()
        self._scope.problems = {}
        if workspace.rule_folders != self._rule_folders:
            self._rule_folders, self._results = workspace.rule_folders, {}
        current: dict[Path, Result] = {}
        for target in _targets(workspace):
            if target in workspace.buffers and any(target in result.inputs for result in current.values()):
                continue
            try:
                members = list(self._scope.search(target, workspace.buffers, workspace.rule_folders))
                yield News(self._shown_in(self._scope.problems))
                for member in sorted(members, key=lambda member: self._urgency(member, workspace), reverse=True):
                    if (path := member.found.path) not in current:
                        if not self._is_current(member):
                            yield from self._examine(member)
                        current[path] = self._results[path]
            except StorylintError as error:
                yield News({}, failures=(str(error),))
            except Exception as error:
                yield News({}, failures=(crash("storylint", target, error),))
        self._results = current
        self.disk.drop_unseen()
        paths = {path for result in current.values() for path in result.findings}
        shown = self._shown_in({*paths, *self._scope.problems, *workspace.buffers})
        yield News(shown, tuple(current.values()), is_complete=True)

    def _urgency(self, member: Member, workspace: Workspace) -> int:
        path = member.found.path
        inputs = self._results[path].inputs if path in self._results else member.surroundings
        return max((age for age, each in enumerate(workspace.buffers) if each == path or each in inputs), default=-1)

    def _is_current(self, member: Member) -> bool:
        last = self._results.get(member.found.path)
        if last is None or not last.is_final or last.surroundings != member.surroundings:
            return False
        return all(member.files.stamp(path) == stamp for path, stamp in last.inputs.items())

    def _examine(self, member: Member) -> Iterator[News]:
        found, run, files = member.found, member.run, member.files
        last = self._results.get(found.path, Result())
        files.inputs = {}
        run.discovery, run.report = Discovery([found], []), Report(failures=list(run.registry.failures))
        result = Result(files.inputs, member.surroundings)
        try:
            for _, story in run.stories():
                findings = quick = run.lint(found, story, quick=True)
                is_open = not files.inputs.keys().isdisjoint(files.open)
                fixes = tuple(hit.fault.fix for hit in run.hits[found] if hit.fault.fix)
                result = replace(result, fixes=fixes, proved=last.proved)
                if is_open:
                    last_read = story.scenario if isinstance(story, ScenarioAnalysis) else last.last_read
                    result = replace(result, story=story, last_read=last_read)
                if isinstance(story, ScenarioAnalysis):
                    shown = provisional(quick, last.proved, story.scenario.span.source)
                    # A copy, since the other thread reads it while the proofs go on.
                    yield self._keep(found.path, replace(result, inputs=dict(files.inputs), findings=_by_file(shown)))
                    findings = run.lint(found, story)
                    result = replace(result, proved=Proved(quick, findings))
                result = replace(result, findings=_by_file(findings))
        except SettingsError as error:  # The baseline cannot be used.
            result = replace(result, findings=_by_file(map(_as_finding, error.problems)))
        if baseline := found.settings.baseline:
            files.inputs[baseline] = files.stamp(baseline)
        result, files.inputs = replace(result, is_final=True), {}
        news = self._keep(found.path, result)
        yield news._replace(failures=tuple(run.report.failures), unchecked=tuple(unchecked_lines(run.report)))

    def _keep(self, story: Path, result: Result) -> News:
        last, self._results[story] = self._results.get(story, Result()), result
        opened = (path for path, stamp in result.inputs.items() if isinstance(stamp, Buffer))
        return News(self._shown_in({*opened, *last.findings, *result.findings}), (result,))

    def _shown_in(self, paths: Iterable[Path]) -> dict[Path, list[Finding]]:
        return {path: self._shown(path) for path in paths}

    def _shown(self, path: Path) -> list[Finding]:
        if problems := self._scope.problems.get(path):
            return [*map(_as_finding, problems)]
        # Stories may share their settings or their baseline.
        findings = (finding for result in self._results.values() for finding in result.findings.get(path, ()))
        return list({(each.span.start, each.rule, each.message): each for each in findings}.values())


def _targets(workspace: Workspace) -> list[Path]:
    """The folder of each open file, or the file itself if it is in none; then the other folders."""
    homes = (
        next((folder for folder in sorted(workspace.folders) if path.is_relative_to(folder)), path)
        for path in reversed(list(workspace.buffers))
    )
    return list(dict.fromkeys((*homes, *workspace.folders)))


def _by_file(findings: Iterable[Finding]) -> dict[Path, list[Finding]]:
    by_file: dict[Path, list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: finding.span.start):
        by_file.setdefault(finding.span.path, []).append(finding)
    return by_file


def _as_finding(problem: Problem) -> Finding:
    return Finding(
        problem.at,
        problem.message,
        rule=problem.rule,
        severity=Severity.ERROR,
        fingerprint="",
        help=problem.help,
        related=tuple(Place(*related) for related in problem.related),
    )
