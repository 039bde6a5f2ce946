"""A rule: a generator of faults, with its id, its options and its documentation."""

import inspect
import re
import typing
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from storylint.analysis.base import Analysis
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.fault import Fault, Severity, Unchecked

Check = Callable[..., Iterable[Fault | Unchecked]]
_STORY_KINDS = {kind.__name__: kind for kind in (Analysis, ManuscriptAnalysis, ScenarioAnalysis)}
_ID = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*")


@dataclass(frozen=True)
class Rule:
    id: str
    severity: Severity
    needs_proofs: bool
    check: Check

    @cached_property
    def _hints(self) -> dict[str, Any]:
        """Of the parameters only, and the kinds of story need no import: it may stand under TYPE_CHECKING."""
        written = {name: hint for name, hint in inspect.get_annotations(self.check).items() if name != "return"}
        known = {**_STORY_KINDS, **getattr(inspect.unwrap(self.check), "__globals__", {})}
        return typing.get_type_hints(SimpleNamespace(__annotations__=written), known)

    def validate(self) -> None:
        """Raises, with what to change, if the rule cannot be called."""
        if not inspect.signature(self.check).parameters or not all(
            isinstance(kind, type) and issubclass(kind, Analysis)
            for kind in typing.get_args(self.target) or [self.target]
        ):
            raise TypeError(
                f"the first parameter of `{self.id}` must be a ScenarioAnalysis, ManuscriptAnalysis or Analysis"
            )
        for name, (_, default) in self.options.items():
            if default is inspect.Parameter.empty:
                raise TypeError(f"the option `{name}` of `{self.id}` needs a default")

    @cached_property
    def target(self) -> type[Analysis]:
        first = next(iter(inspect.signature(self.check).parameters), "")
        return typing.cast(type[Analysis], self._hints.get(first, Analysis))

    @cached_property
    def options(self) -> dict[str, tuple[Any, Any]]:
        """The type and default of each."""
        parameters = list(inspect.signature(self.check).parameters.values())[1:]
        return {each.name: (self._hints.get(each.name, type(each.default)), each.default) for each in parameters}

    @property
    def documentation(self) -> str:
        return inspect.getdoc(self.check) or self.id

    @property
    def summary(self) -> str:
        return " ".join(self.documentation.split("\n\n")[0].split())


def rule(
    id: str, severity: Severity | str = Severity.WARNING, *, needs_proofs: bool = False
) -> Callable[[Check], Rule]:
    """Makes a rule of a generator.

    Its first parameter's annotation says which stories it runs on. The others are its options, and have defaults.
    `needs_proofs` tells the editor to run it after the quick rules.
    """
    if not _ID.fullmatch(id):
        raise ValueError(f"a rule id is lower-case words joined by hyphens, not {id!r}")
    return lambda check: Rule(id, Severity(severity), needs_proofs, check)
