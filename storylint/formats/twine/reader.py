"""Reads a Twine story: its files, its passages, the faults that show in them, and its program."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from storylint.formats.base import ReadContext
from storylint.formats.story import BranchingStory
from storylint.formats.twine.assembly import Assembly
from storylint.formats.twine.checks import code, passages, variables
from storylint.formats.twine.comments import directives_in
from storylint.formats.twine.container.discovery import TwineFiles
from storylint.formats.twine.container.files import containers_in
from storylint.formats.twine.container.passages import Name
from storylint.formats.twine.effects import ANY
from storylint.formats.twine.glossary import TwineGlossary
from storylint.formats.twine.limits import FutileError
from storylint.formats.twine.lowering.draws import TYPED
from storylint.formats.twine.lowering.links_only import lower_links
from storylint.formats.twine.lowering.story import lower
from storylint.formats.twine.lowering.unknown_code import UnknownCode
from storylint.formats.twine.parsed import ParsedStory
from storylint.formats.twine.symbols import Use, uses_in
from storylint.formats.twine.words import TwineWords
from storylint.model import causes
from storylint.program.blocks import Luck, Program
from storylint.program.expressions import Doubt, Expression
from storylint.prover.budget import Budget
from storylint.source.problem import Problem, UnreadableError
from storylint.source.spelling import near_twin
from storylint.source.tree import Scalar, scalars_in

_STEERED = "only its markup and links were checked, since it is large and code that cannot be followed steers its play"
_WHERE_STEERED = Budget(listing=16_000, last_try=80_000, total=160_000)
"""Where unknown code has a say, what a short search leaves open mostly hangs on that."""


@dataclass(frozen=True, eq=False)
class TwineStory(BranchingStory):
    parsed: ParsedStory
    uses: Sequence[Use]
    answers: dict[Luck, tuple[Expression, ...]]
    """What the player gives to each dialog, by the outcome of its draw."""


def read_story(files: TwineFiles, context: ReadContext) -> BranchingStory:
    paths = sorted(files.files, key=lambda path: path.parts)
    containers = [
        each for path in paths for each in containers_in(path, context.files)[files.position : files.position + 1]
    ]
    problems = [problem for container in containers for problem in container.problems]
    if not all(each.is_whole for each in containers):
        return BranchingStory(files.path, tuple(problems), (), None)
    try:
        return _Reader(files.path, Assembly(files, containers, context), context, problems).read()
    except UnreadableError as error:
        return BranchingStory(files.path, (*problems, error.problem), (), None)


class _Reader:
    def __init__(self, path: Path, assembly: Assembly, context: ReadContext, problems: list[Problem]) -> None:
        self._story = story = assembly.assemble()
        self._path, self._passages, self._context = path, assembly.passages, context
        self._problems = problems + assembly.problems
        self._uses, self._unknown = uses_in(story), UnknownCode(story)

    def read(self) -> TwineStory:
        story, uses, scripts, settings = self._story, self._uses, self._unknown.all, self._context.settings
        endings = self._declared(scalars_in(written) if (written := settings.written.get("endings")) else ())
        entries = self._declared(settings.external.entries)
        self._problems += (*passages.duplicates(self._passages), *self._slips())
        is_modelled = story.format.is_modelled and story.is_whole
        if is_modelled:
            self._problems += passages.misspelt_specials(story, uses, scripts)
            self._check_code()
        lowered = (
            self._lowered(endings, entries) if is_modelled and story.start else self._links(_why_unfollowed(story))
        )
        self._problems += passages.broken_links(story, uses, scripts, settings.draft)
        self._problems += passages.unwritten_passages(story, uses, endings, scripts, settings.draft)
        # A page is rewritten by the next export from Twine, and holds its text escaped.
        problems = tuple(replace(each, replacements=()) if story.is_published else each for each in self._problems)
        return replace(lowered, problems=problems)

    def _slips(self) -> Iterator[Problem]:
        """What the parsers found."""
        found = [
            replace(problem, explains=(*problem.explains, causes.not_understood(problem.at)))
            for markup in self._story.markup.values()
            for problem in dict.fromkeys(markup.problems)
        ]
        is_trusted = self._story.format.is_modelled and not self._unknown.all.rewrites
        merged = code.with_foreign_macros_merged(found)
        return (each for each in merged if is_trusted or each.rule in ("near-link", "input-too-large"))

    def _declared(self, names: Iterable[Scalar]) -> list[str]:
        """Settings may serve several stories, so a name is missed only where this one has its near twin."""
        story = self._story
        listed = [Name(each.text, each.span) for each in names]
        lacking = (name for name in listed if name.text not in story.passages and near_twin(name.text, story.passages))
        self._problems += (passages.missing_passage(name, "", story) for name in lacking)
        return [name.text for name in listed if name.text in story.passages]

    def _check_code(self) -> None:
        story, unknown = self._story, self._unknown
        # In Twee, a macro that resembles no other most likely comes from a script that the build adds.
        is_closed = story.is_published or story.is_harlowe
        mistyped = dict.fromkeys(call for call in unknown.undefined if is_closed or code.twin_of(call, story))
        if stranger := next((call for call in unknown.undefined if call not in mistyped), None):
            unknown.hide(stranger)
        if ANY not in unknown.all.macros and not unknown.all.rewrites:
            self._problems += code.unknown_macros(story, list(mistyped))
        if not story.is_harlowe:
            self._problems += code.misread_conditions(story, any("ifAssignmentError" in each for each in story.code))

    def _lowered(self, endings: list[str], entries: list[str]) -> TwineStory:
        story, uses, unknown = self._story, self._uses, self._unknown
        for each in self._context.settings.external.variables:
            name = "$" + each.text.removeprefix("$")
            unknown.writers[name] = Doubt("external", each.span, f"the variable `{name}`")
        lower_it = partial(lower, story, unknown, endings, entries, self._context.checkpoint)
        try:
            lowered = lower_it()
        except FutileError:
            self._problems += variables.unset_variables(story, unknown, uses)
            return self._links(_STEERED)
        self._problems += (*variables.unset_variables(story, unknown, uses), *variables.unset_texts(lowered.facts))
        read = {use.name for use in uses if use.role in ("read", "print")}
        unseen = frozenset(
            variable for name, variable in lowered.variables.items()
            if name[0] != "$" or "." in name or name in read or unknown.reader_of(name) or unknown.writer_of(name)
        )  # fmt: skip
        doubts = {each for each in lowered.program.doubts if each.what != TYPED}
        is_steered = doubts if story.scripts else doubts & {unknown.steering, *unknown.writers.values()}
        return replace(
            self._with(lowered.program),
            answers=lowered.answers,
            words=TwineWords(lowered.outcomes),
            glossary=TwineGlossary(lowered, lower_it),
            read_unseen=unseen,
            budget=_WHERE_STEERED if is_steered else None,
        )

    def _links(self, why: str) -> TwineStory:
        return replace(self._with(lower_links(self._story, self._unknown.all)), unfollowed=why)

    def _with(self, program: Program) -> TwineStory:
        directives = tuple(each for passage in self._passages for each in directives_in(passage))
        return TwineStory(self._path, (), directives, program, self._story, self._uses, {}, words=TwineWords())


def _why_unfollowed(story: ParsedStory) -> str:
    if story.format.is_modelled:
        return "only its markup and links were checked, since it is not known where the story starts"
    return f"only its links were checked, since the logic of {story.format} is not followed"
