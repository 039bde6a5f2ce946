"""Finds the Twine stories among some files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os.path import commonpath
from pathlib import Path

from storylint.formats.base import Candidates, StoryFiles, Unread
from storylint.formats.twine.container.files import containers_in, is_page
from storylint.formats.twine.container.passages import Container
from storylint.model.skipped import Skipped
from storylint.source.files import Files
from storylint.source.problem import UnreadableError
from storylint.translation.message import tr

_TWINE_PAGE = re.compile(r'<tw-story|id="script-libraries"|SugarCube \(v')
_TWINE_1 = re.compile(r'<div id="store-?[aA]rea"[^>]*>\s*<div tiddler=')
_PROJECT_FILES = (".git", "storylint.yaml", "package.json", "README.md")
_SCRIPTS = re.compile(r"(?i)js|(?:java)?scripts?|macros|modules")


@dataclass(frozen=True)
class TwineFiles(StoryFiles):
    position: int = 0
    """Among the stories of an archive."""
    script_folders: tuple[Path, ...] = ()
    """Where the scripts of a Twee project may lie."""
    other_stories: frozenset[Path] = frozenset()
    """The folders in there that belong to another story."""
    strays: frozenset[str] = frozenset()
    """The passages of the files nearby that no `StoryData` has taken. Its build may take them all the same."""


def find_stories(candidates: Candidates) -> Iterator[TwineFiles | Skipped]:
    sources: list[TwineFiles] = []
    for found in _twee_stories(candidates):
        sources += [found] if isinstance(found, TwineFiles) else []
        yield found
    seen: dict[object, Path] = {}
    for path in sorted(
        filter(is_page, candidates.paths), key=lambda path: (path not in candidates.named, len(path.parts))
    ):
        stories = containers_in(path, candidates.files)
        if not stories and (reason := _why_no_story(path, candidates)):
            yield Unread(path, reason)
        for position, story in enumerate(stories):
            if not (story.is_declared or path in candidates.named or _TWINE_PAGE.search(story.at.source.text)):
                continue
            text = tuple((passage.name, passage.text.value) for passage in story.passages) or path
            if source := next((each for each in sources if _is_built_from(story, each, candidates)), None):
                yield Skipped(path, f"it is built from `{source.path.name}`, which is checked in its place")
            elif seen.setdefault(text, path) != path and path not in candidates.named:
                yield Skipped(path, f"it holds the same story as `{seen[text].name}`")
            else:
                name = path if len(stories) == 1 else path.with_name(f"{path.name}#{position + 1}")
                yield TwineFiles(name, (path,), position)


def _twee_stories(candidates: Candidates) -> Iterator[TwineFiles | Skipped]:
    asked = {path for path in candidates.paths if not is_page(path)}
    if not asked:
        return
    from storylint.formats.twine.container.projects import sort_into_projects

    neighbourhood = _Neighbourhood(candidates)
    paths = asked.union(*map(neighbourhood.twee_around, {path.parent: path for path in asked}.values()))
    read = {path: containers_in(path, candidates.files)[0] for path in paths}
    twee = {path: each for path, each in read.items() if _is_twee(path, each, path in candidates.named)}
    yield from (
        Unread(path, "it has no line that begins with `::`")
        for path in sorted(asked - set(twee))
        if path.suffix != ".tw"
    )
    projects, copies = sort_into_projects(twee)
    for path in sorted(asked & set(copies)):
        yield Unread(path, f"it repeats passages of the story in `{copies[path].files[0].path.name}`")
    homes = {project.files[0].path.parent for project in projects}
    placed = {file.path for project in projects if project.files[0].container.is_declared for file in project.files}
    strays = frozenset(passage.name for path in twee.keys() - placed for passage in twee[path].passages)
    spread = [project for project in projects if len(project.files) > 1]
    for project in projects:
        own = [file.path for file in project.files]
        if asked.isdisjoint(own):
            continue
        source = next((each.files[0].path for each in spread if project.is_built_from(each)), None)
        if source and source in asked and own[0] not in candidates.named:
            yield Skipped(own[0], f"it is built from `{source.name}`, which is checked in its place")
            continue
        root = Path(commonpath([path.parent for path in own]))
        folders = [folder for folder in neighbourhood.folders(own[0]) if root.is_relative_to(folder)] or [root]
        others = frozenset(home for home in homes if not root.is_relative_to(home)) - {path.parent for path in own}
        yield TwineFiles(
            own[0], tuple(sorted(own)), 0, _script_folders(root, folders, candidates.files), others, strays
        )


class _Neighbourhood:
    """The folders round a file, up to the edge of its project or the first that holds several stories."""

    def __init__(self, candidates: Candidates) -> None:
        self._candidates = candidates
        self._twee: dict[Path, set[Path]] = {}
        self._is_shared: dict[Path, bool] = {}

    def folders(self, path: Path) -> list[Path]:
        found = []
        for folder, below in self._candidates.around(path):
            if folder not in self._twee:
                self._twee[folder] = {each for each in below if not is_page(each)}
                held = [containers_in(each, self._candidates.files)[0] for each in self._twee[folder]]
                self._is_shared[folder] = (
                    max(sum(each.is_declared for each in held), sum(bool(each.title) for each in held)) > 1
                )
            found.append(folder)
            if self._is_shared[folder]:
                break
        return found

    def twee_around(self, path: Path) -> set[Path]:
        return self._twee[self.folders(path)[-1]]


def _script_folders(root: Path, folders: Sequence[Path], files: Files) -> tuple[Path, ...]:
    """The whole project. What lies beside a loose story is a stranger's, unless it is named for scripts."""
    for folder in reversed(folders):
        if any(files.exists(folder / name) for name in _PROJECT_FILES):
            return (folder,)
    beside = (each for folder in folders if folder != root for each in files.listing(folder).folders)
    return root, *(each for each in beside if _SCRIPTS.fullmatch(each.name) and not root.is_relative_to(each))


def _is_twee(path: Path, container: Container, is_named: bool) -> bool:
    """Other things end in `.tw`, too."""
    if not container.is_whole:
        return is_named or path.suffix.lower() == ".twee" or container.at.source.text.lstrip().startswith("::")
    return bool(
        container.passages or container.scripts or container.is_declared or container.title or container.problems
    )


def _is_built_from(page: Container, source: TwineFiles, candidates: Candidates) -> bool:
    parts = [containers_in(path, candidates.files)[0] for path in source.files]
    if page.ifid and (ifids := {part.ifid for part in parts} - {""}):
        return page.ifid in ifids
    names = {passage.name for part in parts for passage in part.passages}
    shared = sum(passage.name in names for passage in page.passages)
    return page.title in {part.title for part in parts} and 2 * shared > len(page.passages)


def _why_no_story(path: Path, candidates: Candidates) -> str | None:
    try:
        if _TWINE_1.search(candidates.files.read(path).text):
            return "it was made with Twine 1, whose pages are not read"
    except UnreadableError:
        return None
    return tr("it is a web page that holds no Twine story") if path in candidates.named else None
