"""`storylint analyze`."""

from collections.abc import Sequence
from pathlib import Path

import click

from storylint.cli import language, parameters
from storylint.cli.console import complain, print_json, print_lines, remark, save_lines
from storylint.cli.progress import progress, timing_lines
from storylint.engine.cache import Cache
from storylint.engine.run import Request, Run
from storylint.output.analysis import analysis_data, analysis_text, chosen_sections, unread
from storylint.output.safe import json_pieces
from storylint.source.writing import write_atomically


@click.command("analyze")
@parameters.paths
@click.option("--format", "form", type=click.Choice(["text", "json", "html"]), default="text")
@click.option("--only", **parameters.NAMES, metavar="SECTIONS", help="Show only these sections, or `all`.")
@click.option("--through", type=click.IntRange(min=0), metavar="N", help="Ignore the chapters after this one.")
@click.option("--no-witnesses", is_flag=True, help="In JSON, leave out each verdict's playthrough.")
@click.option("-o", "--output", **parameters.REPLACED_FILE, help="Write the report to this file.")
@parameters.rule_folders
@language.option
@parameters.no_cache
@parameters.timings
def command(
    paths: tuple[Path, ...],
    form: str,
    only: tuple[str, ...],
    through: int | None,
    no_witnesses: bool,
    output: Path | None,
    rule_folders: tuple[Path, ...],
    cache: Cache,
    timings: bool,
) -> None:
    """Report on the shape of stories: routes and choices, or tension, pacing and threads."""
    chosen_sections([name for name in only if name != "all"])
    in_full, only = "all" in only, () if "all" in only else only
    run = Run(
        Request(paths, through=through, baseline=False, rule_folders=rule_folders, on_language=language.choose), cache
    )
    if form == "text":
        _text(run, only, output, in_full)
    elif form == "json":
        _json(run, only, output, not no_witnesses)
    else:
        _html(run, only, output)
    for failure in run.report.failures:
        complain(failure)
    if timings:
        remark("\n".join(timing_lines(run.stopwatch)))
    # The rules ran on a file that could not be read, to say why; that is a finding.
    is_unread = len(unread(run)) > len(run.discovery.unchecked)
    raise click.exceptions.Exit(2 if run.report.failures else int(is_unread))


def _text(run: Run, only: Sequence[str], output: Path | None, in_full: bool) -> None:
    with progress(run.stopwatch):
        lines, remarks = analysis_text(run, only, in_full)
    if output:
        save_lines(lines, output)
    else:
        print_lines(lines)
    for line in remarks:
        remark(line)


def _json(run: Run, only: Sequence[str], output: Path | None, witnesses: bool) -> None:
    with progress(run.stopwatch):
        data = analysis_data(run, only, witnesses)
    if output:
        with language.for_programs():
            write_atomically(output, b"".join([*map(str.encode, json_pieces(data)), b"\n"]))
    else:
        print_json(data)


def _html(run: Run, only: Sequence[str], output: Path | None) -> None:
    from storylint.output.html.page import report_page

    with progress(run.stopwatch):
        page = report_page(run, only).encode()
    if output:
        write_atomically(output, page)
    else:
        # As bytes, since the page says that it is UTF-8 whatever the console's encoding is.
        click.echo(page, nl=False)
