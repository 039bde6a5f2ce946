"""What is known of a name, in a few lines."""

import re
from collections.abc import Callable, Iterator

from storylint.analysis.scenario import ScenarioAnalysis
from storylint.formats.kleene.prover.results import Verdict
from storylint.lsp.names import Role, Symbol, SymbolTable
from storylint.model.wording import counted, listed
from storylint.output.phrases import playthrough
from storylint.output.safe import printable

_MOST_LINES = 8
_VERBS: dict[str, dict[Role, str]] = {
    "flag": {"declares": "Declared", "gives": "Set", "takes": "Cleared", "uses": "Tested"},
    "item": {"declares": "Declared", "gives": "Gained", "takes": "Lost", "uses": "Tested"},
}
_DOUBTS = {
    "budget": "the search ran out of steps",
    "not understood": "it depends on a condition or an effect that storylint cannot read",
    "external": "it depends on something outside this file",
    "draft": "it depends on a part of the draft that is not yet written",
}


def describe(story: ScenarioAnalysis, names: SymbolTable, name: Symbol, markdown: bool) -> str:
    literal = _code_span if markdown else printable
    lines = _place(story, names, name, literal) if name.sort == "place" else _variable(names, name, literal)
    return ("\n\n" if markdown else "\n").join(lines)


def _place(story: ScenarioAnalysis, names: SymbolTable, name: Symbol, literal: Callable[[str], str]) -> Iterator[str]:
    place = story.scenario.place(name.text)
    if place is None:
        yield f"There is no node or ending {literal(name.text)}."
        return
    yield f"{names.noun(name).capitalize()} {literal(name.text)}" + (f": {literal(place.title)}" if place.title else "")
    proof = story.proofs.place(name.text)
    if proof.verdict is Verdict.IMPOSSIBLE:
        reason = "every way to it is shut." if proof.because else "no link leads to it."
        yield f"Impossible to reach: {literal(proof.reason.replace('`', '')) if proof.reason else reason}"
        if proof.free_text:
            yield "Free text could still open the way."
    elif proof.verdict is Verdict.UNDECIDED:
        yield f"Undecided: {_DOUBTS[proof.doubt or 'budget']}."
    elif not (witness := proof.witness):
        yield "Reachable: play starts here."
    else:
        from storylint.formats.kleene.design.routes import shortest_routes

        route = shortest_routes(story.design.playable, {name.text: witness})[name.text]
        yield f"Reachable in {counted(len(route.steps), 'choice')}."
        yield f"Shortest route{'' if route.is_shortest else ' found'}: {literal(playthrough(route.steps))}"


def _variable(names: SymbolTable, name: Symbol, literal: Callable[[str], str]) -> Iterator[str]:
    yield f"{name.sort.capitalize()} {literal(name.text)}"
    for role, verb in _VERBS[name.sort].items():
        if lines := list(dict.fromkeys(str(span.line) for span in names.spans(name, role))):
            more = [f"{len(lines) - _MOST_LINES} more"] if len(lines) > _MOST_LINES else []
            yield f"{verb} on line{'s' * (len(lines) > 1)} {listed([*lines[:_MOST_LINES], *more])}."


def _code_span(text: str) -> str:
    """Nothing in one is read as a link, an image or markup."""
    text = printable(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text or not text else f"`{text}`"
