"""What every proof about one program stands on."""

from storylint.formats.kleene.play.program import Program
from storylint.formats.kleene.play.turns import begin
from storylint.formats.kleene.prover.bounds import Bounds
from storylint.formats.kleene.prover.diagrams import Diagrams
from storylint.formats.kleene.prover.flow import Flow
from storylint.formats.kleene.prover.preimages import Override, Preimages
from storylint.formats.kleene.prover.steps import Meter
from storylint.formats.kleene.prover.timing import Timing


class Ground:
    def __init__(self, program: Program, meter: Meter) -> None:
        self.program = program
        self.meter = meter
        self.flow = Flow(program)
        self.sets = Diagrams(len(program.scales), meter)
        self.starts = [state for origin in program.origins for state in begin(program, origin)]
        self._timing = Timing(program)
        bounds = Bounds(self.flow, self._timing, meter, self.starts)
        self.boxes = [box if place in self.flow.rank else None for place, box in enumerate(bounds.boxes)]
        self.rebooked = sorted(bounds.rebooked)
        self.maybe = self.preimages()
        self.surely = self.preimages(surely=True)
        self.is_exact = not self._timing.tangled
        """Whether `maybe` and `surely` are known to agree."""
        self.impossible = {place for place, box in enumerate(self.boxes) if box is None}
        """The goals proved impossible so far."""
        possible = {
            choice.goal
            for place, box in zip(program.places, self.boxes, strict=True)
            for choice in place.choices
            if box and box.where(choice.guard)
        }
        self.impossible.update(goal for goal in program.options.values() if goal not in possible)

    def preimages(self, override: Override | None = None, surely: bool = False, in_order: bool = False) -> Preimages:
        return Preimages(self.program, self._timing, self.sets, override, surely, in_order)
