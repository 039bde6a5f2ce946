"""Sorts Twee files into stories. There is no manifest, so folders and links are the evidence."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from storylint.formats.twine.container.passages import Container
from storylint.formats.twine.special import is_special

_LINKED = re.compile(r"\[\[(?:[^\[\]\n]{0,300}(?:\||->))?([^\[\]|\n]{1,200}?)(?:\]|<-)")
_CALLED = re.compile(
    r"""(?:<<(?:goto|include|display|link|button)|\((?:display|[\w-]{0,20}go-?to):|data-passage=)"""
    r"""\s*+(?:"[^"\n]{0,300}+"[\s,]*+(?=["']))?(["'])([^\n]{1,200}?)\1"""
)


@dataclass(eq=False)
class TweeFile:
    path: Path
    container: Container

    @cached_property
    def names(self) -> set[str]:
        return {passage.name for passage in self.container.passages}

    @cached_property
    def mentions(self) -> set[str]:
        """The passages that it links to and does not hold, found without knowing the story format."""
        text = "\n".join(passage.text.value for passage in self.container.passages if passage.is_markup)
        named = [*_LINKED.findall(text), *(name for _, name in _CALLED.findall(text))]
        start = [self.container.start.text] if self.container.start else ["Start"] * self.container.is_declared
        return {*start, *map(str.strip, named)} - self.names

    @property
    def has_story(self) -> bool:
        return any(passage.is_markup and not is_special(passage) for passage in self.container.passages)

    @property
    def is_support(self) -> bool:
        """It holds what a story uses without linking to it."""
        passages = self.container.passages
        return not passages or any(is_special(passage) or not passage.is_markup for passage in passages)


@dataclass(eq=False)
class Project:
    files: list[TweeFile] = field(default_factory=list)
    """The first is the one that declares the story."""
    names: set[str] = field(default_factory=set)
    mentions: set[str] = field(default_factory=set)
    title: str = ""

    def add(self, file: TweeFile) -> None:
        self.files.append(file)
        self.names |= file.names
        self.mentions |= file.mentions
        self.title = self.title or file.container.title

    def is_built_from(self, other: "Project") -> bool:
        """It is one file that holds much the same as the other's many."""
        is_alike = self.files[0].container.ifid == other.files[0].container.ifid and other.repeats(self.files[0])
        return len(self.files) == 1 and len(other.files) > 1 and self.files[0].container.is_declared and is_alike

    def repeats(self, file: TweeFile) -> bool:
        return len(file.names & self.names) > max(1, len(file.names) // 2)

    def is_rival(self, file: TweeFile) -> bool:
        """It has a title or a start, and the story has another."""
        return (
            file.container.title not in ("", self.title or file.container.title) or "Start" in file.names & self.names
        )

    def needs(self, file: TweeFile) -> bool:
        """It holds a passage that the story links to and lacks."""
        has_other_title = self.title and file.container.title
        return not has_other_title and not self.names.issuperset(file.names & self.mentions)

    def draws_in(self, files: list[TweeFile]) -> bool:
        """The story needs one of them; or they have no start, and link into it or hold its widgets and the like."""
        if any(self.is_rival(file) for file in files):
            return False
        if any(self.needs(file) and not self.repeats(file) for file in files):
            return True
        names = {name for file in files for name in file.names}
        leaving = {name for file in files for name in file.mentions} - names
        is_support = any(file.is_support for file in files) and self.names.isdisjoint(names)
        return "Start" not in names and (is_support or 2 * len(leaving & self.names) > len(leaving))


def sort_into_projects(files: Mapping[Path, Container]) -> tuple[list[Project], dict[Path, Project]]:
    """The projects, and the files that are left out as copies of a project's passages."""
    left = [TweeFile(path, container) for path, container in sorted(files.items())]
    projects: list[Project] = []
    copies: dict[Path, Project] = {}
    for is_anchor in (_declares, _has_title, _has_start):
        anchors = [file for file in left if is_anchor(file)]
        left = [file for file in left if not is_anchor(file)]
        taken: set[TweeFile] = set()
        for anchor, (own, near) in _reach(anchors, left).items():
            project, within = _gather(anchor, own, near)
            projects.append(project)
            taken.update(project.files)
            copies.update(
                (file.path, project) for file in within if project.repeats(file) and not project.is_rival(file)
            )
        copies = {path: project for path, project in copies.items() if path not in {file.path for file in taken}}
        left = [file for file in left if file not in taken and file.path not in copies]
    parts: dict[Path, Project] = defaultdict(Project)
    for file in left:
        parts[file.path.parent].add(file)
    return [*projects, *parts.values()], copies


def _declares(file: TweeFile) -> bool:
    return file.container.is_declared


def _has_title(file: TweeFile) -> bool:
    return bool(file.container.title)


def _has_start(file: TweeFile) -> bool:
    return "Start" in file.names


_Groups = dict[Path, list[TweeFile]]


def _reach(anchors: list[TweeFile], others: list[TweeFile]) -> dict[TweeFile, tuple[list[TweeFile], _Groups]]:
    """For each anchor, the files that lie under it alone, and those that may be its own or another's.

    The latter are grouped by the neighbouring folder that holds them, since a build takes a folder whole.
    """
    beside: _Groups = defaultdict(list)
    below: _Groups = defaultdict(list)
    peopled = {folder for file in (*anchors, *others) if file.has_story for folder in file.path.parents}
    for anchor in anchors:
        # A folder with nothing but settings, such as `src/meta`, speaks for the one above it.
        home = next((folder for folder in anchor.path.parents if folder in peopled), anchor.path.parent)
        beside[home].append(anchor)
        for folder in (home, *home.parents):
            below[folder].append(anchor)
    reach: dict[TweeFile, tuple[list[TweeFile], _Groups]] = {anchor: ([], defaultdict(list)) for anchor in anchors}
    for file in sorted(others, key=lambda file: len(file.path.parts)):
        group = next((each for each in (file.path, *file.path.parents) if each.parent in below), file.path)
        for anchor in beside[group.parent] or below.get(group.parent, []):
            own, near = reach[anchor]
            (own if len(beside[group.parent]) == 1 else near[group]).append(file)
    return reach


def _gather(anchor: TweeFile, own: list[TweeFile], near: _Groups) -> tuple[Project, list[TweeFile]]:
    """The project, and all the files in the folders that it takes."""
    project = Project()
    project.add(anchor)
    pending, within = own, list(own)
    while True:
        for file in pending:
            if not project.repeats(file) and (not project.is_rival(file) or project.needs(file)):
                project.add(file)
        if not (group := next((path for path, files in near.items() if project.draws_in(files)), None)):
            break
        pending = near.pop(group)
        within += pending
    # One that began as a copy of its neighbour is part of the story if the story leads into it.
    folders = {file.path.parent for file in project.files[1:]}
    for file in within:
        if file.path.parent in folders and project.needs(file) and not project.is_rival(file):
            project.add(file)
    return project, within
