"""Reads an ink story: compiles it, weighs what lies around it, and lowers it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary

from storylint.formats.base import ReadContext
from storylint.formats.ink.compile import Compiled, compile_story
from storylint.formats.ink.entries import InkFiles
from storylint.formats.ink.game import GameCode, read_game
from storylint.formats.ink.glossary import InkGlossary
from storylint.formats.ink.host import Host, declared_host, guessed_host
from storylint.formats.ink.links import Links
from storylint.formats.ink.lowering.story import lower
from storylint.formats.ink.neighbours import Neighbours
from storylint.formats.ink.slips import ODD_SPACE, slips
from storylint.formats.ink.symbols import Kind, Symbol
from storylint.formats.ink.words import InkWords
from storylint.formats.story import BranchingStory
from storylint.model import causes
from storylint.model.wording import quoted
from storylint.source.directives import comment_directives
from storylint.source.files import Files
from storylint.source.problem import Problem, Related, UnreadableError

_GAMES: WeakKeyDictionary[Files, dict[tuple[Path, Path], GameCode]] = WeakKeyDictionary()
"""A game may have hundreds of stories, and its code is searched once for each folder of them."""


@dataclass(frozen=True, eq=False)
class InkStory(BranchingStory):
    compiled: Compiled | None = None
    """None if the entry file could not be read."""
    project: Path | None = None
    """The folder in which the game's code is looked for."""


def read_story(found: InkFiles, context: ReadContext) -> InkStory:
    try:
        return _Reader(found, context).story()
    except UnreadableError as error:
        return InkStory(found.path, (error.problem,), (), None)


class _Reader:
    def __init__(self, found: InkFiles, context: ReadContext) -> None:
        self._found = found
        self._context = context
        self._compiled = compile_story(context.files, found.path)
        self._names = self._compiled.names
        self._neighbours = Neighbours(found, context.files)

    def story(self) -> InkStory:
        compiled, settings = self._compiled, self._context.settings
        files = {file.source.path: file for file in compiled.tree.files}.values()
        directives = tuple(each for file in files for each in comment_directives(file.comments))
        story = InkStory(self._found.path, (), directives, None, compiled, self._found.project, words=InkWords())
        if note := self._neighbours.why_fragment(compiled):
            syntax_errors = (problem for problem in compiled.problems if problem.rule == "syntax-error")
            return replace(
                story, problems=(note, *syntax_errors), unfollowed="it is no whole story, so it was not played"
            )
        problems = [*map(self._with_context, compiled.problems), *slips(compiled)]
        if not compiled.is_playable:
            return replace(story, problems=tuple(problems), unfollowed="it does not compile, so it was not played")
        self._context.checkpoint()
        self._names.bindings.update(compiled.resolution.intended)
        links = Links(self._names)
        if settings.draft:
            problems = self._as_draft(problems, links)
        shared = self._neighbours.sharing(self._names.variables.values())
        if settings.external.is_declared:
            host, mistakes = declared_host(settings.external, self._names, self._neighbours.mention)
            problems += mistakes
        else:
            host = guessed_host(self._names, links, self._game, shared, (at for file in files for at in file.comments))
        lowered = lower(self._names, host, is_draft=settings.draft)
        variables = lowered.context.variables.items()
        unseen = (variable for symbol, variable in variables if self._may_be_read(symbol, host, shared))
        story = replace(story, glossary=InkGlossary(compiled, lowered, host, story.words))
        return replace(story, problems=tuple(problems), program=lowered.program, read_unseen=frozenset(unseen))

    @cached_property
    def _game(self) -> GameCode:
        games, folders = _GAMES.setdefault(self._context.files, {}), (self._found.project, self._found.path.parent)
        if folders not in games:
            games[folders] = read_game(self._context.files, *folders)
        return games[folders]

    def _may_be_read(self, symbol: Symbol, host: Host, shared: Iterable[Symbol]) -> bool:
        """A `LIST` may serve only for its items."""
        if symbol.kind in (Kind.PARAMETER, Kind.LIST) or any(use.role in ("read", "reference") for use in symbol.uses):
            return True
        has_game = host.entries or host.variables or self._names.externals or self._game.reads_variables
        return symbol.kind is Kind.VARIABLE and bool(has_game or symbol in shared or not self._compiled.has_top)

    def _with_context(self, problem: Problem) -> Problem:
        """Adds what the line, or the files around the story, tell of the problem."""
        name = problem.at.text
        if odd := ODD_SPACE.search(problem.at.first_line().text):
            return replace(problem, help=f"ink does not take U+{ord(odd[0]):04X} for a space; type a plain one")
        if problem.rule == "missing-include" and not problem.replacements:
            if script := self._game.naming(re.split(r"[/\\]", name)[-1]):
                message = f"`{name}` is not there, but `{script.name}` names it, so it may be generated"
                return Problem("generated-include", message, problem.at, "build it, so that the story can be checked")
        elif problem.rule in ("broken-link", "unknown-variable") and (home := self._neighbours.home_of(name)):
            return replace(problem, help=f"`{home.name}` has it, but is not included", replacements=())
        return replace(problem, replacements=()) if self._context.settings.draft else problem

    def _as_draft(self, problems: list[Problem], links: Links) -> list[Problem]:
        """Diverts to knots that are not even nearly there become one note, with what those knots may yet supply."""
        broken = self._compiled.resolution.broken_diverts
        unwritten = [problem for problem in problems if problem.at in broken and not broken[problem.at]]
        if not unwritten:
            return problems
        first, *others = (
            Related(at, f"`{at.text}` is still to be written")
            for problem in unwritten
            for at in (problem.at, *(related.at for related in problem.related))
        )
        awaited = [causes.unreached(symbol.full_name) for symbol in links.unlinked()]
        note = Problem(
            "unwritten-target",
            f"still to write: {quoted([problem.at.text for problem in unwritten])}",
            first.at,
            "take `draft: true` out of the settings when the story is finished",
            tuple(others),
            explains=(*awaited, *map(causes.never_set, self._names.variables)),
        )
        return [note, *(problem for problem in problems if problem not in unwritten)]
