"""The front end: from an entry file to a resolved story, with all that ink's compiler would refuse."""

from dataclasses import dataclass, replace
from pathlib import Path

from storylint.formats.ink import syntax
from storylint.formats.ink.declare import declare
from storylint.formats.ink.includes import Tree, read_tree
from storylint.formats.ink.resolve import Resolution, resolve
from storylint.formats.ink.symbols import Names
from storylint.formats.ink.validate import validate
from storylint.source.files import Files
from storylint.source.problem import Problem


@dataclass(frozen=True)
class Compiled:
    tree: Tree
    names: Names
    problems: tuple[Problem, ...]
    resolution: Resolution

    @property
    def is_playable(self) -> bool:
        """Broken diverts do not keep the rest from being played."""
        return self.tree.is_whole and all(problem.at in self.resolution.broken_diverts for problem in self.problems)

    @property
    def has_top(self) -> bool:
        """Whether the entry file has anything to play above its first knot."""
        return not all(isinstance(item, syntax.Declarative | syntax.Tag | syntax.Todo) for item in self.tree.top.items)


def compile_story(files: Files, entry: Path) -> Compiled:
    """Raises UnreadableError."""
    compiled = _compile(read_tree(files, entry))
    if not compiled.problems or not any(file.stray for file in compiled.tree.files):
        return compiled
    # What ink skips after a stray sign may be what is missing. Then that sign is the cause to report.
    whole = _compile(read_tree(files, entry, past_stray=True))
    if {(problem.at, problem.message) for problem in compiled.problems} <= {(p.at, p.message) for p in whole.problems}:
        return compiled
    strays = [
        Problem("syntax-error", f"ink ignores the rest of the file from this stray `{at.text}`", at, "remove it")
        for file in whole.tree.files
        if (at := file.stray)
    ]
    return replace(whole, problems=(*strays, *whole.problems))


def _compile(tree: Tree) -> Compiled:
    names, clashes = declare(tree)
    resolution = resolve(names)
    # A file that could not be read may declare any name, and a line that could not be read may mean anything.
    later = (*clashes, *(resolution.problems if tree.is_whole else ()), *validate(names))
    misread = {(problem.at.path, problem.at.line) for problem in tree.problems}
    trusted = [problem for problem in later if (problem.at.path, problem.at.line) not in misread]
    return Compiled(tree, names, tuple(dict.fromkeys((*tree.problems, *trusted))), resolution)
