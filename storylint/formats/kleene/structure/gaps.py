"""Flags, items and events that a scenario counts on, and that no play makes true."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from storylint.formats.kleene.structure.attribution import Attribution
from storylint.formats.kleene.structure.possibilities import Because
from storylint.formats.kleene.structure.twins import TwinIndex
from storylint.formats.kleene.structure.unread_names import UnreadNames
from storylint.formats.kleene.structure.usage import Read, Usage, Write
from storylint.model import causes
from storylint.model.fault import Fault
from storylint.model.logic import Kind, Variable
from storylint.model.severity import Severity
from storylint.source.problem import Related
from storylint.source.spelling import near_twin
from storylint.source.text import Span

Case = Literal["self-locked", "out of reach", "needed", "tested", "removed"]


@dataclass(frozen=True)
class Gap:
    variable: Variable
    needs: tuple[Read, ...]
    """The tests that need it to be true."""
    other_tests: tuple[Read, ...]
    removals: tuple[Write, ...]
    sources: tuple[Write, ...]
    """What would make it true. None of these is in reach."""
    self_locked: bool
    because: Because
    twin: Variable | None
    """A variable that is made true, and whose name is nearly the same."""
    is_slip: bool
    """The twin is never tested, so the two are surely one."""
    namesake: Variable | None
    """A variable of the same name that is made true, but is of another kind or location."""

    @property
    def uses(self) -> list[Span]:
        """The most telling first."""
        tests = (read.test.span for read in (*self.needs, *self.other_tests))
        return list(dict.fromkeys((*tests, *(write.effect.span for write in self.removals))))

    @property
    def case(self) -> Case:
        if self.self_locked:
            return "self-locked"
        if self.sources:
            return "out of reach"
        return "needed" if self.needs else "tested" if self.other_tests else "removed"

    def fault(self, message: str, help: str, *other_causes: str) -> Fault:
        """Only a gap that shuts something keeps its rule's severity."""
        _, name, place = self.variable
        sources = (Related(write.effect.span, "no player gets here") for write in self.sources)
        twin = (causes.misspelt(self.twin),) if self.twin else ()
        return Fault(
            message,
            self.uses[0],
            self.hint or help,
            (*dict.fromkeys(sources), *(Related(span, "also used here") for span in self.uses[1:])),
            subject=name if place is None else f"{place}.{name}",
            severity=None if self.needs else Severity.WARNING,
            explains=(causes.never_true(self.variable), *twin),
            because=(*self.because, *other_causes),
        )

    @property
    def hint(self) -> str | None:
        if self.twin:
            return f"did you mean `{self.twin.name}`?"
        if other := self.namesake:
            where = f" of `{other.place}`" if isinstance(other.place, str) else ""
            return f"did you mean the {other.kind} `{other.name}`{where}? It has conditions and consequences of its own"
        return None


def find_gaps(usage: Usage, attribution: Attribution, unread: UnreadNames) -> Iterator[Gap]:
    variables = [each for each in usage.variables(*Kind) if usage.is_followed(each)]
    supplied = dict.fromkeys(each for each in variables if not usage.has_no_source(each))
    by_name = {variable.name: variable for variable in reversed(supplied)}
    names = TwinIndex(by_name)
    for variable in variables:
        reads, writes = usage.reads_of(variable), usage.writes_of(variable)
        # Tests that a player can come to are named first.
        needs = sorted((read for read in reads if read.needs_true), key=lambda read: not attribution.is_met(read.site))
        self_locked = variable in attribution.self_locked
        twin = None
        if usage.has_no_source(variable) and (reads or writes):
            because = unread.causes_of(variable.name)
            kin = (each for each in names.like(variable.name) if variable._replace(name=each) in supplied)
            if name := near_twin(variable.name, kin):
                twin = variable._replace(name=name)
        elif self_locked:
            because = ()
        elif not (because := attribution.of_supply(variable)) or not needs or not attribution.is_met(needs[0].site):
            continue
        yield Gap(
            variable,
            needs=tuple(needs),
            other_tests=tuple(read for read in reads if not read.needs_true),
            removals=tuple(write for write in writes if not write.makes_true),
            sources=tuple(write for write in writes if write.makes_true),
            self_locked=self_locked,
            because=because,
            twin=twin,
            is_slip=twin is not None and not usage.reads_of(twin),
            namesake=by_name.get(variable.name) if usage.has_no_source(variable) else None,
        )
