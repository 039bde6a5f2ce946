"""`storylint check`."""

from dataclasses import replace
from typing import NamedTuple

import click

from storylint.cli import language, parameters, reporter, scope
from storylint.cli.console import print_lines, remark
from storylint.cli.progress import progress, timing_lines
from storylint.engine.cache import Cache
from storylint.engine.report import Report
from storylint.engine.run import Run
from storylint.engine.stopwatch import Stopwatch
from storylint.model.errors import NoStoryError, StorylintError
from storylint.translation.message import tr


class _Task(NamedTuple):
    """What is done in place of a plain check, or before it."""

    fix: bool
    diff: bool
    write_baseline: bool
    show_files: bool

    def validate(self) -> None:
        if sum((self.show_files, self.fix or self.diff, self.write_baseline)) > 1:
            raise click.UsageError(tr("--show-files, --fix and --write-baseline do not go together"))


@click.command("check")
@scope.options
@reporter.options
@parameters.gathered(
    "task",
    _Task,
    click.option("--fix", is_flag=True, help="Mend what is beyond doubt, then report the rest."),
    click.option("--diff", is_flag=True, help="Show what --fix would change, and change nothing."),
    click.option("--write-baseline", is_flag=True, help="Record today's findings as the baseline."),
    click.option("--show-files", is_flag=True, help="List what would be checked, and what is skipped and why."),
)
@click.option("--since", metavar="REV", help="Show only what is new since this git revision, and routes that it had.")
@click.option("--allow-no-story", is_flag=True, help="Pass where there is no story yet.")
@language.option
@parameters.no_cache
@parameters.timings
def command(
    scope: scope.CheckScope,
    reporter: reporter.Reporter,
    task: _Task,
    since: str | None,
    allow_no_story: bool,
    cache: Cache,
    timings: bool,
) -> None:
    """Check stories and report what is wrong. With no PATH, checks this folder."""
    scope.validate()
    task.validate()
    request, stopwatch = scope.request(), Stopwatch()
    report, registry = Report(), None
    if since is not None and (task.show_files or task.write_baseline):
        raise click.UsageError(tr("--since does not go with --show-files or --write-baseline"))
    try:
        if since is not None:
            from storylint.engine.since import past_of

            with progress(stopwatch), stopwatch.step("the earlier revision"):
                request = replace(request, past=past_of(request, since))
        if task.show_files:
            from storylint.output.files import file_lines

            return print_lines(file_lines(Run(request, cache)))
        if task.write_baseline or task.diff or task.fix:
            from storylint.cli import adoption
        if task.write_baseline:
            return adoption.record_baseline(request, scope.baseline, cache)
        if task.diff:
            raise click.exceptions.Exit(adoption.show_diff(request, cache))
        if task.fix and scope.stdin_filename:
            return adoption.print_mended(request, cache)
        unwritten = adoption.write_fixes(request, cache) if task.fix else []
        with progress(stopwatch):
            run = Run(request, cache, stopwatch)
            report = run.report
            report, registry = run.check(), run.registry
        report.failures += unwritten
    except StorylintError as error:
        is_allowed = allow_no_story and isinstance(error, NoStoryError)
        report = Report(unchecked=report.unchecked) if is_allowed else Report(failures=[str(error)])
    with stopwatch.step("writing"):
        reporter.tell(report, registry)
    if timings:
        remark("\n".join(timing_lines(stopwatch)))
    raise click.exceptions.Exit(reporter.exit_status(report))
