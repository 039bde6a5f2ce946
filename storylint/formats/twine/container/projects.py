"""Sorts Twee files into stories. There is no manifest, so folders and links are the evidence."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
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

    def repeats(self, file: TweeFile) -> bool:
        return len(file.names & self.names) > max(1, len(file.names) // 2)

    def is_rival(self, file: TweeFile) -> bool:
        """It has a title or a start, and the story has another."""
        return (
            file.container.title not in ("", self.title or file.container.title) or "Start" in file.names & self.names
        )

    def is_linked_with(self, file: TweeFile) -> bool:
        """It holds a passage that the story lacks, or most of its own links lead into the story."""
        is_needed = not self.names.issuperset(file.names & self.mentions)
        return is_needed or 2 * len(file.mentions & self.names) > len(file.mentions)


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
            projects.append(project := _gather(anchor, own, near))
            taken.update(project.files)
            copies.update((file.path, project) for file in own if project.repeats(file) and not project.is_rival(file))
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


def _reach(anchors: list[TweeFile], others: list[TweeFile]) -> dict[TweeFile, tuple[list[TweeFile], list[TweeFile]]]:
    """For each anchor, the files that lie under it alone, and those that may be its own or another's."""
    beside: dict[Path, list[TweeFile]] = defaultdict(list)
    below: dict[Path, list[TweeFile]] = defaultdict(list)
    for anchor in anchors:
        beside[anchor.path.parent].append(anchor)
        for folder in anchor.path.parents:
            below[folder].append(anchor)
    reach: dict[TweeFile, tuple[list[TweeFile], list[TweeFile]]] = {anchor: ([], []) for anchor in anchors}
    for file in sorted(others, key=lambda file: len(file.path.parts)):
        nearest = next((folder for folder in file.path.parents if folder in below), file.path.parent)
        for anchor in beside[nearest] or below.get(nearest, []):
            reach[anchor][len(beside[nearest]) != 1].append(file)
    return reach


def _gather(anchor: TweeFile, own: list[TweeFile], near: list[TweeFile]) -> Project:
    project = Project()
    project.add(anchor)
    for file in own:
        if not project.repeats(file) and not (project.is_rival(file) and not _belongs_beside(project, file)):
            project.add(file)
    while joining := next(_joining(project, near), None):
        project.add(joining)
        near = [file for file in near if file is not joining]
    return project


def _belongs_beside(project: Project, file: TweeFile) -> bool:
    """A second `Start` in a file that the story needs is a duplicate, not another story."""
    return bool((file.names & project.mentions) - project.names) and not file.container.title


def _joining(project: Project, near: list[TweeFile]) -> Iterator[TweeFile]:
    folders = {file.path.parent for file in project.files[1:]} - {project.files[0].path.parent}
    for file in near:
        if not project.repeats(file) and not project.is_rival(file):
            is_new = project.names.isdisjoint(file.names)
            if (
                project.is_linked_with(file)
                or file.path.parent in folders
                or (file.is_support and is_new and "Start" not in file.names)
            ):
                yield file
