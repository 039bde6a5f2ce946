"""`storylint rules`."""

from pathlib import Path

import click

from storylint.cli import parameters
from storylint.cli.console import complain, print_json, print_lines
from storylint.engine.registry import load_registry
from storylint.output.rule_docs import applies_to
from storylint.output.table import table


@click.command("rules")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@parameters.rule_folders
def command(form: str, rule_folders: tuple[Path, ...]) -> None:
    """List the rules, with their default severities."""
    registry = load_registry(rule_folders)
    rows = [(rule.id, rule.severity.value, applies_to(rule), rule.summary) for rule in registry.rules.values()]
    if form == "json":
        print_json(
            {"rules": [dict(zip(("id", "severity", "applies_to", "summary"), row, strict=True)) for row in rows]}
        )
    else:
        print_lines(table(rows))
    for failure in registry.failures:
        complain(failure)
    raise click.exceptions.Exit(2 if registry.failures else 0)
