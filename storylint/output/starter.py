"""The text of the files that `storylint init` writes."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from storylint.analysis.base import Analysis
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.engine.baseline import DEFAULT_NAME
from storylint.manuscript.slips.doubt import Remedy
from storylint.model.story import Manuscript
from storylint.model.wording import counted
from storylint.output.safe import printable

HOOK = """\
repos:
  - repo: local
    hooks:
      - id: storylint
        name: storylint
        entry: storylint check --allow-no-story
        language: system
        stages: [pre-commit, pre-merge-commit, pre-push, manual]
        pass_filenames: false
        always_run: true
        verbose: true
"""
BASELINE = f"""\
# Faults listed in this file are not shown. `storylint check --write-baseline` renews it.
baseline: {DEFAULT_NAME}
"""
_MOST_LISTED = 10
_FOR_SCENARIOS = """\
# While a scenario is half written, links to unwritten nodes become one note of what is left to write.
# draft: true
"""
_AVOID = """\
# Words and old names to avoid, each with its replacement.
# avoid: {Tobin: Ansel}
"""
_EXCLUDE = """\
# Paths that are no part of a story, written as in .gitignore.
# exclude: [notes/]
"""
_RULES = """\
# Each rule can be off, a note, a warning or an error. `storylint rules` lists them.
# rules:
#   flag-never-checked: off
"""
_UNCLEAR = """\
# Which files are the chapters was unclear. This settles it by a guess: check it with `storylint check --show-files`.
"""


def starter_settings(stories: Sequence[Analysis], folder: Path) -> str:
    """What a project's own files declare is offered as a comment: a setting would outrank their later changes."""
    manuscripts = [story.manuscript for story in stories if isinstance(story, ManuscriptAnalysis)]
    found = [f"#   {printable(_described(story, folder))}\n" for story in stories[:_MOST_LISTED]]
    found += [f"#   and {len(stories) - _MOST_LISTED} more\n"] * (len(stories) > _MOST_LISTED)
    blocks = ["# Settings for storylint. All are optional; take the `#` off a line to use it.\n"]
    blocks += ["".join(["# Found here:\n", *found])] if found else []
    blocks += _for_manuscripts(manuscripts) if manuscripts or not stories else ()
    blocks += [_cast(stories)] if manuscripts else []
    blocks += [_FOR_SCENARIOS] if len(manuscripts) < len(stories) or not stories else []
    remedy = layout_settings(stories, folder)
    blocks += [_UNCLEAR + "".join(f"{printable(line)}\n" for line in remedy.lines())] if remedy.lines() else []
    return "\n".join([*blocks, *[_EXCLUDE] * (not remedy.exclude), *[_RULES] * (not remedy.turns_rule_off)])


def layout_settings(stories: Sequence[Analysis], folder: Path) -> Remedy:
    """What lifts the doubt about each story that will follow the settings in `folder`."""
    remedies = [
        story.layout_remedy(folder)
        for story in stories
        if isinstance(story, ManuscriptAnalysis)
        and all(chapter.path.is_relative_to(folder) for chapter in story.chapters)
        and not (story.settings.path and folder in story.settings.path.parent.parents)
    ]
    return Remedy(
        [pattern for each in remedies for pattern in each.exclude],
        [pattern for each in remedies for pattern in each.include],
        any(each.turns_rule_off for each in remedies),
    )


def _cast(stories: Sequence[Analysis]) -> str:
    """Several books have no one cast, and one that is declared already needs no other."""
    books = [story for story in stories if isinstance(story, ManuscriptAnalysis)]
    is_wanted = len(books) == 1 and not books[0].manuscript.ledger.entities
    names = books[0].slips.likely_cast() if is_wanted else []
    cast = f"# Those who speak most often. Names in the cast are checked for slips.\n# cast: [{', '.join(names)}]\n\n"
    return (cast if names else "") + _AVOID


def _described(story: Analysis, folder: Path) -> str:
    size = f", {counted(len(story.chapters), 'chapter')}" if isinstance(story, ManuscriptAnalysis) else ""
    path = Path(os.path.relpath(story.path, folder)).as_posix()
    return f"{'this folder' if path == '.' else path} ({story.kind}{size})"


def _for_manuscripts(manuscripts: list[Manuscript]) -> Iterator[str]:
    languages = {manuscript.language for manuscript in manuscripts if manuscript.chapters}
    language = f"language: {min(languages)}" if len(languages) == 1 else "# language: en"
    plan = manuscripts[0].plan if len(manuscripts) == 1 else None
    genre = printable(json.dumps(", ".join(plan.genre.value), ensure_ascii=False)) if plan and plan.genre else "romance"
    planned = plan.planned_chapters.value if plan and plan.planned_chapters else 40
    yield f"# The language of the story: en, ko or zh.\n{language}\n"
    yield f"# A genre sets the beats that readers expect: romance, fantasy, regression or thriller.\n# genre: {genre}\n"
    yield f"# How many chapters you plan.\n# chapters: {planned}\n"
    yield (
        "# Your acts, each with the range of tension (1 to 10) that its chapters should keep to.\n"
        f"# acts:\n#   - {{chapters: [1, {max(1, planned // 4)}], tension: [2, 5]}}\n"
    )
