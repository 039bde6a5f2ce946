"""Reads a Twine story: its files, its passages, the faults that show in them, and its program."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from storylint.formats.base import ReadContext
from storylint.formats.story import BranchingStory
from storylint.formats.twine.checks import code, passages, variables
from storylint.formats.twine.comments import directives_in
from storylint.formats.twine.container.discovery import TwineFiles
from storylint.formats.twine.container.files import containers_in, is_page
from storylint.formats.twine.container.passages import MAX_PASSAGES, Container, Name, too_many_passages
from storylint.formats.twine.container.players import own_player
from storylint.formats.twine.container.script_files import is_library, linked_file, read_text, scripts_near
from storylint.formats.twine.container.text import Text
from storylint.formats.twine.context import Context
from storylint.formats.twine.effects import ANY, Effects, anything
from storylint.formats.twine.glossary import TwineGlossary
from storylint.formats.twine.javascript.scripts import concerns_story, effects_of
from storylint.formats.twine.limits import Budget, FutileError
from storylint.formats.twine.lowering.links_only import lower_links
from storylint.formats.twine.lowering.story import lower
from storylint.formats.twine.lowering.unknown_code import UnknownCode
from storylint.formats.twine.parsed import OWN_PLAYER, SUGARCUBE, ParsedStory, StoryFormat, story_format
from storylint.formats.twine.special import is_special
from storylint.formats.twine.symbols import Use, uses_in
from storylint.formats.twine.tree import Script
from storylint.formats.twine.walking import walk
from storylint.formats.twine.words import TwineWords
from storylint.model import causes
from storylint.program.blocks import Luck, Program
from storylint.program.expressions import Doubt, Expression, Variable
from storylint.source.problem import Problem, UnreadableError
from storylint.source.spelling import near_twin
from storylint.source.tree import Scalar, scalars_in

_STEERED = "only its markup and links were checked, since it is large and code that cannot be followed steers its play"


@dataclass(frozen=True, eq=False)
class TwineStory(BranchingStory):
    parsed: ParsedStory
    uses: Sequence[Use]
    scripts: Sequence[str]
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
        return _Reader(files, containers, context, problems).read()
    except UnreadableError as error:
        return BranchingStory(files.path, (*problems, error.problem), (), None)


class _Reader:
    def __init__(
        self, files: TwineFiles, containers: list[Container], context: ReadContext, problems: list[Problem]
    ) -> None:
        self._files, self._containers, self._context, self._problems = files, containers, context, list(problems)
        self._head = next((each for each in containers if each.is_declared), containers[0])
        self._passages = [passage for container in containers for passage in container.passages]
        if len(self._passages) > MAX_PASSAGES:
            raise too_many_passages(self._passages[MAX_PASSAGES].at)
        self._budget = Budget()
        self._unfollowed: str | None = None
        self._glossary: TwineGlossary | None = None
        self._words = TwineWords()
        self._code: list[str] = []
        self._unseen: set[Variable] = set()
        self._answers: dict[Luck, tuple[Expression, ...]] = {}

    def read(self) -> TwineStory:
        story = self._parse()
        settings, uses, unknown = self._context.settings, uses_in(story), UnknownCode(story)
        endings = self._declared(scalars_in(written) if (written := settings.written.get("endings")) else (), story)
        entries = self._declared(settings.external.entries, story)
        self._problems += passages.duplicates(self._passages)
        is_modelled = story.format.is_modelled
        found = code.with_foreign_macros_merged(
            [
                replace(problem, explains=(*problem.explains, causes.not_understood(problem.at)))
                for markup in story.markup.values()
                for problem in dict.fromkeys(markup.problems)
            ]
        )
        is_trusted = is_modelled and not unknown.all.rewrites
        self._problems += (each for each in found if is_trusted or each.rule in ("near-link", "input-too-large"))
        if is_modelled and story.is_whole:
            self._problems += passages.misspelt_specials(story, uses, unknown.all)
            program = self._lower(story, uses, unknown, endings, entries)
        else:
            program = self._lower_links(story, unknown, _why_unfollowed(story))
        self._problems += passages.broken_links(story, uses, unknown.all, self._code, settings.draft)
        self._problems += passages.unwritten_passages(story, uses, endings, unknown.all, settings.draft)
        # A page is rewritten by the next export from Twine, and holds its text escaped.
        problems = (replace(each, replacements=()) if story.is_published else each for each in self._problems)
        directives = tuple(each for passage in self._passages for each in directives_in(passage))
        return TwineStory(
            self._files.path, tuple(problems), directives, program, story, uses, self._code, self._answers,
            words=self._words, glossary=self._glossary,
            read_unseen=frozenset(self._unseen), unfollowed=self._unfollowed,
        )  # fmt: skip

    def _parse(self) -> ParsedStory:
        head, by_name = self._head, {passage.name: passage for passage in self._passages}
        format = story_format(head, by_name.values())
        if format.is_modelled and (player := own_player(self._files, self._context.files)):
            format = StoryFormat(OWN_PLAYER, (0,), is_guessed=False)
            self._code += (each.value for each in player)
        title = next((each.title for each in self._containers if each.title), "")
        is_whole = head.is_declared or "Start" in by_name or bool(title)
        story = ParsedStory(
            format, by_name, None, list(self._scripts()), is_page(self._files.files[0]), is_whole, title
        )
        scripts = Effects()
        for script in story.scripts:
            scripts.update(script.effects)
        story.parse(Context(by_name, format.version, scripts.macros, self._budget), self._context.checkpoint)
        inline = (each for markup in story.markup.values() for each in walk(markup.body) if isinstance(each, Script))
        for script in [*story.scripts, *inline]:
            story.scripts += (
                each for address in sorted(script.effects.imports) for each in self._linked(Name(address, script.at))
            )
        story.start = self._start(story, scripts)
        if format.is_guessed and is_whole and self._passages:
            message = f"this story names no format, so it was read as {format}"
            help = f'name it in the `StoryData` passage: `"format": "{format.name}"`'
            self._problems.append(
                Problem("unknown-story-format", message, head.at if head.is_declared else self._passages[0].at, help)
            )
        return story

    def _scripts(self) -> Iterator[Script]:
        texts = [text for container in self._containers for text in container.scripts]
        near = (read_text(path, self._context.files) for path in scripts_near(self._files, self._context.files))
        yield from map(self._script, [*texts, *(text for text in near if text and concerns_story(text.value))])
        for address in (each for container in self._containers for each in container.linked_scripts):
            yield from self._linked(address)

    def _linked(self, address: Name) -> Iterator[Script]:
        if not is_library(address.text):
            text = read_text(linked_file(address.text, address.at.path.parent), self._context.files)
            yield self._script(text) if text else Script(anything(), address.at)

    def _script(self, text: Text) -> Script:
        self._code.append(text.value)
        lead = len(text.value) - len(text.value.lstrip())
        return Script(effects_of(text.value, self._budget), text.span(lead, len(text.value)).first_line())

    def _start(self, story: ParsedStory, scripts: Effects) -> Name | None:
        head = self._head
        chosen = [Name(name, head.at) for name in sorted(scripts.starts) if name in story.passages]
        start = chosen[0] if len(scripts.starts) == 1 and chosen else head.start
        if scripts.starts and not (len(scripts.starts) == 1 and chosen):
            story.scripts.append(Script(Effects(goes_to=set(scripts.starts), redirects=True), head.at))
        if start and start.text in story.passages:
            return start
        fallback = story.passages.get("Start") or next(
            (each for each in story.passages.values() if each.is_markup and not is_special(each)), None
        )
        if start and "Start" in story.passages:
            problem = passages.missing_passage(start, " to start at; `Start` was taken in its place", story)
            self._problems.append(replace(problem, severity="warning"))
        elif start:
            self._problems.append(passages.missing_passage(start, ", so play cannot start", story))
            twin = near_twin(start.text, story.passages)
            return Name(twin, start.at) if twin else None
        elif story.is_whole and not (fallback and fallback.name == "Start"):
            taken = f"; `{fallback.name}` was taken for it" if fallback else ""
            help = (
                "choose one in Twine"
                if story.is_published
                else 'call it `Start`, or name it in `StoryData`: `"start": "..."`'
            )
            self._problems.append(
                Problem("missing-start", f"this story does not say which passage is first{taken}", head.at, help)
            )
        return Name(fallback.name, fallback.at) if fallback else None

    def _declared(self, names: Iterable[Scalar], story: ParsedStory) -> list[str]:
        """Settings may serve several stories, so a name is missed only where this one has its near twin."""
        listed = [Name(each.text, each.span) for each in names]
        lacking = (name for name in listed if name.text not in story.passages and near_twin(name.text, story.passages))
        self._problems += (passages.missing_passage(name, "", story) for name in lacking)
        return [name.text for name in listed if name.text in story.passages]

    def _lower(
        self, story: ParsedStory, uses: list[Use], unknown: UnknownCode, endings: list[str], entries: list[str]
    ) -> Program:
        for each in self._context.settings.external.variables:
            name = "$" + each.text.removeprefix("$")
            unknown.writers[name] = Doubt("external", each.span, f"the variable `{name}`")
        # In Twee, a macro that resembles no other most likely comes from a script that the build adds.
        is_closed = story.is_published or story.is_harlowe
        mistyped = [call for call in unknown.undefined if is_closed or code.twin_of(call, story)]
        for call in [call for call in unknown.undefined if call not in mistyped][:1]:
            unknown.hide(call)
        if ANY not in unknown.all.macros and not unknown.all.rewrites:
            self._problems += code.unknown_macros(story, mistyped)
        if story.format.name == SUGARCUBE:
            self._problems += code.misread_conditions(story, any("ifAssignmentError" in each for each in self._code))
        if not story.start:
            return self._lower_links(story, unknown, _why_unfollowed(story))
        lower_it = partial(lower, story, unknown, endings, entries, self._context.checkpoint)
        try:
            lowered = lower_it()
        except FutileError:
            self._problems += variables.unset_variables(story, unknown, uses)
            return self._lower_links(story, unknown, _STEERED)
        self._glossary = TwineGlossary(lowered, lower_it)
        self._problems += (*variables.unset_variables(story, unknown, uses), *variables.unset_texts(lowered.facts))
        read = {use.name for use in uses if use.role in ("read", "print")}
        self._unseen = {
            variable for name, variable in lowered.variables.items()
            if name[0] != "$" or "." in name or name in read or unknown.reader_of(name) or unknown.writer_of(name)
        }  # fmt: skip
        self._answers, self._words = lowered.answers, TwineWords(lowered.outcomes)
        return lowered.program

    def _lower_links(self, story: ParsedStory, unknown: UnknownCode, why: str) -> Program:
        at = self._head.at if self._head.is_declared or not self._passages else self._passages[0].at
        self._unfollowed = why
        return lower_links(story, Doubt("not understood", at, "its logic"), self._code, unknown.all)


def _why_unfollowed(story: ParsedStory) -> str:
    if story.format.is_modelled:
        return "only its markup and links were checked, since it is not known where the story starts"
    return f"only its links were checked, since the logic of {story.format} is not followed"
