"""What stated figures should come to."""

import math
import re

from storylint.model.ledger import Debt, Figure
from storylint.model.manuscript import Chapter

_HEADING = re.compile(r"^#.*", re.MULTILINE)
_CENT = 0.011


def worked_out(figure: Figure) -> float:
    if figure.operation == "highest":
        return max(figure.parts)
    if figure.operation == "lowest":
        return min(figure.parts)
    return math.fsum(figure.parts) / (len(figure.parts) if figure.operation == "mean" else 1)


def adds_up(figure: Figure) -> bool:
    """A mean may be rounded, or cut off, at the last digit that is written."""
    if figure.operation != "mean":
        return math.isclose(figure.stated, worked_out(figure))
    decimals = len(str(figure.stated).partition(".")[2])
    error = worked_out(figure) - figure.stated
    step = 10.0 ** -min(decimals, 6)
    return -step / 2 - 1e-9 <= error < (step if decimals else step / 2 + 1e-9)


def raw_length(chapter: Chapter) -> int:
    """As webnovel-writer counts: all but the headings, in characters with the spaces, or in English words."""
    text = _HEADING.sub("", chapter.extent.text).strip()
    return len(text.split()) if chapter.language == "en" else len(text)


def owed(debt: Debt, chapters: int) -> float:
    try:
        return (debt.original or 0) * math.pow(1 + debt.rate, chapters)
    except OverflowError:
        return math.inf


def times_compounded(debt: Debt) -> int | None:
    """How many chapters of interest give the debt's amount. None if no number does."""
    if not debt.original or not debt.amount or debt.amount / debt.original <= 0:
        return None
    growth = math.log1p(debt.rate) if debt.rate > 1e-6 else math.inf
    times = max(round((math.log(abs(debt.amount)) - math.log(abs(debt.original))) / growth), 0)
    return times if math.isclose(owed(debt, times), debt.amount, rel_tol=0.005, abs_tol=_CENT) else None
