"""Slips with variables that show in their uses alone."""

from storylint.formats.kleene.structure.usage import Usage
from storylint.model.logic import Kind, Variable


def mixups(usage: Usage) -> list[tuple[Variable, Variable]]:
    """Each flag and trait of one name of which one is tested, and only the other is ever given a value."""
    found = []
    for trait in usage.variables(Kind.TRAIT):
        flag = Variable(Kind.FLAG, trait.name)
        flag_is_used = flag in usage.reads or flag in usage.writes or flag in usage.starting
        if flag_is_used and (trait not in usage.starting or (flag in usage.reads and usage.has_no_source(flag))):
            found.append((flag, trait))
    return found


def lone_arrival_items(usage: Usage) -> list[Variable]:
    """The items that one node's `on_enter` gives, and that are named nowhere else."""
    return [
        item
        for item in usage.variables(Kind.ITEM)
        if len(usage.spans_of(item)) == 1 and item.name not in usage.maybe_read and not usage.is_opaque(item)
        if any(write.makes_true and not (write.site.option or write.site.event) for write in usage.writes_of(item))
    ]
