"""Finds the rules: the built-in ones and plug-ins alike, through the entry point group `storylint.rules`."""

import importlib
import pkgutil
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path
from types import ModuleType

from storylint.engine.rule import BUILT_IN, LOCAL, Rule
from storylint.model.errors import StorylintError
from storylint.model.wording import quoted
from storylint.source.spelling import suggestion

GROUP = "storylint.rules"


@dataclass
class Registry:
    rules: dict[str, Rule] = field(default_factory=dict)
    """By id, in alphabetical order."""
    failures: list[str] = field(default_factory=list)
    """Plug-ins that could not be loaded."""

    @cached_property
    def groups(self) -> dict[str, list[str]]:
        """The ids of each group's rules. A name that is also a rule's id means that rule."""
        groups: dict[str, list[str]] = {}
        for rule in self.rules.values():
            if rule.group not in self.rules:
                groups.setdefault(rule.group, []).append(rule.id)
        return groups

    def meant_by(self, name: str) -> list[str]:
        return self.groups.get(name, [name])

    def check_name(self, name: str) -> None:
        """Raises StorylintError for what is neither a rule nor a group."""
        if name in self.rules or name in self.groups:
            return
        if hint := not suggestion(name, self.rules) and suggestion(name, self.groups):
            raise StorylintError(f"there is no rule or group `{name}`; {hint}")
        self.named(name)

    def named(self, id: str) -> Rule:
        if id not in self.rules:
            kin = [other for other in self.rules if f"-{id}-" in f"-{other}-"]
            hint = suggestion(id, self.rules) or (
                f"did you mean {quoted(kin, 'or')}?" if kin else "`storylint rules` lists them"
            )
            raise StorylintError(f"there is no rule `{id}`; {hint}")
        return self.rules[id]


_every_entry_point = cache(entry_points)


def installed(group: str) -> EntryPoints:
    """Listing the packages takes a while, so it is done once for all groups."""
    return _every_entry_point().select(group=group)


@cache
def load_registry(local_folders: tuple[Path, ...] = ()) -> Registry:
    """`local_folders` hold a project's own rules. Loading them runs their code, so only the user may name them."""
    registry = Registry()
    points = sorted(installed(GROUP), key=lambda point: (point.value != BUILT_IN, point.name))
    if not points or points[0].value != BUILT_IN:
        raise StorylintError("storylint's own rules are not installed; install it again with pip")
    for point in points:
        _load(registry, point.value, point.load)
    for folder in local_folders:
        if not folder.is_dir():
            raise StorylintError(f"there is no folder of rules at {folder}")
        for path in sorted(folder.glob("*.py")):
            _load(registry, path.name, partial(_import_file, path))
    registry.rules = dict(sorted(registry.rules.items()))
    return registry


def _load(registry: Registry, name: str, load: Callable[[], object]) -> None:
    try:
        loaded = load()
        for rule in _rules_in(loaded):
            if not name.startswith(f"{BUILT_IN}."):  # The tests vouch for these, and every run would pay for it.
                rule.validate()
            if registry.rules.setdefault(rule.id, rule) is not rule:
                registry.failures.append(f"the plug-in `{name}` has a rule `{rule.id}`, but that id is taken")
    except (Exception, SystemExit) as error:
        registry.failures.append(f"the plug-in `{name}` could not be loaded: {type(error).__name__}: {error}")
        return
    if isinstance(loaded, ModuleType) and hasattr(loaded, "__path__"):
        for module in pkgutil.iter_modules(loaded.__path__, f"{loaded.__name__}."):
            if not module.name.endswith("__main__"):
                _load(registry, module.name, partial(importlib.import_module, module.name))


def _rules_in(loaded: object) -> Iterator[Rule]:
    if isinstance(loaded, ModuleType):
        loaded = vars(loaded).values()
    candidates = loaded if isinstance(loaded, Iterable) else [loaded]
    return (candidate for candidate in candidates if isinstance(candidate, Rule))


def _import_file(path: Path) -> ModuleType:
    module = ModuleType(f"{LOCAL}{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    # Not the import system, which would leave a __pycache__ among the writer's files.
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module
