"""What a scenario loses when a key or an id is written twice."""

import re
from collections.abc import Iterator
from dataclasses import replace

from storylint.model import causes
from storylint.source.problem import Problem, Related
from storylint.source.text import Span
from storylint.source.tree import Mapping

_REFERENCE = re.compile(
    r"""\b(?:(?:blocked_)?next(?:_node)?|discovery|constraint|limbo|flag|item|event_id)["']?:[ \t]*["']?([\w.-]+)"""
)


def with_losses(problem: Problem) -> Problem:
    """Marks a duplicate key as the cause of whatever only the replaced block linked to or gave."""
    if problem.rule != "duplicate-key" or not problem.related:
        return problem
    names = _REFERENCE.findall(_block_at(problem.related[0].at, before=problem.at.start))
    return replace(problem, explains=tuple(map(causes.unread, dict.fromkeys(names))))


def repeated_locations(world: Mapping) -> Iterator[Problem]:
    """Locations are a list, so YAML itself does not notice an id that comes twice."""
    firsts: dict[str, Span] = {}
    for name in filter(None, (location.scalar("id") for location in world.mappings("locations"))):
        if (first := firsts.setdefault(name.text, name.span)) != name.span:
            message = f"the location `{name.text}` is defined twice, and this one replaces the first"
            related = (Related(first, "first defined here"),)
            yield Problem("duplicate-key", message, name.span, "rename one of them, or join the two", related)


def _block_at(key: Span, before: int) -> str:
    """The text from a key to the next line that is indented no deeper. The tree no longer holds it."""
    indent = key.source.position(key.start)[1] - 1
    sibling = re.compile(rf"[\r\n](?: {{0,{indent}}}[^\s#-])")
    end = sibling.search(key.source.text, key.start, before + 1)
    return key.source.text[key.start : end.start() if end else before]
