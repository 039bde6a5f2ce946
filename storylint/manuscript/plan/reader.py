"""Reads what an author declared about pacing. Settings outrank front matter, which outranks state files."""

from dataclasses import fields, replace

from storylint.manuscript.plan.book import read_book
from storylint.manuscript.plan.front_matter import read_front_matter
from storylint.manuscript.plan.state import chapter_records
from storylint.manuscript.project import Project
from storylint.model.pacing import ChapterPlan, Plan


def read_plan(project: Project) -> Plan:
    recorded: dict[int, ChapterPlan] = {}
    for number, plan in chapter_records(project):
        recorded[number] = _over(recorded[number], plan) if number in recorded else plan
    by_chapter = {}
    written: dict[int, ChapterPlan] = {}
    for chapter in project.chapters:
        plan = read_front_matter(chapter.front_matter, project.problems)
        if chapter.number is not None:
            if chapter.number in recorded:
                plan = _over(plan, recorded[chapter.number])
            written.setdefault(chapter.number, plan)
        by_chapter[chapter] = plan
    chapters = {number: plan for number, plan in sorted((recorded | written).items()) if plan != ChapterPlan()}
    return replace(read_book(project), chapters=chapters, by_chapter=by_chapter)


def _over(upper: ChapterPlan, lower: ChapterPlan) -> ChapterPlan:
    """`upper`, with its gaps filled from `lower`."""
    if upper.tension:
        lower = replace(lower, peak_tension=None)  # It belongs to the average that was outranked.
    return ChapterPlan(**{each.name: getattr(upper, each.name) or getattr(lower, each.name) for each in fields(upper)})
