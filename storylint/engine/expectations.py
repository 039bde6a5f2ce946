"""Matches the `expect:` of the settings with the stories that were found, so that none goes untested in silence."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from storylint.engine.discovery import Found
from storylint.engine.report import NotChecked
from storylint.model.errors import SettingsError
from storylint.model.wording import quoted
from storylint.settings.model import Expectation, Settings
from storylint.source.files import shown_path
from storylint.source.problem import Problem
from storylint.translation.message import tr


def settings_of(found: Found) -> Settings:
    """With only the expectations that are about this story."""
    own = tuple(each for each in found.settings.expectations if _is_about(each, found))
    return found.settings if own == found.settings.expectations else replace(found.settings, expectations=own)


def unused_expectations(settings: Settings, stories: list[Found], paths: list[Path]) -> Iterator[NotChecked]:
    """Only what lies within the paths is judged. Raises SettingsError for a `story` that is none."""
    served = [found for found in stories if found.format and found.settings is settings]
    unused = [each for each in settings.expectations if not any(_is_about(each, found) for found in served)]
    names = quoted((shown_path(found.path) for found in served), "or")
    problems = [
        Problem(
            "schema-violation",
            f"`{each.story_at.readable}` is no branching story that is checked with these settings",
            each.story_at,
            f"name {names}" if names else None,
        )
        for each in unused
        if each.story and each.story_at and any(map(each.story.is_relative_to, paths))
    ]
    if problems:
        raise SettingsError(problems)
    if settings.path and any(map(settings.path.is_relative_to, paths)) and not all(each.story for each in unused):
        yield NotChecked(shown_path(settings.path), "expectation-failed", tr("`expect` is for branching stories"))


def _is_about(expectation: Expectation, found: Found) -> bool:
    """Any file of a story names it, and so does a folder that holds it."""
    return not (named := expectation.story) or found.path.is_relative_to(named) or named in found.files
