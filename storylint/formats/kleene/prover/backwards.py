"""Grows sets of states backwards through a program until nothing more can lead into them."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping
from heapq import heappop, heappush
from itertools import count

from storylint.formats.kleene.play.program import Choice
from storylint.formats.kleene.prover.diagrams import EVERYTHING, NOTHING, Diagram
from storylint.formats.kleene.prover.ground import Ground
from storylint.formats.kleene.prover.preimages import Preimages

Widen = Callable[[int, Diagram], Diagram]


class Closure:
    """For each place, the states from which a player can get into the targets.

    With a `region`, only its places are worked on, and leaving it counts as success. The end of the story is
    worked on first, which is quickest, unless `nearest_first` asks for the shortest ways.
    """

    def __init__(
        self,
        ground: Ground,
        preimages: Preimages,
        targets: Mapping[int, Diagram],
        region: Container[int] | None = None,
        unbounded_slots: int = 0,
        nearest_first: bool = False,
    ) -> None:
        self._ground = ground
        self.preimages = preimages
        self._region = region
        self._unbounded_slots = unbounded_slots
        self._nearest_first = nearest_first
        self._tickets = count()
        self._agenda: list[tuple[int, int, int]] = []
        self._stale: set[int] = set()
        self.sets: dict[int, Diagram] = {}
        self.history: dict[int, list[tuple[int, Diagram]]] = {}
        """What each set has been, and when. A state that joined at one time leads to one that joined earlier."""
        self.laps: Counter[int] = Counter()
        for place, target in targets.items():
            self.add(place, target)

    def at(self, place: int) -> Diagram:
        return self.sets.get(place, NOTHING) if self._region is None or place in self._region else EVERYTHING

    def add(self, place: int, states: Diagram, widen: Widen | None = None) -> None:
        box = self._ground.boxes[place]
        if box is None or states is NOTHING:
            return
        sets, old = self._ground.sets, self.sets.get(place, NOTHING)
        new = sets.either(old, sets.simplest_in(states, box, self._unbounded_slots))
        if new is old:
            return
        self.sets[place] = new = widen(place, new) if widen else new
        self.history.setdefault(place, []).append((ticket := next(self._tickets), new))
        if place not in self._stale:
            self._stale.add(place)
            stage = 0 if self._nearest_first else -self._ground.flow.component_of[place]
            heappush(self._agenda, (stage, ticket, place))

    def pull(self, choice: Choice, widen: Widen | None = None) -> None:
        ground = self._ground
        ground.meter.spend()
        if self.at(choice.place) is not EVERYTHING and choice.goal not in ground.impossible:
            self.add(choice.place, self.preimages.of_choice(choice, self.at), widen)

    def grow(self, widen: Widen | None = None) -> Iterator[int]:
        """Yields each place whose set has grown, before going on from it. The work can be left and taken up again."""
        while self._agenda:
            place = self._agenda[0][2]
            yield place
            place = heappop(self._agenda)[2]
            self._stale.remove(place)
            self.laps[place] += 1
            for choice in self._ground.flow.incoming[place]:
                self.pull(choice, widen)

    def grow_for(self, laps: int) -> bool:
        """Whether it came to an end before some place had grown that many times."""
        return all(self.laps[place] < laps for place in self.grow())
