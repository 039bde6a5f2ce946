"""Puts the report of `storylint analyze` together from its sections."""

import importlib
import pkgutil
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, NamedTuple

from storylint.analysis.base import Analysis, UnreadScenario
from storylint.analysis.branching import BranchingAnalysis
from storylint.engine.damage import damaged_files
from storylint.engine.report import NotChecked, Report, unchecked_lines
from storylint.engine.run import Run
from storylint.model.errors import StorylintError
from storylint.model.version import VERSION
from storylint.model.wording import listed
from storylint.output import sections
from storylint.output.json import error_data, finding_data, story_heading
from storylint.output.phrases import location, with_where
from storylint.output.safe import printable
from storylint.output.section import Findings, Section
from storylint.source.files import shown_path
from storylint.source.spelling import suggestion
from storylint.translation.language import translated
from storylint.translation.message import joined, term, tr

NOT_CHECKED = tr("Not checked")
_OVERVIEW = ("verdicts", "soft-locks", "endings", "ranges")
_LONGEST_IN_OVERVIEW = 20


@cache
def all_sections() -> list[Section[Any]]:
    modules = pkgutil.walk_packages(sections.__path__, f"{sections.__name__}.")
    found = (getattr(importlib.import_module(module.name), "SECTION", None) for module in modules)
    return sorted((section for section in found if section), key=lambda section: (section.order, section.name))


def chosen_sections(names: Sequence[str]) -> list[Section[Any]]:
    known = list(dict.fromkeys(section.name for section in all_sections()))
    # `soft_locks` is the JSON's spelling, and `soft-locks` the command line's.
    by_spelling = {name.replace("_", "-"): name for name in known}
    for name in names:
        if name.replace("_", "-") not in by_spelling:
            hint = suggestion(name, known) or tr("the sections are {items}", items=listed(known, most=len(known)))
            raise StorylintError(tr("there is no section `{name}`; {hint}", name=name, hint=hint))
    wanted = {by_spelling[name.replace("_", "-")] for name in names}
    return [section for section in all_sections() if not wanted or section.name in wanted]


def sections_for(story: Analysis, only: Sequence[str]) -> list[Section[Any]]:
    """Of two with one name, the one that is made for the story's own format."""
    fitting = [section for section in chosen_sections(only) if isinstance(story, section.target)]
    own = {section.name for section in fitting if section.target is type(story)}
    return [section for section in fitting if section.target is type(story) or section.name not in own]


def examined(run: Run) -> Iterator[tuple[Analysis, Findings]]:
    """Each story, with a way to get its findings that runs the rules at most once."""
    for found, story in run.stories():
        yield story, cache(partial(run.lint, found, story))


def unread(run: Run) -> list[NotChecked]:
    """What the run has passed over whole. That one rule could not finish says nothing about a report."""
    return [entry for entry in run.report.unchecked if entry.rule == "*"]


@contextmanager
def guarded(run: Run, story: Analysis, name: str) -> Iterator[None]:
    """Times a section. If it crashes, that is reported and the others go on."""
    with run.guard(tr("the section `{section}`", section=name), story.path), run.stopwatch.step(name):
        yield


def story_data(
    run: Run, story: Analysis, findings: Findings, only: Sequence[str] = (), witnesses: bool = True
) -> dict[str, Any]:
    data = story_heading(story.kind, shown_path(story.path), story.format)
    if isinstance(story, UnreadScenario):
        undecided = {"verdicts": [], "soft_locks": {"verdict": "undecided", "found": []}}
        return {**data, **undecided, "unreadable": [finding_data(finding) for finding in findings()]}
    for section in sections_for(story, only):
        with guarded(run, story, section.name):
            measure = section.data if witnesses else section.without_witnesses or section.data
            data |= measure(story, findings)
    return data


def analysis_data(run: Run, only: Sequence[str] = (), witnesses: bool = True) -> dict[str, Any]:
    stories, damaged = [], []
    for story, findings in examined(run):
        stories.append(story_data(run, story, findings, only, witnesses))
        damaged += damaged_files(story)
    unchecked = [entry._asdict() for entry in (*unread(run), *damaged)]
    return {"version": VERSION, "stories": stories, "unchecked": unchecked, **error_data(run.report.failures)}


class TextReport(NamedTuple):
    lines: list[str]
    remarks: list[str]
    """What was not checked, where the lines are to be pasted elsewhere and so cannot say it."""


def analysis_text(run: Run, only: Sequence[str] = (), in_full: bool = False) -> TextReport:
    chosen = chosen_sections(only)
    is_bare = len(only) == 1 and any(section.bare for section in chosen) and len(run.discovery.stories) == 1
    lines, damaged = [], []
    for index, (story, findings) in enumerate(examined(run)):
        if not is_bare:
            lines += [""] * bool(index)
            lines.append(f"# {printable(shown_path(story.path))} ({translated(term('story', story.kind))})")
        lines += _story_lines(run, story, findings, only, in_full, is_bare)
        damaged += damaged_files(story)
    notices = list(map(printable, unchecked_lines(Report(unchecked=[*unread(run), *damaged]))))
    if is_bare or not notices:
        return TextReport(lines, notices)
    return TextReport([*lines, "", f"# {translated(NOT_CHECKED)}", *(f"  {line}" for line in notices)], [])


def _story_lines(
    run: Run, story: Analysis, findings: Findings, only: Sequence[str], in_full: bool, is_bare: bool
) -> Iterator[str]:
    """Unless it is asked for in full or by sections, the report on a branching story is an overview."""
    if isinstance(story, UnreadScenario):
        yield from (
            printable(with_where(joined(": ", (location(finding), finding.message)), finding)) for finding in findings()
        )
        return
    fitting = sections_for(story, only)
    if not fitting:
        yield translated(tr("A {story} has no such section.", story=term("story", story.kind)))
    is_overview = isinstance(story, BranchingAnalysis) and not (only or in_full)
    for section in (each for each in fitting if each.name in _OVERVIEW or not is_overview):
        lines: list[str] = []
        with guarded(run, story, section.name):
            lines = [printable(line) for line in section.text(story, findings)]
        if is_overview and (rest := len(lines) - _LONGEST_IN_OVERVIEW) > 1:
            lines[-rest:] = [f"... and {rest:,} more lines, with `--only {section.name}`"]
        if is_bare:
            yield from lines
        elif lines or only:
            yield from ("", f"## {translated(section.title)}")
            yield from (f"  {line}".rstrip() for line in lines or [translated(tr("Nothing to show."))])
    if is_overview:
        others = listed((each.name for each in fitting if each.name not in _OVERVIEW), most=len(fitting))
        more = f"`--only all` shows everything, and `--only NAME` one of {others}."
        yield from (
            "",
            *textwrap.wrap(more, 100, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False),
        )
