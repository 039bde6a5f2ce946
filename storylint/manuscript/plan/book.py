"""What is declared about the whole book: its genre, planned length and acts."""

import re
from dataclasses import replace

from storylint.manuscript.plan.marks import authored
from storylint.manuscript.plan.state import arc_file
from storylint.manuscript.plan.values import MOST_CHAPTERS, chapter_number, is_placeholder, level_range
from storylint.manuscript.project import Project
from storylint.model.pacing import Act, Declared, Plan
from storylint.source.problem import UnreadableError
from storylint.source.tree import Mapping, Scalar, Sequence, Value
from storylint.source.yaml import parse_yaml

_MOST_ACTS = 100
_SPAN = re.compile(r"\s*([0-9]{1,6})\s*(?:[-–~]\s*([0-9]{1,6})\s*)?")
_FRONT_MATTER = re.compile(r"---[ \t]*\r?\n(.*?)^---", re.DOTALL | re.MULTILINE)
_REGRESSION = re.compile("회귀|regression|重生", re.IGNORECASE)


def read_book(project: Project) -> Plan:
    settings = project.settings.written
    novel, state = project.json_mapping("meta/project.json"), project.json_mapping(".webnovel/state.json")
    run, structure = project.json_mapping("meta/ralph-state.json"), project.json_mapping("plot/structure.json")
    found = [
        _story_page(project),
        novel,
        state and state.mapping("project_info"),
        state and state.mapping("project"),
        project.json_mapping("project_data.json"),
        run,
        authored(arc_file(project, "beat-counter.json")),
    ]
    records = [record for record in found if record]
    genre = next(filter(None, map(_genre, [settings, *records])), None)
    if "chapters" in settings:  # Even 0, which says that the length is open.
        planned = _length(settings.get("chapters"))
    else:
        lengths = (_length(record.get("target_chapters", "num_chapters", "total_chapters")) for record in records)
        planned = next(filter(None, lengths), None)
    acts = _acts(settings) or _with_recorded_ranges(_acts(structure), project)
    count = None if acts else _act_count([record for record in (structure, run, novel) if record], planned)
    return Plan(genre, planned, acts, act_count=count, novel_id=novel.text("id") if novel else None)


def _story_page(project: Project) -> Mapping | None:
    """The front matter of `story.md`, if it can be read."""
    path = project.root / "story.md"
    try:
        source = project.files.read(path) if project.files.is_file(path) else None
        fenced = source and _FRONT_MATTER.match(source.text)
        return parse_yaml(source, *fenced.span(1)).top if source and fenced else None
    except UnreadableError:
        return None


def _genre(record: Mapping) -> Declared[tuple[str, ...]] | None:
    main, sub = (
        [scalar for scalar in record.scalars(*keys) if not is_placeholder(scalar)]
        for keys in (("genre",), ("sub_genre", "sub-genre"))
    )
    if not main:
        return None
    # A regression serial is filed as fantasy, with regression as its sub-genre.
    leading = [scalar for scalar in sub if _REGRESSION.search(scalar.text)]
    names = dict.fromkeys(scalar.text.strip() for scalar in (*leading, *main, *sub))
    return Declared(tuple(names), main[0].span)


def _length(value: Value | None) -> Declared[int] | None:
    """A count, or the upper end of a range."""
    span = _span(value)
    return Declared(span[1], value.span) if value and span and span[1] > 0 else None


def _span(value: Value | None) -> tuple[int, int] | None:
    ends: list[int | None] = []
    if isinstance(value, Sequence):
        ends = [chapter_number(item) for item in value.items]
    elif isinstance(value, Mapping):
        keys = (("start", "from", "start_chapter"), ("end", "to", "end_chapter"))
        ends = [chapter_number(value.get(*names)) for names in keys]
    elif isinstance(value, Scalar):
        written = _SPAN.fullmatch(value.text)
        ends = [int(end) for end in written.groups() if end] if written else [chapter_number(value)]
    known = [end for end in ends if end is not None]
    return (min(known), max(known)) if known and len(known) == len(ends) else None


def _acts(record: Mapping | None) -> tuple[Act, ...]:
    acts = []
    for position, act in enumerate(record.mappings("acts") if record else [], 1):
        if span := _span(act.get("chapters")) or _span(act):
            number = chapter_number(act.get("act_number", "number", "act")) or position
            tension = act.get("tension")
            acts.append(Act(number, *span, (tension or act).span.first_line(), level_range(tension)))
    return tuple(sorted(acts, key=lambda act: act.first))


def _with_recorded_ranges(acts: tuple[Act, ...], project: Project) -> tuple[Act, ...]:
    curve = arc_file(project, "tension-curve.json") if acts else None
    ranged = []
    for act in acts:
        summary = authored(curve.mapping("act_summary").get(str(act.number))) if curve else None
        written = summary.get("expected_range") if summary and not act.tension else None
        if written and (tension := level_range(written)):
            act = replace(act, tension=tension, at=written.span.first_line())
        ranged.append(act)
    return tuple(ranged)


def _act_count(records: list[Mapping], planned: Declared[int] | None) -> int | None:
    for record in records:
        count, each = record.whole("total_acts"), record.whole("chapters_per_act")
        if not count and planned and each and 0 < each <= MOST_CHAPTERS:
            count = -(-planned.value // each)
        if count and 0 < count <= _MOST_ACTS:
            return count
    return None
