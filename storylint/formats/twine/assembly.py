"""Puts a story together from its files: its format, its scripts, its parsed passages and its start."""

from collections.abc import Iterator
from dataclasses import replace

from storylint.formats.base import ReadContext
from storylint.formats.twine.checks import passages
from storylint.formats.twine.container.discovery import TwineFiles
from storylint.formats.twine.container.files import is_page
from storylint.formats.twine.container.passages import MAX_PASSAGES, Container, Name, too_many_passages
from storylint.formats.twine.container.players import own_player
from storylint.formats.twine.container.script_files import is_library, linked_file, read_text, scripts_near
from storylint.formats.twine.container.text import Text
from storylint.formats.twine.context import Context
from storylint.formats.twine.effects import Effects, anything
from storylint.formats.twine.javascript.scripts import concerns_story, effects_of
from storylint.formats.twine.limits import MarkupBudget
from storylint.formats.twine.parsed import OWN_PLAYER, ParsedStory, StoryFormat, story_format
from storylint.formats.twine.special import is_special
from storylint.formats.twine.tree import Script
from storylint.formats.twine.walking import walk
from storylint.source.problem import Problem
from storylint.source.spelling import near_twin


class Assembly:
    def __init__(self, files: TwineFiles, containers: list[Container], context: ReadContext) -> None:
        self._files, self._containers, self._context = files, containers, context
        self.passages = [passage for container in containers for passage in container.passages]
        """Also those that a namesake hides."""
        self.problems: list[Problem] = []
        self._head = head = next((each for each in containers if each.is_declared), containers[0])
        self._home = head.at if head.is_declared or not self.passages else self.passages[0].at
        self._budget = MarkupBudget()
        self._code: list[str] = []

    def assemble(self) -> ParsedStory:
        """Raises UnreadableError."""
        if len(self.passages) > MAX_PASSAGES:
            raise too_many_passages(self.passages[MAX_PASSAGES].at)
        head, by_name = self._head, {passage.name: passage for passage in self.passages}
        format = story_format(head, by_name.values())
        if format.is_modelled and (player := own_player(self._files, self._context.files)):
            format = StoryFormat(OWN_PLAYER, (0,), is_guessed=False)
            self._code += (each.value for each in player)
        title = next((each.title for each in self._containers if each.title), "")
        is_whole = head.is_declared or "Start" in by_name or bool(title)
        story = ParsedStory(
            format,
            by_name,
            None,
            list(self._scripts()),
            is_page(self._files.files[0]),
            is_whole,
            title,
            self._code,
            self._home,
            self._files.strays,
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
        if format.is_guessed and is_whole and self.passages:
            message = f"this story names no format, so it was read as {format}"
            help = f'name it in the `StoryData` passage: `"format": "{format.name}"`'
            self.problems.append(Problem("unknown-story-format", message, self._home, help))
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
            self.problems.append(replace(problem, severity="warning"))
        elif start:
            self.problems.append(passages.missing_passage(start, ", so play cannot start", story))
            twin = near_twin(start.text, story.passages)
            return Name(twin, start.at) if twin else None
        elif story.is_whole and not (fallback and fallback.name == "Start"):
            taken = f"; `{fallback.name}` was taken for it" if fallback else ""
            help = (
                "choose one in Twine"
                if story.is_published
                else 'call it `Start`, or name it in `StoryData`: `"start": "..."`'
            )
            self.problems.append(
                Problem("missing-start", f"this story does not say which passage is first{taken}", head.at, help)
            )
        return Name(fallback.name, fallback.at) if fallback else None
