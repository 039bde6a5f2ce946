"""Guided play: one long walk that always takes the choice it has taken least. It uses up once-only choices."""

from collections import Counter

from storylint.program.blocks import Offer
from storylint.prover.player import Visit
from storylint.prover.visits import Visits


def tour(visits: Visits, start: Visit, patience: int, taken: Counter[Offer]) -> None:
    """It backs out of an ending, and stops once `patience` turns in a row have passed nothing new."""
    path: list[tuple[Visit, set[int]]] = [(start, set())]
    idle = 0
    while path and idle < patience:
        visit, tried = path[-1]
        menu = visit.position.menu
        if not (untried := [index for index in visit.position.moves if index not in tried]):
            path.pop()
            continue
        tried.add(index := min(untried, key=lambda index: taken[menu[index].offer]))
        taken[menu[index].offer] += 1
        reached, turns = len(visits.first), visits.player.turns
        outcomes = visits.take(visit, index)
        is_new = len(visits.first) > reached or taken[menu[index].offer] == 1
        idle = 0 if is_new else idle + visits.player.turns - turns
        if waiting := [each for each in outcomes if each.position.moves]:
            path.append((waiting[taken[menu[index].offer] % len(waiting)], set()))
