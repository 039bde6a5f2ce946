"""Spells out groups of rules. What is said of one rule outranks what is said of its group."""

from collections.abc import Collection
from dataclasses import replace

from storylint.engine.registry import Registry
from storylint.settings.model import PathIgnore, Settings


def with_groups_spelt_out(settings: Settings, registry: Registry) -> Settings:
    """Settings whose `rules` and `ignores` also name each rule of the groups that they name."""
    rules = dict(settings.rules)
    for name, general in settings.rules.items():
        for id in registry.groups.get(name, ()):
            own = settings.rules.get(id)
            rules[id] = own._replace(severity=own.severity or general.severity) if own else general
    ignores = tuple(
        PathIgnore(pattern, tuple(replace(name, text=id) for name in names for id in registry.meant_by(name.text)))
        for pattern, names in settings.ignores
    )
    return replace(settings, rules=rules, ignores=ignores)


def enabled_rules(ids: Collection[str], settings: Settings) -> set[str]:
    return {id for id in ids if id not in settings.rules or settings.rules[id].enabled}


def wanted_rules(
    ids: Collection[str], select: Collection[str], ignore: Collection[str], settings: Settings, registry: Registry
) -> set[str]:
    """To select a group turns it on, but for those of its rules that the settings turn off by their own id."""
    enabled = enabled_rules(ids, settings)
    left_on = enabled | (set(ids) - settings.written.mapping("rules").entries.keys())
    grouped = left_on & {id for name in select for id in registry.groups.get(name, ())} if select else enabled
    ignored = {id for name in ignore for id in registry.meant_by(name)}
    return (grouped - ignored) | (set(ids).intersection(select) - set(ignore))
