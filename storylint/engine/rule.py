"""A rule: a generator of faults, with its id, its options and its documentation."""

import inspect
import re
import typing
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import Any, Literal

from storylint.analysis.base import Analysis
from storylint.analysis.branching import BranchingAnalysis
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.analysis.scenario import ScenarioAnalysis
from storylint.engine.plugins import BUILT_IN, LOCAL
from storylint.formats.kleene.format import FORMAT as KLEENE
from storylint.model.fault import Fault, Unchecked
from storylint.model.severity import Severity

ANY_FORMAT = "*"
Check = Callable[..., Iterable[Fault | Unchecked]]
Target = Literal["genre", "acts", "emotion"]
"""What an author can choose for a manuscript to be held against."""
_STORY_KINDS = {kind.__name__: kind for kind in (Analysis, BranchingAnalysis, ManuscriptAnalysis, ScenarioAnalysis)}
_ID = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*")


@dataclass(frozen=True)
class Rule:
    id: str
    severity: Severity
    needs_proofs: bool
    check: Check
    declared_group: str | None = None
    declared_formats: tuple[str, ...] | None = None
    advice: bool = False
    """Its notes are opinions on craft."""
    advice_for: Target | None = None
    """To choose this is to ask for its advice."""

    @cached_property
    def group(self) -> str:
        """Unless declared: a built-in rule's folder, `local` for a project's own, or a plug-in's package."""
        package, *inner = self.check.__module__.split(".")
        default = inner[0] if package == BUILT_IN else "local" if package.startswith(LOCAL) else package
        return self.declared_group or default.replace("_", "-").lower()

    @cached_property
    def formats(self) -> tuple[str, ...]:
        """The branching formats that it runs on. A rule that does not say may be older than all but Kleene."""
        if self.declared_formats is not None:
            return self.declared_formats
        if BranchingAnalysis in self.targets:
            return (ANY_FORMAT,)
        return () if self.targets == (ManuscriptAnalysis,) else (KLEENE.name,)

    @property
    def is_for_named_formats_only(self) -> bool:
        """Then it may take `Analysis` in order to be given their unreadable stories too, and gets no manuscript."""
        is_named = self.declared_formats is not None and ANY_FORMAT not in self.declared_formats
        return is_named and ManuscriptAnalysis not in self.targets

    def runs_on(self, story: Analysis) -> bool:
        if story.format is None:
            return not self.is_for_named_formats_only and isinstance(story, self.targets)
        return (story.format in self.formats or ANY_FORMAT in self.formats) and isinstance(story, self.targets)

    @cached_property
    def _hints(self) -> dict[str, Any]:
        """Of the parameters only, and the kinds of story need no import: it may stand under TYPE_CHECKING."""
        written = {name: hint for name, hint in inspect.get_annotations(self.check).items() if name != "return"}
        known = {**_STORY_KINDS, **getattr(inspect.unwrap(self.check), "__globals__", {})}
        return typing.get_type_hints(SimpleNamespace(__annotations__=written), known)

    def validate(self) -> None:
        """Raises, with what to change, if the rule cannot be called."""
        if not inspect.signature(self.check).parameters or not all(
            isinstance(kind, type) and issubclass(kind, Analysis) for kind in self.targets
        ):
            raise TypeError(
                f"the first parameter of `{self.id}` must be a BranchingAnalysis, ScenarioAnalysis, "
                "ManuscriptAnalysis or Analysis"
            )
        for name, (_, default) in self.options.items():
            if default is inspect.Parameter.empty:
                raise TypeError(f"the option `{name}` of `{self.id}` needs a default")

    @cached_property
    def targets(self) -> tuple[type[Analysis], ...]:
        first = next(iter(inspect.signature(self.check).parameters), "")
        hint = self._hints.get(first, Analysis)
        return typing.get_args(hint) or (hint,)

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
    id: str,
    severity: Severity | str = Severity.WARNING,
    *,
    needs_proofs: bool = False,
    group: str | None = None,
    formats: str | Iterable[str] | None = None,
    advice: bool | Target = False,
) -> Callable[[Check], Rule]:
    """Makes a rule of a generator.

    Its first parameter's annotation says which stories it runs on. The others are its options, and have defaults.
    `needs_proofs` tells the editor to run it after the quick rules. `formats` names the branching formats that it
    is for, or is `"*"` for all. `advice` says that its notes are opinions on craft, which are shown only on request;
    in place of True it may name the target by choosing which an author requests them.
    """
    if not _ID.fullmatch(id):
        raise ValueError(f"a rule id is lower-case words joined by hyphens, not {id!r}")
    if group is not None and not _ID.fullmatch(group):
        raise ValueError(f"a group's name is lower-case words joined by hyphens, not {group!r}")
    names = None if formats is None else (formats,) if isinstance(formats, str) else tuple(formats)
    target = None if isinstance(advice, bool) else advice
    if target is not None and target not in typing.get_args(Target):
        raise ValueError(f"`advice` is True, False or one of {typing.get_args(Target)}, not {advice!r}")
    return lambda check: Rule(id, Severity(severity), needs_proofs, check, group, names, bool(advice), target)
