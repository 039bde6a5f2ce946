"""A story with all its passages parsed, whatever files it came from."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from storylint.formats.twine import link_markup
from storylint.formats.twine.container.passages import Container, Name, Passage
from storylint.formats.twine.context import Context
from storylint.formats.twine.effects import anything
from storylint.formats.twine.limits import check_size
from storylint.formats.twine.tree import Markup, Script, Widget, is_custom_macro
from storylint.formats.twine.walking import walk
from storylint.source.problem import UnreadableError
from storylint.source.text import Span

HARLOWE, SUGARCUBE, OWN_PLAYER = "Harlowe", "SugarCube", "a home-made player"
_USUAL = {HARLOWE: (3, 1, 0), SUGARCUBE: (2, 30, 0)}
"""For Twee that names no version: those that come with Tweego, which accept more than the newest do."""
_SIGNS = {
    SUGARCUBE: re.compile(r"<</?(?:set|if|link|goto|include|print|button|widget|script|nobr)\b"),
    HARLOWE: re.compile(
        r"\((?:set|if|link[\w-]*|go-?to|display|print|click[\w-]*|either|enchant):|`\[\[|:\s*2?bind \$"
    ),
    "Snowman": re.compile(r"<%"),
    "Chapbook": re.compile(r"(?m)^--$|^\[(?:if|continued?)\b|\{(?:embed passage|link to):"),
}


class StoryFormat(NamedTuple):
    name: str
    version: tuple[int, ...]
    is_guessed: bool

    @property
    def is_modelled(self) -> bool:
        return self.name in _USUAL and self.version[0] == _USUAL[self.name][0]

    @property
    def is_known(self) -> bool:
        return self.name in _SIGNS

    @property
    def has_known_links(self) -> bool:
        """An older Harlowe or SugarCube is read by the rules of the newer one, so that is less sure."""
        return self.is_modelled or (self.is_known and self.name not in _USUAL)

    def __str__(self) -> str:
        return f"{self.name} {self.version[0]}" if self.name in _USUAL else self.name


def story_format(declared: Container, passages: Iterable[Passage]) -> StoryFormat:
    if declared.format:
        name = next((each for each in _SIGNS if declared.format.lower().startswith(each.lower())), declared.format)
        numbered = tuple(map(int, re.findall(r"\d{1,3}", declared.format)[:1]))
        version = declared.version or (numbered if name in _USUAL and numbered < _USUAL[name][:1] else ())
        return StoryFormat(name, version or _USUAL.get(name, (0,)), False)
    texts = [passage.text.value for passage in passages if passage.is_markup]
    # With no sign of any, it is Tweego's default.
    name = max(_SIGNS, key=lambda name: sum(len(_SIGNS[name].findall(text)) for text in texts))
    return StoryFormat(name, _USUAL.get(name, (0,)), True)


@dataclass(eq=False)
class ParsedStory:
    format: StoryFormat
    passages: dict[str, Passage]
    start: Name | None
    scripts: list[Script]
    """The story's own JavaScript, which may act at any time."""
    is_published: bool
    is_whole: bool
    """False if some of its passages may lie in files that were not found, or could not be read."""
    title: str
    code: Sequence[str]
    """The text of its scripts."""
    at: Span
    """Where it is declared, or else begins."""
    strays: frozenset[str]
    """Passages in nearby files that were not taken for its own."""
    markup: dict[str, Markup] = field(default_factory=dict)

    @property
    def is_harlowe(self) -> bool:
        return self.format.name == HARLOWE

    @cached_property
    def widgets(self) -> dict[str, Widget]:
        nodes = (node for markup in self.markup.values() for node in walk(markup.body))
        defined = [node for node in nodes if isinstance(node, Widget)]
        found = {each.name: each for each in defined}
        # Which of two custom macros a variable holds is not followed.
        unsure = {
            each.name for each in defined if is_custom_macro(each.name) and each.at.text != found[each.name].at.text
        }
        return {name: each for name, each in found.items() if name not in unsure}

    def tagged(self, tag: str) -> list[str]:
        return sorted(name for name, passage in self.passages.items() if tag in passage.tags)

    def named(self, names: Sequence[str]) -> list[str]:
        return [name for name in names if name in self.markup]

    def parse(self, context: Context, checkpoint: Callable[[], None]) -> None:
        """Raises UnreadableError if the story as a whole is too large."""
        check_size(each.text for each in self.passages.values() if each.is_markup)
        for name, passage in self.passages.items():
            checkpoint()
            try:
                self.markup[name] = self._parse(passage, context) if passage.is_markup else Markup()
            except UnreadableError as error:
                if context.budget.left < 0:
                    raise
                self.markup[name] = Markup((Script(anything(), passage.at),), [error.problem], is_garbled=True)

    def _parse(self, passage: Passage, context: Context) -> Markup:
        if self.is_harlowe:
            from storylint.formats.twine.harlowe.markup import parse as parse_harlowe

            return parse_harlowe(passage.text, context)
        if self.format.name == SUGARCUBE:
            from storylint.formats.twine.sugarcube.markup import parse as parse_sugarcube
            from storylint.formats.twine.sugarcube.markup import parse_interface

            if passage.name == "StoryInterface":
                return parse_interface(passage.text, context)
            return parse_sugarcube(passage.text, context, not {"nobr", "widget"}.isdisjoint(passage.tags))
        return link_markup.parse(passage.text, context, self.format.name == "Chapbook")
