"""The nine cells of the decision grid, and the tier that they earn."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.formats.kleene.design.grid import CORNERS, RESPONSES, ROWS
from storylint.model.wording import counted, listed
from storylint.output.section import Data
from storylint.output.sections.lists import indented
from storylint.output.sections.scenario.common import choice_data, section, where
from storylint.output.table import table


def _measure(story: ScenarioAnalysis) -> Data:
    grid = story.design.grid
    cells = {
        cell: {
            "intent": intent,
            "response": response,
            "status": grid.status(cell),
            "estimated": grid.is_estimated(cell),
            "options": [
                {**choice_data(each.choice), "reason": each.reason, "estimated": each.estimated}
                for each in grid.evidence[cell]
            ],
        }
        for intent, row in ROWS.items()
        for response, cell in zip(RESPONSES, row, strict=True)
    }
    return {"tier": grid.tier, "lacks_for_bronze": grid.lacks_for_bronze, "cells": cells}


def _tell(grid: Data) -> Iterator[str]:
    cells = grid["cells"]
    rows = [(intent.title(), *(_box(cell, cells[cell]) for cell in row)) for intent, row in ROWS.items()]
    yield from table([("", *(f"World {response}" for response in RESPONSES)), *rows])
    if any(cell["estimated"] for cell in cells.values()):
        yield "* estimated: these options have no `cell`, so what the player means by them is a guess"
    scripted = [name for name, cell in cells.items() if cell["status"] == "scripted"]
    corners = sum(name in CORNERS for name in scripted)
    tally = f"{corners} of 4 corners, {len(scripted) - corners} of 5 other cells"
    if grid["tier"] is None:
        yield f"Tier: cannot be told, as some endings have no known type ({tally})"
    elif lacks := [name.title() if name in cells else f"a {name}" for name in grid["lacks_for_bronze"]]:
        yield f"Tier: below Bronze ({tally}); Bronze needs {listed(lacks)}"
    else:
        yield f"Tier: {grid['tier'].title()} ({tally})"
    examples = [
        (name.title(), f"{where(first)} {first['reason']}")
        for name, cell in cells.items()
        for first in cell["options"][:1]
    ]
    if examples:
        yield "For example:"
        yield from indented(table(examples))


def _box(name: str, cell: Data) -> str:
    if cell["status"] != "scripted":
        return f"{name.title()}: {'missing' if cell['status'] == 'missing' else 'by free text'}"
    return f"{name.title()}: {counted(len(cell['options']), 'option')}{'*' * cell['estimated']}"


SECTION = section("grid", "Decision grid", 100, _measure, _tell)
