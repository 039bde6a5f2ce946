"""`storylint graph`."""

from collections.abc import Iterator
from pathlib import Path

import click

from storylint.analysis.base import UnreadScenario
from storylint.analysis.branching import BranchingAnalysis
from storylint.cli import parameters
from storylint.cli.console import print_utf8, remark, save_lines
from storylint.engine.run import Request, Run
from storylint.engine.symbols import overview_of
from storylint.model.errors import StorylintError
from storylint.model.wording import listed
from storylint.output.graph.dot import dot_lines
from storylint.output.graph.drawing import Drawing, draw
from storylint.output.graph.mermaid import mermaid_lines
from storylint.output.phrases import location
from storylint.source.files import shown_path


def _svg_lines(drawing: Drawing) -> Iterator[str]:
    from storylint.output.graph.svg import svg_lines  # It loads Graphviz.

    return svg_lines(drawing)


_WRITERS = {"mermaid": mermaid_lines, "dot": dot_lines, "svg": _svg_lines}
_FORM_OF_SUFFIX = {".dot": "dot", ".gv": "dot", ".svg": "svg"}
_OTHER_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf")


@click.command("graph")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--format",
    "form",
    type=click.Choice(list(_WRITERS)),
    help="Mermaid, unless the output file ends in .dot, .gv or .svg.",
)
@click.option("-o", "--output", **parameters.REPLACED_FILE, help="Write the graph to this file.")
def command(file: Path, form: str | None, output: Path | None) -> None:
    """Draw a branching story as Mermaid, DOT or SVG, with its dead and trapping parts marked."""
    suffix = output.suffix.lower() if output else ""
    if suffix in _OTHER_PICTURES and not form:
        raise click.UsageError(f"storylint does not write {suffix} files; for a picture, name one that ends in .svg")
    story = _only_scenario(Run(Request((file,), baseline=False)))
    lines = _WRITERS[form or _FORM_OF_SUFFIX.get(suffix, "mermaid")](draw(overview_of(story)))
    if output:
        save_lines(lines, output)
    else:
        print_utf8(lines)


def _only_scenario(run: Run) -> BranchingAnalysis:
    scenarios = [shown_path(found.path) for found in run.discovery.stories if found.kind == "scenario"]
    if len(scenarios) > 1:
        raise StorylintError(f"a graph shows one story; name one of {listed(scenarios)}")
    for found, story in run.stories():
        if isinstance(story, BranchingAnalysis):
            return story
        if isinstance(story, UnreadScenario):
            for finding in run.lint(found, story):
                remark(f"{location(finding)}: {finding.message}")
            raise click.exceptions.Exit(1)
        if not scenarios:
            raise StorylintError(f"{shown_path(story.path)} is a manuscript; only a branching story has a graph")
    raise StorylintError("\n".join(run.report.failures))
