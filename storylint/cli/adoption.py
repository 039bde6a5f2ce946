"""The parts of `check` that change files: fixes and the baseline."""

import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import click

from storylint.cli.console import print_lines, print_utf8, remark
from storylint.engine.baseline import DEFAULT_NAME, write_baseline
from storylint.engine.cache import Cache
from storylint.engine.confinement import Confinement, require_no_link_out
from storylint.engine.fixing import mend
from storylint.engine.hit import Hit
from storylint.engine.run import Request, Run
from storylint.model.errors import StorylintError
from storylint.output.safe import printable
from storylint.source.files import absolute, shown_path
from storylint.translation.message import joined, tr, trn


def write_fixes(request: Request, cache: Cache) -> list[str]:
    """Gives the reason for each file that could not be written."""
    failures, files = [], mend(request, cache)
    stories = Run(request, cache).discovery.stories if files else ()
    confinement = Confinement(request.paths, [found.root for found in stories if found.root])
    for file in files:
        try:
            confinement.require(file.original.path, file.original.path.parent)
            file.write()
        except StorylintError as error:
            failures.append(str(error))
        else:
            remark(
                trn(
                    "Mended {count:,} place in {path}.",
                    "Mended {count:,} places in {path}.",
                    file.edits,
                    path=shown_path(file.original.path),
                )
            )
    return failures


def print_mended(request: Request, cache: Cache) -> None:
    """For standard input: the mended text goes to standard output, and no file is touched."""
    [(path, text)] = request.buffers.items()
    mended = {file.original.path: file.text for file in mend(request, cache)}
    sys.stdout.buffer.write(mended.get(path, text).encode())


def show_diff(request: Request, cache: Cache) -> int:
    """The exit status: 1 if anything would change."""
    from storylint.output.diff import diff_lines

    files = mend(request, cache)
    for line in (line for file in files for line in diff_lines(file)):
        body = line.removesuffix("\r")
        print_utf8(["\t".join(map(printable, body.split("\t"))) + line[len(body) :]])
    places = sum(file.edits for file in files)
    remark(
        trn("--fix would mend {count:,} place.", "--fix would mend {count:,} places.", places)
        if files
        else tr("--fix would change nothing.")
    )
    return int(bool(files))


def record_baseline(request: Request, chosen: Path | None, cache: Cache, advise: bool = True) -> None:
    if request.select or request.ignore or request.chapters is not None:
        raise click.UsageError(tr("a baseline is of whole stories: leave out --select, --ignore and --chapters"))
    run = Run(replace(request, baseline=False), cache)
    if failures := run.check().failures:
        raise StorylintError(joined("\n", [*failures, tr("no baseline was written, since it would be incomplete")]))
    baselines: dict[Path, dict[Path, list[Hit]]] = defaultdict(dict)
    confinement = Confinement(request.paths)
    named = {found.settings.baseline for found in run.hits}
    for found, hits in run.hits.items():
        home = found.settings.path.parent if found.settings.path else Path()
        path = absolute(chosen or found.settings.baseline or home / DEFAULT_NAME)
        if found.settings.path and not chosen:
            confinement.require(path, home)
        else:
            require_no_link_out(path)
        baselines[path].setdefault(found.path, []).extend(hits)
    for path, stories in baselines.items():
        print_lines(
            [
                printable(
                    trn(
                        "Recorded {count:,} fault in {path}.",
                        "Recorded {count:,} faults in {path}.",
                        write_baseline(path, stories),
                        path=shown_path(path),
                    )
                )
            ]
        )
        if advise and path not in named:
            print_lines(
                [
                    printable(
                        tr(
                            "To apply it everywhere, add `baseline: {path}` to the storylint.yaml beside it.",
                            path=path.name,
                        )
                    )
                ]
            )
