"""What is known of a name, in a few lines."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path

from storylint.analysis.base import Analysis
from storylint.analysis.branching import BranchingAnalysis
from storylint.formats.symbols import Symbol, SymbolTable
from storylint.model.wording import counted, listed
from storylint.output.phrases import WHY_UNDECIDED, playthrough
from storylint.output.safe import printable
from storylint.prover.results import Verdict
from storylint.source.text import Span

_MOST_LINES = 8


def describe(story: Analysis, symbols: SymbolTable, symbol: Symbol, path: Path, markdown: bool) -> str:
    """`path` is the file in which the writer points at it."""
    literal, known = _code_span if markdown else printable, symbols.describe(symbol)
    lines = [f"{known.noun.capitalize()} {literal(known.name)}" + (f": {literal(known.title)}" if known.title else "")]
    if known.goal and not symbols.definitions(symbol):
        lines = [f"There is no {known.noun} {literal(known.name)}."]
    elif known.goal and isinstance(story, BranchingAnalysis):
        lines += _verdict(story, known.goal, literal)
    for role, verb in known.verbs.items():
        if spans := symbols.spans(symbol, role):
            lines.append(f"{verb} on {_places(spans, path, literal)}.")
    return ("\n\n" if markdown else "\n").join(lines)


def _verdict(story: BranchingAnalysis, goal: tuple[str, ...], literal: Callable[[str], str]) -> Iterator[str]:
    if not (proof := story.verdict(*goal)):
        return
    if proof.verdict is Verdict.IMPOSSIBLE:
        is_linked = len(goal) > 1 or any(head.name == goal[0] for _, head in story.outline.graph.edges())
        reason = "every way to it is shut." if is_linked else f"no {story.words.link} leads to it."
        yield f"Impossible to reach: {literal(proof.reason.replace('`', '')) if proof.reason else reason}"
        if proof.free_text:
            yield "Free text could still open the way."
    elif proof.verdict is Verdict.UNDECIDED:
        yield f"Undecided: {WHY_UNDECIDED[proof.doubt or 'budget']}."
    elif not (witness := proof.witness):
        is_start = any(place.name == goal[0] for place in story.outline.starts)
        yield "Reachable: play starts here." if is_start else "Reachable before any choice is made."
    else:
        steps, is_shortest = story.shortened(goal[0], witness) if len(goal) == 1 else (witness, False)
        yield f"Reachable in {counted(len(steps), 'choice')}."
        yield f"Shortest route{'' if is_shortest else ' found'}: {literal(playthrough(steps))}"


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
