"""`storylint graph`."""

from pathlib import Path

import click

from storylint.analysis.base import UnreadScenario
from storylint.analysis.scenario import ScenarioAnalysis
from storylint.cli import parameters
from storylint.cli.console import print_or_save, remark
from storylint.engine.run import Request, Run
from storylint.model.errors import StorylintError
from storylint.model.finding import shown_path
from storylint.model.wording import listed
from storylint.output.graph.dot import dot_lines
from storylint.output.graph.drawing import draw
from storylint.output.graph.mermaid import mermaid_lines
from storylint.output.phrases import location

_WRITERS = {"mermaid": mermaid_lines, "dot": dot_lines}
_DOT_SUFFIXES = (".dot", ".gv")


@click.command("graph")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--format",
    "form",
    type=click.Choice(list(_WRITERS)),
    help="Mermaid, unless the output file ends in .dot or .gv.",
)
@click.option("-o", "--output", **parameters.REPLACED_FILE, help="Write the graph to this file.")
def command(file: Path, form: str | None, output: Path | None) -> None:
    """Draw a scenario as Mermaid or DOT, with its dead and trapping parts marked."""
    story = _only_scenario(Run(Request((file,), baseline=False)))
    lines = _WRITERS[form or ("dot" if output and output.suffix in _DOT_SUFFIXES else "mermaid")](draw(story))
    print_or_save(lines, output)


def _only_scenario(run: Run) -> ScenarioAnalysis:
    scenarios = [shown_path(found.path) for found in run.discovery.stories if found.kind == "scenario"]
    if len(scenarios) > 1:
        raise StorylintError(f"a graph shows one scenario; name one of {listed(scenarios)}")
    for found, story in run.stories():
        if isinstance(story, ScenarioAnalysis):
            return story
        if isinstance(story, UnreadScenario):
            for finding in run.lint(found, story):
                remark(f"{location(finding)}: {finding.message}")
            raise click.exceptions.Exit(1)
        if not scenarios:
            raise StorylintError(f"{shown_path(story.path)} is a manuscript; only a branching scenario has a graph")
    raise StorylintError("\n".join(run.report.failures))
