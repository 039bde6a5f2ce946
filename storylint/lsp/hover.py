"""What is known of a name, in a few lines."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path

from storylint.analysis.base import Analysis
from storylint.analysis.scenario import ScenarioAnalysis
from storylint.formats.symbols import Symbol, SymbolTable
from storylint.model.wording import counted, listed
from storylint.output.phrases import playthrough
from storylint.output.safe import printable
from storylint.prover.results import Verdict
from storylint.source.text import Span

_MOST_LINES = 8
_DOUBTS = {
    "budget": "the search ran out of steps",
    "not understood": "it depends on a condition or an effect that storylint cannot read",
    "external": "it depends on something outside this file",
    "draft": "it depends on a part of the draft that is not yet written",
}


def describe(story: Analysis, symbols: SymbolTable, symbol: Symbol, path: Path, markdown: bool) -> str:
    """`path` is the file in which the writer points at it."""
    literal, known = _code_span if markdown else printable, symbols.describe(symbol)
    lines = [f"{known.noun.capitalize()} {literal(known.name)}" + (f": {literal(known.title)}" if known.title else "")]
    if known.is_place and not symbols.definitions(symbol):
        lines = [f"There is no {known.noun} {literal(known.name)}."]
    elif known.is_place and isinstance(story, ScenarioAnalysis):
        lines += _verdict(story, known.name, literal)
    for role, verb in known.verbs.items():
        if spans := symbols.spans(symbol, role):
            lines.append(f"{verb} on {_places(spans, path, literal)}.")
    return ("\n\n" if markdown else "\n").join(lines)


def _verdict(story: ScenarioAnalysis, name: str, literal: Callable[[str], str]) -> Iterator[str]:
    proof = story.proofs.place(name)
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
        route = story.design.shortest_routes({name: witness})[name]
        yield f"Reachable in {counted(len(route.steps), 'choice')}."
        yield f"Shortest route{'' if route.is_shortest else ' found'}: {literal(playthrough(route.steps))}"


def _places(spans: list[Span], home: Path, literal: Callable[[str], str]) -> str:
    """Such as "lines 3 and 9; line 2 of `cellar.ink`"."""
    places = list(dict.fromkeys((span.path, span.line) for span in sorted(spans, key=lambda span: span.path != home)))
    parts = []
    for path, alike in groupby(places[:_MOST_LINES], lambda place: place[0]):
        lines = [str(line) for _, line in alike]
        file = "" if path == home else f" of {literal(path.name)}"
        parts.append(f"line{'s' * (len(lines) > 1)} {listed(lines, most=_MOST_LINES)}{file}")
    return "; ".join([*parts, f"and {len(places) - _MOST_LINES} more"] if len(places) > _MOST_LINES else parts)


def _code_span(text: str) -> str:
    """Nothing in one is read as a link, an image or markup."""
    text = printable(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text or not text else f"`{text}`"
