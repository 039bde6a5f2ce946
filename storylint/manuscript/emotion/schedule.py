"""Reads the `emotion:` block of the settings, which has already been held against its schema."""

import re
from collections.abc import Iterator

from storylint.manuscript.emotion import terms
from storylint.manuscript.project import Project
from storylint.model.emotion import (
    ACHE_STEPS,
    NEED_LAYERS,
    Ache,
    Anchor,
    Catharsis,
    CharacterNeed,
    Cliffhanger,
    EmotionSchedule,
    StagePoint,
)
from storylint.model.pacing import Declared
from storylint.source.problem import Problem
from storylint.source.text import Span
from storylint.source.tree import Mapping, Scalar

_PARTS = ("anchors", "needs", "ache", "relationship", "catharsis", "cliffhangers")
_HYBRID_PART = re.compile(r"[^+,\s](?:[^+,]*[^+,\s])?")


def read_schedule(project: Project) -> EmotionSchedule:
    written, problems = project.settings.written, project.problems
    block = written.mapping("emotion")
    return EmotionSchedule(
        at=written.entries["emotion"].key.span if any(part in block for part in _PARTS) else None,
        anchors=tuple(_anchors(block.mapping("anchors"), problems)),
        protagonists={name: entry.key.span for name, entry in block.mapping("needs").entries.items()},
        needs=tuple(_needs(block.mapping("needs"))),
        ache=_ache(block, problems),
        low_point=block.whole("low_point"),
        stages=tuple(
            StagePoint(stage, episode, at)
            for entry, episode, at in _by_episode(block, "relationship")
            if (stage := terms.RELATIONSHIP_STAGES.read(entry.scalar("stage"), problems))
        ),
        catharses=tuple(
            Catharsis(size, episode, at)
            for entry, episode, at in _by_episode(block, "catharsis")
            if (size := terms.CATHARSIS_SIZES.read(entry.scalar("size"), problems))
        ),
        cliffhangers=tuple(
            Cliffhanger(
                terms.CLIFFHANGER_TYPES.read(entry.scalar("type"), problems), episode, entry.truth("major", False), at
            )
            for entry, episode, at in _by_episode(block, "cliffhangers")
        ),
    )


def _by_episode(block: Mapping, key: str) -> list[tuple[Mapping, int, Span]]:
    dated = [
        (entry, episode, entry.span.first_line())
        for entry in block.mappings(key)
        if (episode := entry.whole("episode")) is not None
    ]
    return sorted(dated, key=lambda each: each[1])


def _anchors(anchors: Mapping, problems: list[Problem]) -> Iterator[Anchor]:
    for name, entry in anchors.entries.items():
        written = [part for scalar in anchors.scalars(name) for part in _hybrid_parts(scalar)]
        types = dict.fromkeys(term for part in written if (term := terms.ANCHOR_TYPES.read(part, problems)))
        yield Anchor(name, tuple(types), entry.value.span.first_line())


def _hybrid_parts(scalar: Scalar) -> Iterator[Scalar]:
    offset = scalar.span.text.find(scalar.text)
    for part in _HYBRID_PART.finditer(scalar.text):
        start = scalar.span.start + offset + part.start()
        at = scalar.span.source.span(start, start + len(part[0])) if offset >= 0 else scalar.span
        yield Scalar(part[0], part[0], at)


def _needs(protagonists: Mapping) -> Iterator[CharacterNeed]:
    for name in protagonists.entries:
        layers = protagonists.mapping(name)
        for layer in NEED_LAYERS:
            if layers.get(layer):
                detail = layers.mapping(layer)
                want = layers.text(layer) or detail.text("want")
                yield CharacterNeed(name, layer, want, _episode(detail, "revealed"), layers.entries[layer].key.span)


def _ache(block: Mapping, problems: list[Problem]) -> Ache | None:
    if not block.get("ache"):
        return None
    ache = block.mapping("ache")
    steps = {step: episode for step in ACHE_STEPS if (episode := _episode(ache, step))}
    return Ache(terms.ACHE_TYPES.read(ache.scalar("type"), problems), steps, block.entries["ache"].key.span)


def _episode(owner: Mapping, key: str) -> Declared[int] | None:
    scalar = owner.scalar(key)
    return Declared(scalar.whole, scalar.span) if scalar and scalar.whole is not None else None
