"""`storylint analyze`."""

from pathlib import Path

import click

from storylint.cli import parameters
from storylint.cli.console import complain, print_json, print_lines, remark
from storylint.cli.progress import progress, timing_lines
from storylint.engine.cache import Cache
from storylint.engine.run import Request, Run
from storylint.output.analysis import analysis_data, analysis_lines, chosen_sections
from storylint.output.safe import json_text
from storylint.source.writing import write_atomically


@click.command("analyze")
@parameters.paths
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@click.option("--only", **parameters.NAMES, metavar="SECTIONS", help="Show only these sections.")
@click.option("--through", type=click.IntRange(min=0), metavar="N", help="Ignore the chapters after this one.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write the report to this file.")
@parameters.rule_folders
@parameters.no_cache
@parameters.timings
def command(
    paths: tuple[Path, ...],
    form: str,
    only: tuple[str, ...],
    through: int | None,
    output: Path | None,
    rule_folders: tuple[Path, ...],
    cache: Cache,
    timings: bool,
) -> None:
    """Report on the shape of stories: routes and choices, or tension, pacing and threads."""
    chosen_sections(only)
    run = Run(Request(paths, through=through, baseline=False, rule_folders=rule_folders), cache)
    with progress(run.stopwatch):
        data = analysis_data(run, only) if form == "json" else None
        lines = [] if data else list(analysis_lines(run, only))
    if output:
        write_atomically(output, "".join(f"{line}\n" for line in ([json_text(data)] if data else lines)).encode())
    elif data:
        print_json(data)
    else:
        print_lines(lines)
    for failure in run.report.failures:
        complain(failure)
    if timings:
        remark("\n".join(timing_lines(run.stopwatch)))
    # The rules ran on a file that could not be read, to say why; that is a finding.
    is_unread = any(entry.rule == "*" for entry in run.report.unchecked)
    raise click.exceptions.Exit(2 if run.report.failures else int(is_unread))
