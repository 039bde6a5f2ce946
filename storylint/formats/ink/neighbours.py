"""What the other ink files of a project tell about a story."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from storylint.formats.ink.compile import Compiled
from storylint.formats.ink.entries import InkFiles
from storylint.formats.ink.locating import locate
from storylint.formats.ink.skim import skim
from storylint.formats.ink.symbols import Symbol
from storylint.source.files import Files
from storylint.source.problem import Problem


class Neighbours:
    def __init__(self, found: InkFiles, files: Files) -> None:
        self._found = found
        self._files = files
        self._stories = found.neighbours

    def mention(self, word: str) -> bool:
        """Whether the word stands anywhere in their code."""
        return any(word in skim(self._files, path).code for story in self._stories for path in story.files)

    def sharing(self, variables: Iterable[Symbol]) -> dict[Symbol, bool]:
        """The variables whose file other stories include too, and whether any story may assign them."""

        @cache
        def assigned(home: Path) -> set[str] | None:
            paths = {path for story in self._stories if home in story.files for path in story.files}
            skims = [skim(self._files, path) for path in (*paths, *self._found.files)]
            return set().union(*(each.maybe_assigned for each in skims)) if paths else None

        return {each: each.name in names for each in variables if (names := assigned(each.at.path)) is not None}

    def home_of(self, name: str) -> Path | None:
        """A file at or below the entry's folder that declares the name, and has no story of its own around it."""
        loose = (story.path for story in self._stories if len(story.files) == 1)
        near = (path for path in loose if path.is_relative_to(self._found.path.parent))
        return next((path for path in near if name in self._declared(path)), None)

    def why_fragment(self, compiled: Compiled) -> Problem | None:
        """A file that nothing includes and that leans on another story is a part of that story, not a broken one."""
        entry = compiled.tree.files[0]
        lacking = [
            each for each in compiled.problems if each.rule in ("broken-link", "unknown-variable", "missing-include")
        ]
        for story in self._stories if lacking else ():
            is_above = entry.source.path.is_relative_to(story.path.parent)
            is_near = is_above or any(path.parent == entry.source.path.parent for path in story.files)
            if not is_near or (compiled.has_top and (entry.includes or len(story.files) == 1)):
                continue
            supplied = [
                problem
                for problem in lacking
                if any(problem.at.text in self._declared(path) for path in story.files)
                or (problem.rule == "missing-include" and locate(self._files, story.path.parent, problem.at.text))
            ]
            if len(supplied) > (len(lacking) / 2 if compiled.has_top else 0):
                message = f"no story includes this file, and it needs `{supplied[0].at.text}` from `{story.path.name}`"
                help = f"include it in `{story.path.name}`, or list it under `exclude` in the settings"
                return Problem("file-not-included", message, entry.source.line_span(1), help)
        return None

    def _declared(self, path: Path) -> set[str]:
        return skim(self._files, path).declared
