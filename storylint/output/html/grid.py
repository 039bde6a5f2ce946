"""The decision grid, three by three."""

from collections.abc import Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.formats.kleene.design.grid import RESPONSES, ROWS, Grid
from storylint.model.wording import counted, listed
from storylint.output.html.markup import Html, clipped, sentence, tag

_INTENTS = {"chooses": "The player acts", "unknown": "The player explores", "avoids": "The player retreats"}
_ANSWERS = {"permits": "The world permits", "indeterminate": "The world leaves it open", "blocks": "The world blocks"}


def decision_grid(story: ScenarioAnalysis) -> Iterator[Html]:
    grid = story.design.grid
    yield tag("p.lead", f"The kinds of outcome that the options offer. {_tier(grid)}")
    head = tag("tr", tag("td"), (tag("th", _ANSWERS[response], scope="col") for response in RESPONSES))
    rows = (
        tag("tr", tag("th", _INTENTS[intent], scope="row"), (_cell(grid, cell) for cell in row))
        for intent, row in ROWS.items()
    )
    yield tag("div.scroll", tag("table.grid", head, rows))
    if any(map(grid.is_estimated, grid.evidence)):
        yield tag("p.quiet", sentence("Estimated: the options have no `cell`, so what the player means is a guess."))


def _tier(grid: Grid) -> str:
    if grid.tier is None:
        return "The tier cannot be told, as some endings have no known type."
    if lacks := [name.title() if name in grid.evidence else f"a {name}" for name in grid.lacks_for_bronze]:
        return f"For Bronze, the first of three tiers, the story still needs {listed(lacks)}."
    return f"Of Bronze, Silver and Gold, they earn {grid.tier.title()}."


def _cell(grid: Grid, cell: str) -> Html:
    status, evidence = grid.status(cell), grid.evidence[cell]
    if status == "scripted":
        choice = evidence[0].choice
        state = "✓ " + counted(len(evidence), "option") + ", estimated" * grid.is_estimated(cell)
        detail = f"“{clipped(choice.option.text or choice.option.id, 70)}” at `{clipped(choice.node.id, 40)}`"
    elif status == "improvised":
        state, detail = "by free text", ""
    else:
        state, detail = "missing", f"To fill it, {grid.advice(cell)}."
    return tag(f"td.{status}", tag("strong", cell.title()), tag("span.state", state), tag("p", sentence(detail)))
