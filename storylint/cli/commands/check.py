"""`storylint check`."""

import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import click

from storylint.cli import adoption, parameters
from storylint.cli.console import complain, print_json, print_lines, remark, wants_colour
from storylint.cli.progress import progress, timing_lines
from storylint.engine.cache import Cache
from storylint.engine.report import Report
from storylint.engine.rule import Rule
from storylint.engine.run import Request, Run
from storylint.engine.stopwatch import Stopwatch
from storylint.model.errors import NoStoryError, StorylintError
from storylint.model.fault import Severity
from storylint.output.files import file_lines
from storylint.output.github import annotations, step_summary
from storylint.output.json import report_data
from storylint.output.safe import json_text
from storylint.output.sarif import sarif_data
from storylint.output.text import TextRenderer
from storylint.source.decoding import decode
from storylint.source.files import absolute
from storylint.source.problem import UnreadableError
from storylint.source.writing import write_atomically

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("check")
@parameters.paths
@click.option("--format", "form", type=click.Choice(["text", "concise", "json", "sarif", "github"]), default="text")
@click.option("--select", **parameters.NAMES, metavar="RULES", help="Run only these rules.")
@click.option("--ignore", **parameters.NAMES, metavar="RULES", help="Leave these rules out.")
@click.option(
    "--fail-on",
    type=click.Choice(["error", "warning", "note", "never"]),
    default="error",
    help="The mildest finding that gives exit status 1. Default: error.",
)
@click.option("--chapters", callback=parameters.chapter_range, metavar="A-B", help="Report on these chapters only.")
@click.option("--notes", is_flag=True, help="Show every note in full.")
@click.option("--show-files", is_flag=True, help="List what would be checked, and what is skipped and why.")
@click.option("--fix", is_flag=True, help="Mend what is beyond doubt, then report the rest.")
@click.option("--diff", is_flag=True, help="Show what --fix would change, and change nothing.")
@click.option("--baseline", type=_FILE, help="Hide the findings listed in this file.")
@click.option("--no-baseline", is_flag=True, help="Show findings even if the baseline lists them.")
@click.option("--write-baseline", is_flag=True, help="Record today's findings as the baseline.")
@click.option("--stdin-filename", type=_FILE, help="Read standard input as the text of this file.")
@click.option("--allow-no-story", is_flag=True, help="Pass where there is no story yet.")
@click.option("--sarif-file", type=_FILE, help="Also write the findings to this file, as SARIF.")
@click.option("--summary-file", type=_FILE, help="Also add the findings to this file, as Markdown.")
@click.option("--color", type=click.Choice(["auto", "always", "never"]), default="auto")
@parameters.rule_folders
@parameters.no_cache
@parameters.timings
def command(
    paths: tuple[Path, ...],
    form: str,
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    fail_on: str,
    chapters: range | None,
    notes: bool,
    show_files: bool,
    fix: bool,
    diff: bool,
    baseline: Path | None,
    no_baseline: bool,
    write_baseline: bool,
    stdin_filename: Path | None,
    allow_no_story: bool,
    sarif_file: Path | None,
    summary_file: Path | None,
    color: str,
    rule_folders: tuple[Path, ...],
    cache: Cache,
    timings: bool,
) -> None:
    """Check stories and report what is wrong. With no PATH, checks this folder."""
    if sum((show_files, fix or diff, write_baseline)) > 1:
        raise click.UsageError("--show-files, --fix and --write-baseline do not go together")
    if Path("-") in paths and not stdin_filename:
        raise click.UsageError("to read standard input, name its file with --stdin-filename")
    request = Request(paths, select, ignore, chapters, baseline=baseline or True, rule_folders=rule_folders)
    request = replace(request, baseline=False) if no_baseline else request
    request = _with_stdin(request, stdin_filename) if stdin_filename else request
    stopwatch = Stopwatch()
    rules: Mapping[str, Rule] = {}
    try:
        if show_files:
            return print_lines(file_lines(Run(request, cache)))
        if write_baseline:
            return adoption.record_baseline(request, baseline, cache)
        if diff:
            raise click.exceptions.Exit(adoption.show_diff(request, cache))
        if fix and stdin_filename:
            return adoption.print_mended(request, cache)
        if fix:
            adoption.write_fixes(request, cache)
        with progress(stopwatch):
            run = Run(request, cache, stopwatch)
            report, rules = run.check(), run.registry.rules
    except StorylintError as error:
        report = Report(failures=[] if allow_no_story and isinstance(error, NoStoryError) else [str(error)])
    with stopwatch.step("writing"):
        _print(report, rules, form, TextRenderer(wants_colour(color), notes))
        if sarif_file:
            write_atomically(sarif_file, json_text(sarif_data(report, rules)).encode())
        if summary_file:
            with summary_file.open("a", encoding="utf-8") as file:
                file.write(step_summary(report))
    for failure in report.failures:
        complain(failure)
    if timings:
        remark("\n".join(timing_lines(stopwatch)))
    has_failed = fail_on != "never" and any(each.severity.rank >= Severity(fail_on).rank for each in report)
    raise click.exceptions.Exit(2 if report.failures else int(has_failed))


def _with_stdin(request: Request, name: Path) -> Request:
    try:
        text = decode(absolute(name), sys.stdin.buffer.read()).text
    except UnreadableError as error:
        raise StorylintError(f"standard input cannot be read: {error}") from None
    paths = tuple(name if path in (Path("-"), Path()) else path for path in request.paths)
    return replace(request, paths=paths, buffers={absolute(name): text})


def _print(report: Report, rules: Mapping[str, Rule], form: str, text: TextRenderer) -> None:
    if form == "json":
        print_json(report_data(report))
    elif form == "sarif":
        print_json(sarif_data(report, rules))
    elif form == "github":
        sys.stdout.writelines(f"{line}\n" for line in annotations(report))
    elif report.stories:
        print_lines(text.full(report) if form == "text" else text.concise(report))
    elif not report.failures:
        print_lines(["No story here yet."])
