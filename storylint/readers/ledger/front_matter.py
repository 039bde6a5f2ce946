"""What a writer declares without any tool: the cast in the settings, and the chapters' front matter."""

import re
from collections.abc import Iterator
from typing import TypeGuard

from storylint.model.ledger import (
    Alias,
    Appearance,
    Entity,
    Fate,
    Ledger,
    Manner,
    Mark,
    Origin,
    Reference,
    Thread,
    places_of,
)
from storylint.readers.ledger.record import chapters_in
from storylint.readers.ledger.vocabulary import cast_entry, weight_of
from storylint.readers.project import Project
from storylint.source import tree
from storylint.source.problem import Problem
from storylint.source.tree import Mapping, Scalar, Value

_NAME_KEYS = ("id", "name", "content")
_COMMA = re.compile(r"[,，、](?![^(（]*[)）])")


def read_cast(settings: Mapping) -> Ledger:
    entities, aliases = [], []
    for name, details in _named(settings, "cast"):
        block = details if isinstance(details, Mapping) else Mapping({}, name.span)
        entities.append(
            Entity(name.text, name.text, Origin.of(name.span), introduced=block.whole("introduced"), has_id=False)
        )
        listed = details.items if isinstance(details, tree.Sequence) else [details, *block.items("aliases")]
        aliases += [Alias(each.text, name.text, Origin.of(each.span)) for each in listed if _has_text(each)]
    return Ledger(entities=tuple(entities), aliases=tuple(aliases))


def read_appearances(project: Project, *, has_cast: bool) -> Ledger:
    appearances: list[Appearance] = []
    fates: list[Fate] = []
    for number, front in _front_matters(project):
        for key in ("characters", "mentions", "dies"):
            for written, origin in _people(front, key):
                name, present = cast_entry(written)
                manner = Manner.DECLARED if present and key != "mentions" else Manner.MENTIONED
                appearances.append(Appearance(name, number, origin, manner))
                if key == "dies":
                    fates.append(Fate(name, number, origin))
    references = (Reference(each.entity, each.chapter, each.origin, by_name=True) for each in appearances)
    return Ledger(appearances=tuple(appearances), references=tuple(references) if has_cast else (), fates=tuple(fates))


def with_declared_threads(project: Project, recorded: tuple[Thread, ...]) -> tuple[Thread, ...]:
    """Front matter may name a thread of the state files by its id or its text, and then outranks them."""
    declared: dict[str, Thread] = {}
    for number, front in _front_matters(project):
        for title, details in _named(front, "plants"):
            thread, block = (
                _thread(declared, title),
                details if isinstance(details, Mapping) else Mapping({}, title.span),
            )
            declared[_key(title.text)] = thread._replace(
                origin=thread.origin if thread.planted else Origin.of(title.span),
                planted=thread.planted or Mark(number, Origin.of(title.span)),
                due=_due(project, block.get("due", "due_chapter") if block is details else details) or thread.due,
                weight=weight_of(tier) if (tier := block.text("tier")) else thread.weight,
            )
        for title, _ in _named(front, "pays_off"):
            thread = _thread(declared, title)
            paid = thread.paid or Mark(number, Origin.of(title.span))
            declared[_key(title.text)] = thread._replace(paid=paid, closed=True)
    threads = []
    for thread in recorded:
        if own := declared.pop(_key(thread.id), None) or declared.pop(_key(thread.title), None):
            thread = thread._replace(
                planted=own.planted or thread.planted,
                due=own.due or thread.due,
                due_by_default=thread.due_by_default and not own.due,
                paid=own.paid or thread.paid,
                closed=own.closed or thread.closed,
            )
        threads.append(thread)
    return (*declared.values(), *threads)


def _front_matters(project: Project) -> Iterator[tuple[int, Mapping]]:
    return zip(places_of(project.chapters), (chapter.front_matter for chapter in project.chapters), strict=True)


def _named(block: Mapping, key: str) -> Iterator[tuple[Scalar, Value | None]]:
    """Names with their details, from a name, a list of names, `name: details`, or blocks that hold their name."""
    for item in block.items(key):
        if isinstance(item, Mapping):
            if name := item.scalar(*_NAME_KEYS):
                yield name, item
            else:
                yield from (entry for entry in item.entries.values() if _has_text(entry.key))
        elif _has_text(item):
            yield item, None


def _people(front: Mapping, key: str) -> Iterator[tuple[str, Origin]]:
    is_one_line = isinstance(front.get(key), Scalar)
    for name, _ in _named(front, key):
        for part in _COMMA.split(name.text) if is_one_line else [name.text]:
            if part.strip():
                yield part.strip(), Origin.of(name.span)


def _has_text(value: Value | None) -> TypeGuard[Scalar]:
    return isinstance(value, Scalar) and value.value is not None and bool(value.text.strip())


def _key(title: str) -> str:
    return " ".join(re.split(r"[\s_-]+", title.strip().casefold()))


def _thread(threads: dict[str, Thread], title: Scalar) -> Thread:
    return threads.get(_key(title.text)) or Thread(title.text, Origin.of(title.span), None, needs_plant=True)


def _due(project: Project, value: Value | None) -> Mark | None:
    if value is None or tree.is_empty(value):
        return None
    if isinstance(value, Scalar) and (numbers := chapters_in(value.text)):
        return Mark(max(numbers), Origin.of(value.span))
    message, help = "a plant's due chapter must be a chapter number", "write it as `{name: the brass key, due: 12}`"
    project.problems.append(Problem("schema-violation", message, value.span.first_line(), help))
    return None
