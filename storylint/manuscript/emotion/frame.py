"""The acts of a series, and the episodes in which each part of the architecture is due."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from storylint.model.pacing import Plan


class Stretch(NamedTuple):
    first: int
    last: int

    @property
    def length(self) -> int:
        return self.last - self.first + 1

    def holds(self, episode: int) -> bool:
        return self.first <= episode <= self.last

    def __str__(self) -> str:
        return f"episode {self.first}" if self.length == 1 else f"episodes {self.first}-{self.last}"


@dataclass(frozen=True)
class Frame:
    acts: dict[str, Stretch]
    """By name, such as `act II-A`."""
    opening: Stretch
    middle: Stretch
    climax: Stretch
    low_point: Stretch

    def window_of_need(self, layer: str) -> Stretch:
        return {"surface": self.opening, "deeper": self.middle, "deepest": self.climax}[layer]

    def window_of_ache(self, step: str) -> Stretch:
        windows = {"established": self.opening, "complicated": self.middle, "threatened": self.low_point}
        return windows.get(step, self.climax)

    def break_nearest(self, episode: int) -> int:
        """The last episode of the act that ends closest to this one."""
        return min((act.last for act in self.acts.values()), key=lambda last: abs(last - episode))


def equal_shares(length: int, count: int) -> list[Stretch]:
    """The acts of a book whose author did not say where they part."""
    ends = [-(-length * n // count) for n in range(count + 1)]
    return [Stretch(before + 1, last) for before, last in pairwise(ends)]


def frame_of(plan: Plan, low_point: int | None) -> Frame | None:
    """The author's acts if they span the series, or else four equal ones."""
    acts = sorted(Stretch(act.first, act.last) for act in plan.acts)
    planned = plan.planned_chapters.value if plan.planned_chapters else 0
    if len(acts) < 3 or acts[-1].last < planned:
        if planned < 4:
            return None
        acts = equal_shares(planned, 4)
    total = acts[-1].last
    lowest = low_point or (total * 3 + 2) // 4
    leeway = max(1, total // 20)
    return Frame(
        acts={f"act {name}": act for name, act in zip(_names(len(acts)), acts, strict=True)},
        opening=acts[0],
        middle=Stretch(acts[0].last + 1, acts[-1].first - 1),
        climax=acts[-1],
        low_point=Stretch(max(1, lowest - leeway), lowest + leeway),
    )


def _names(count: int) -> list[str]:
    classic = {3: ["I", "II", "III"], 4: ["I", "II-A", "II-B", "III"]}
    return classic.get(count) or [str(number) for number in range(1, count + 1)]
