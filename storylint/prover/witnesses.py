"""Playthroughs as they are shown: without needless detours, and replayed in the program as it was lowered."""

from collections.abc import Callable, Hashable
from functools import partial

from storylint.program.blocks import Choice, Program
from storylint.program.interpreter import Interpreter, loaded
from storylint.program.states import Drawn, MenuItem, State, Turn
from storylint.prover.player import Visit
from storylint.prover.prover import Prover
from storylint.prover.results import Move, Playthrough

_TURNS_FOR_SHORTENING = 600
_LONG_WAY = 30


class Witnesses:
    """The ways to different goals mostly begin alike, so each turn is played and replayed only once."""

    def __init__(self, original: Program, prover: Prover) -> None:
        self._prover = prover
        self._interpreter = Interpreter(original)
        self._taken: dict[Hashable, Visit | None] = {}
        self._replayed: dict[Visit, tuple[Turn, Move | None, bool]] = {}

    def shortened(self, goal: Visit, will_do: Callable[[list[Visit]], bool]) -> list[Visit]:
        """The visits on the way to the goal, or on a shorter way that will do as well. The root comes first."""
        way = goal.lineage()
        turns, start = _TURNS_FOR_SHORTENING + len(way), 1
        later = _later_positions(way)
        while start < len(way) - 1 and turns > 0:
            ends = [end for end in later[way[start].position.location] if end > start]
            for end in dict.fromkeys([*ends[:-2:-1], *ends[len(ends) // 2 :][:1], *ends[:1]]):
                rest = self._followed(way[start], way[end + 1 :])
                turns -= len(rest)
                if len(rest) == len(way) - end and will_do(shorter := [*way[:start], *rest]):
                    way = shorter
                    later = _later_positions(way)
                    break
            else:
                start += 1
        return self._trimmed_from_end(way, will_do)

    def _trimmed_from_end(self, way: list[Visit], will_do: Callable[[list[Visit]], bool]) -> list[Visit]:
        """On a long way, only the last rounds of a loop are cheap to try without."""
        turns, start = _TURNS_FOR_SHORTENING if len(way) > _LONG_WAY else 0, len(way) - 2
        while start > 0 and turns > 0:
            location = way[start].position.location
            ends = (end for end in range(start + 1, len(way)) if way[end].position.location == location)
            rest = self._followed(way[start], way[end + 1 :]) if (end := next(ends, 0)) else []
            turns -= 1 + len(rest)
            if rest and len(rest) == len(way) - end and will_do(shorter := [*way[:start], *rest]):
                way = shorter
            start -= 1
        return way

    def playthrough(self, way: list[Visit], last: Choice | None = None) -> Playthrough:
        """With `last`, it goes on to take that choice, if the player is the one to take it."""
        for visit in way[1:]:
            if visit not in self._replayed:
                self._replayed[visit] = self._replay(visit)
        (first, _, needs_luck), state = self._replayed[way[1]], self._replayed[way[-1]][0].state
        moves = [move for visit in way[2:] if (move := self._replayed[visit][1])]
        if item := next((item for item in _certain(state) if item.offer.choice is last), None):
            moves.append(_move(state, item, (), False))
        entry = self._interpreter.program.entries[way[1].index]
        return Playthrough(entry, first.draws, needs_luck, tuple(moves), state, partial(self._interpreter.value, state))

    def _followed(self, start: Visit, steps: list[Visit]) -> list[Visit]:
        """Takes the same choices, with the same draws, from another state, for as long as that can be done."""
        way = [start]
        for step in steps:
            assert step.parent and step.turn
            offer = step.parent.position.menu[step.index].offer
            if (key := (way[-1], offer, step.turn.draws)) not in self._taken:
                position = way[-1].position
                indexes = [index for index in position.moves if position.menu[index].offer is offer]
                self._taken[key] = self._prover.player.repeat(way[-1], indexes[0], step)[0] if indexes else None
            if not (after := self._taken[key]):
                break
            way.append(after)
        return way

    def _replay(self, visit: Visit) -> tuple[Turn, Move | None, bool]:
        assert visit.parent and visit.turn
        dice, needs_luck = loaded(visit.turn.draws), self._needs_luck(visit)
        if visit.parent.parent is None:
            [turn], move = self._interpreter.begin(self._interpreter.program.entries[visit.index], dice), None
        else:
            state = self._replayed[visit.parent][0].state
            item = _certain(state)[list(visit.parent.position.moves).index(visit.index)]
            [turn] = self._interpreter.take(state, item, dice)
            move = _move(state, item, turn.draws, needs_luck)
        offered = [[item.offer.choice for item in _certain(each)] for each in (turn.state, visit.state)]
        assert offered[0] == offered[1], "a witness must replay"
        return turn, move, needs_luck

    def _needs_luck(self, visit: Visit) -> bool:
        assert visit.parent and visit.turn
        if all(luck.by_player for luck, _ in visit.turn.draws):
            return False
        key = self._prover.abstraction.key
        own = [drawn for drawn in visit.turn.draws if drawn[0].by_player]
        return any(
            other.turn
            and [drawn for drawn in other.turn.draws if drawn[0].by_player] == own
            and (key(other) != key(visit) or other.turn.trail != visit.turn.trail)
            for other in self._prover.player.take(visit.parent, visit.index)
        )


def _later_positions(way: list[Visit]) -> dict[Hashable, list[int]]:
    found: dict[Hashable, list[int]] = {}
    for position, visit in enumerate(way):
        found.setdefault(visit.position.location, []).append(position)
    return found


def _certain(state: State) -> list[MenuItem]:
    return [item for item in state.menu if item.is_certain]


def _move(state: State, item: MenuItem, draws: tuple[Drawn, ...], needs_luck: bool) -> Move:
    """The ways of taking one choice stand on the menu as one."""
    index, previous = -1, None
    for each in _certain(state):
        index += each.offer.variant is None or each.offer.choice is not previous
        previous = each.offer.choice
        if each is item:
            break
    offer = item.offer
    return Move(offer.choice, offer.variant, item.text, index, draws, needs_luck)
