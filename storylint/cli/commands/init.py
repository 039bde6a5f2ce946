"""`storylint init`."""

import os
import sys
from pathlib import Path

import click

from storylint.cli import language
from storylint.cli.adoption import record_baseline
from storylint.cli.console import print_lines
from storylint.engine.baseline import DEFAULT_NAME
from storylint.engine.cache import Cache
from storylint.engine.run import Request, Run
from storylint.model.errors import StorylintError
from storylint.output import starter
from storylint.output.phrases import summary
from storylint.output.safe import printable
from storylint.settings.load import FILE_NAMES, SettingsFinder
from storylint.source.files import absolute, shown_path
from storylint.source.writing import write_atomically
from storylint.translation.language import translated
from storylint.translation.message import joined, tr, trn

_BASELINE_ADVICE = tr("To hide today's findings behind a baseline, run `storylint check --write-baseline`.")


@click.command("init")
@click.argument("folder", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--baseline/--no-baseline", default=None, help="Record today's findings, so that only new ones show.")
@click.option("--hook/--no-hook", default=None, help="Write the configuration for pre-commit.")
@language.option
def command(folder: Path, baseline: bool | None, hook: bool | None) -> None:
    """Write a commented storylint.yaml from what is in the folder. It replaces no file."""
    if present := next((folder / name for name in FILE_NAMES if os.path.lexists(folder / name)), None):
        if not hook:
            raise StorylintError(tr("{path} is already there, and was left as it is", path=shown_path(present)))
        print_lines(
            [
                printable(tr("{path} is already there, and was left as it is.", path=shown_path(present))),
                *[_BASELINE_ADVICE] * bool(baseline),
            ]
        )
    else:
        _write_settings(folder, baseline)
    _offer_hook(folder / ".pre-commit-config.yaml", hook)


def _write_settings(folder: Path, baseline: bool | None) -> None:
    request, cache = Request((folder,), baseline=False, on_language=language.choose), Cache()
    run = Run(request, cache)
    above = SettingsFinder(run.files).for_folder(absolute(folder)).path
    stories = []
    for found, story in run.stories() if run.discovery.stories else ():
        run.lint(found, story)
        stories.append(story)
    if run.report.failures:
        raise StorylintError(joined("\n", [*run.report.failures, tr("no settings were written")]))
    print_lines([summary(run.report) if stories else tr("No story here yet.")])
    if baseline is None and run.report.findings:
        baseline = _asks(
            trn(
                "Hide the {count:,} finding of today, so that only new ones show?",
                "Hide the {count:,} findings of today, so that only new ones show?",
                len(run.report),
            )
        )
    settings, record = folder / FILE_NAMES[0], folder / DEFAULT_NAME
    text = starter.starter_settings(stories, absolute(folder))
    _write(settings, text)
    if starter.layout_settings(stories, absolute(folder)).lines():
        print_lines(
            [tr("The layout was unclear, so it says which files are the chapters. Read that part: it is a guess.")]
        )
    if above:
        print_lines([printable(tr("The stories here now follow it, and no longer {path}.", path=shown_path(above)))])
    if baseline and stories:
        # The settings name the baseline only once it exists.
        if not os.path.lexists(record):
            record_baseline(request, record, cache, advise=False)
        write_atomically(settings, f"{text}\n{starter.baseline_setting()}".encode())
    elif baseline is None and run.report.findings:
        print_lines([_BASELINE_ADVICE])


def _offer_hook(path: Path, is_wanted: bool | None) -> None:
    if path.exists() and b"storylint" in path.read_bytes():
        print_lines([printable(tr("{path} already names storylint.", path=shown_path(path)))] if is_wanted else [])
        return
    if is_wanted is None and not os.path.lexists(path):
        is_wanted = _asks(tr("Check the story at each git commit, with pre-commit?"))
    if is_wanted and not os.path.lexists(path):
        _write(path, starter.HOOK)
        print_lines([tr("Run `pre-commit install` to turn the hook on.")])
    elif is_wanted is not False:
        advice = tr(
            "To check at each git commit, put this in {path} and run `pre-commit install`:", path=shown_path(path)
        )
        print_lines([printable(advice), "", starter.HOOK.rstrip()])


def _asks(question: str) -> bool | None:
    """None when nobody is there to answer."""
    return click.confirm(translated(question)) if sys.stdin.isatty() and sys.stdout.isatty() else None


def _write(path: Path, text: str) -> None:
    write_atomically(path, text.encode())
    print_lines([printable(tr("Wrote {path}.", path=shown_path(path)))])
