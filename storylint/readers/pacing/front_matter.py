"""What a chapter declares at its top."""

from storylint.model.pacing import ChapterPlan, Declared
from storylint.readers.pacing.values import beat_counts, hook_strength, hook_type, is_placeholder, level
from storylint.source.problem import Problem
from storylint.source.tree import Mapping, Scalar, Sequence, Value


def read_front_matter(front: Mapping, problems: list[Problem]) -> ChapterPlan:
    hook = front.mapping("hook")
    return ChapterPlan(
        tension=_tension(front.get("tension", "tension_level"), problems),
        beats=beat_counts(front.get("beats")),
        hook=hook_type(front.scalar("hook_type"), hook.scalar("type"), front.scalar("hook")),
        hook_strength=hook_strength(front.scalar("hook_strength") or hook.scalar("strength")),
    )


def _tension(value: Value | None, problems: list[Problem]) -> Declared[tuple[float, ...]] | None:
    if value is None or (isinstance(value, Scalar) and is_placeholder(value)):
        return None
    items = value.items if isinstance(value, Sequence) else [value]
    if wrong := next((item for item in items if level(item) is None), None):
        shown = f"`{wrong.text}`" if isinstance(wrong, Scalar) and 0 < len(wrong.text) <= 30 else "this"
        message = f"{shown} is not a tension from 1 to 10, so this chapter's tension is not taken from here"
        help = "write one number, as in `tension: 6`, or one for each scene, as in `tension: [3, 5, 8]`"
        problems.append(Problem("invalid-tension", message, wrong.span.first_line(), help))
        return None
    return Declared(tuple(filter(None, map(level, items))), value.span) if items else None
