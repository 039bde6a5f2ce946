"""`check --since`: checks the stories as they were at a git revision, to show only what is new."""

import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from storylint.analysis.base import Analysis
from storylint.analysis.branching import BranchingAnalysis
from storylint.engine.baseline import DEFAULT_NAME, Baseline, entries_for
from storylint.engine.cache import Cache
from storylint.engine.hit import Hit
from storylint.engine.request import Past, Request
from storylint.engine.run import Run
from storylint.model.errors import StorylintError
from storylint.source.files import Files, absolute, shown_path
from storylint.source.git import repository_root
from storylint.source.revision import RevisionError, unpack
from storylint.translation.message import tr


def past_of(request: Request, revision: str) -> Past:
    """Raises StorylintError."""
    paths = [absolute(path) for path in request.paths]
    tree = _work_tree(paths)
    with tempfile.TemporaryDirectory(prefix="storylint-") as scratch:
        try:
            copy = unpack(tree, revision, Path(scratch).resolve())
        except RevisionError as error:
            raise StorylintError(str(error)) from None
        then = [copy / path.relative_to(tree) for path in paths]
        folders = tuple(map(absolute, request.rule_folders))
        # Messages name files as seen from the working folder, and must read the same in both runs.
        here = copy / Path.cwd().relative_to(tree) if Path.cwd().is_relative_to(tree) else copy
        here.mkdir(parents=True, exist_ok=True)
        with contextlib.chdir(here):
            earlier = Request(tuple(filter(Path.exists, then)), request.select, request.ignore, baseline=False)
            examined = list(_examined(replace(earlier, rule_folders=folders, checkpoint=request.checkpoint)))
        entries = entries_for(copy / DEFAULT_NAME, {story.path: hits for story, hits, _ in examined})
    stories = {
        tree / story.path.relative_to(copy): (story, digest)
        for story, _, digest in examined
        if isinstance(story, BranchingAnalysis)
    }
    return Past(Baseline(Files(request.buffers), tree / DEFAULT_NAME, entries), stories)


def _work_tree(paths: list[Path]) -> Path:
    trees = {repository_root(path) for path in paths}
    if len(trees) > 1:
        raise StorylintError(tr("--since needs all the paths to lie in one git repository"))
    if not (tree := trees.pop()):
        raise StorylintError(tr("--since needs a git repository, and {path} lies in none", path=shown_path(paths[0])))
    return tree


def _examined(request: Request) -> Iterator[tuple[Analysis, list[Hit], str]]:
    """Where there was no story yet, or its settings were at fault, everything is new."""
    with contextlib.suppress(StorylintError):
        run = Run(request, Cache())
        for found, story in run.stories() if request.paths else ():
            run.lint(found, story)
            yield story, run.hits[found], run.digest_of(found) if found.format else ""
