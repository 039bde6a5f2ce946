"""The options of `check` that say what is checked."""

import sys
from pathlib import Path
from typing import NamedTuple

import click

from storylint.cli import language, parameters
from storylint.engine.run import Request
from storylint.model.errors import StorylintError
from storylint.source.decoding import decode
from storylint.source.files import absolute
from storylint.source.problem import UnreadableError
from storylint.translation.message import tr

_STDIN = Path("-")


class CheckScope(NamedTuple):
    paths: tuple[Path, ...]
    select: tuple[str, ...]
    ignore: tuple[str, ...]
    chapters: range | None
    baseline: Path | None
    no_baseline: bool
    stdin_filename: Path | None
    rule_folders: tuple[Path, ...]

    def validate(self) -> None:
        if _STDIN in self.paths and not self.stdin_filename:
            raise click.UsageError(tr("to read standard input, name its file with --stdin-filename"))
        if self.baseline and self.no_baseline:
            raise click.UsageError(tr("--baseline and --no-baseline do not go together"))
        if self.select and set(self.select) <= set(self.ignore):
            raise click.UsageError(
                tr("--ignore leaves out every rule that --select names, so nothing would be checked")
            )

    def request(self) -> Request:
        """Reads standard input, if that was asked for."""
        paths, buffers = self.paths, {}
        if name := self.stdin_filename:
            paths = tuple(name if path in (_STDIN, Path()) else path for path in paths)
            buffers[absolute(name)] = _read_stdin(name)
        return Request(
            paths,
            self.select,
            self.ignore,
            self.chapters,
            buffers=buffers,
            baseline=self.baseline or not self.no_baseline,
            rule_folders=self.rule_folders,
            may_fork=True,
            on_language=language.choose,
        )


def _read_stdin(name: Path) -> str:
    try:
        return decode(absolute(name), sys.stdin.buffer.read()).text
    except UnreadableError as error:
        raise StorylintError(tr("standard input cannot be read: {error}", error=error)) from None


options = parameters.gathered(
    "scope",
    CheckScope,
    parameters.paths,
    click.option("--select", **parameters.NAMES, metavar="RULES", help="Run only these rules or groups."),
    click.option("--ignore", **parameters.NAMES, metavar="RULES", help="Leave these rules or groups out."),
    click.option("--chapters", callback=parameters.chapter_range, metavar="A-B", help="Report on these chapters only."),
    click.option("--baseline", type=parameters.FILE, help="Hide the findings listed in this file."),
    click.option("--no-baseline", is_flag=True, help="Show findings even if the baseline lists them."),
    click.option("--stdin-filename", type=parameters.FILE, help="Read standard input as the text of this file."),
    parameters.rule_folders,
)
