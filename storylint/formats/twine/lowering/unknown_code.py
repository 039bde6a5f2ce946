"""What a story's scripts, and the other code that is not modelled, could touch."""

import re
from collections.abc import Iterator, Mapping

from storylint.formats.twine.effects import ANY, Effects, anything
from storylint.formats.twine.harlowe.macros import canonical
from storylint.formats.twine.parsed import ParsedStory
from storylint.formats.twine.tree import (
    Assignment,
    Body,
    Call,
    Constant,
    Evaluate,
    Include,
    Input,
    Operation,
    Script,
    Widget,
    is_custom_macro,
)
from storylint.formats.twine.walking import effects_in, walk
from storylint.program.expressions import Doubt
from storylint.source.text import Span

_NAMES_VARIABLE = re.compile(r"[$_][A-Za-z][\w$]*")


class UnknownCode:
    def __init__(self, story: ParsedStory) -> None:
        self._story = story
        self._doubts: dict[str, Doubt] = {}
        self.all = Effects()
        self.anytime = Effects()
        """Of the code that may run on any page."""
        self.steering: Doubt | None = None
        """The first such code that may lead the player somewhere."""
        self.writers: dict[str, Doubt] = {}
        self.readers: dict[str, Doubt] = {}
        self.undefined: list[Call] = []
        """Calls of macros that nothing in view defines."""
        self.intricate: dict[Span, tuple[Effects, Doubt]] = {}
        """Includes and widgets that are not written out, such as those that run themselves."""
        self._shown: set[str] = set()
        for script in story.scripts:
            self.add(script.effects, self.doubt("the story's JavaScript", script.at), is_anytime=True)
        calls = list(self._inline())
        for call in calls:
            self._call(call)

    def doubt(self, what: str, at: Span) -> Doubt:
        """One for each kind of cause, at its first place."""
        return self._doubts.setdefault(what, Doubt("not understood", at, what))

    @property
    def is_boundless(self) -> bool:
        """It may set any variable, or lead anywhere from any page. Next to nothing can then be proved."""
        return ANY in self.writers or ANY in self.anytime.goes_to or ANY in self.anytime.shows

    def writer_of(self, name: str) -> Doubt | None:
        root = name.split(".")[0]
        return None if "#" in name else self.writers.get(name) or self.writers.get(root) or self.writers.get(ANY)

    def reader_of(self, name: str) -> Doubt | None:
        return self.readers.get(name.split(".")[0]) or self.readers.get(ANY)

    def add(self, effects: Effects, doubt: Doubt, is_anytime: bool = False) -> None:
        self.all.update(effects)
        if is_anytime:
            self.anytime.update(effects)
            if effects.goes_to or effects.shows or effects.calls & self._story.widgets.keys():
                self.steering = self.steering or doubt
        for name in [*effects.writes, *[ANY] * effects.rewrites]:
            self.writers.setdefault(name, doubt)
        for name in effects.reads:
            self.readers.setdefault(name, doubt)
        for name, body in self._run_by(effects).items():
            self.add(effects_in(body), doubt, is_anytime=is_anytime or name.startswith("<<"))

    def hide(self, call: Call) -> None:
        """The macro must come from a script that is not in view."""
        self.add(anything(), self.doubt(f"the unknown macro `<<{call.name}>>`", call.at), is_anytime=True)

    def give_up(self, node: Include | Call, passages: list[str] | None) -> None:
        """`passages` are those that an include may show, if that is known."""
        if isinstance(node, Call):
            effects, doubt = effects_in(self._story.widgets[node.name].body), self.doubt_about(node)
        else:
            effects = Effects(shows={ANY} if passages is None else set(passages))
            doubt = self.doubt("a computed or recursive include", node.at)
        self.intricate[node.at] = effects, doubt
        self.add(effects, doubt)

    def handed_over(self, call: Call) -> Effects:
        """What the macro of a script could do with its arguments."""
        effects = effects_in(tuple(map(Evaluate, call.arguments)))
        effects.writes.update(found[0] for text in effects.texts if (found := _NAMES_VARIABLE.match(text)))
        links = (each for each in walk(call.arguments) if isinstance(each, Operation) and each.operator == "link")
        effects.goes_to.update(
            str(each.value) if isinstance(each, Constant) else ANY for link in links for each in link.operands[1:]
        )
        return effects

    def _run_by(self, effects: Effects) -> Mapping[str, Body]:
        """The passages and widgets that the code may run, and that have not been met so far."""
        markup, widgets = self._story.markup, self._story.widgets
        bodies = {
            name: markup[name].body for name in (markup if ANY in effects.shows else effects.shows & markup.keys())
        }
        bodies |= {f"<<{name}": widgets[name].body for name in effects.calls & widgets.keys()}
        new = {name: body for name, body in sorted(bodies.items()) if name not in self._shown}
        self._shown.update(new)
        return new

    def _inline(self) -> Iterator[Call]:
        for name, markup in self._story.markup.items():
            for script in markup.scripts:
                self.add(script.effects, self.doubt("markup that is kept in a variable", script.at), is_anytime=True)
            for item in walk(markup.body):
                if isinstance(item, Script):
                    doubt = self.doubt("JavaScript in a passage", item.at)
                    self.add(item.effects, doubt, is_anytime=item.effects.is_deferred and not item.waits_for_click)
                elif isinstance(item, Widget) and item.name not in self._story.widgets:
                    self.add(effects_in(item.body), self.doubt("a custom macro that is redefined", item.at), True)
                elif isinstance(item, Call) and item.name not in self._story.widgets:
                    yield item
                elif markup.is_garbled and isinstance(item, Assignment | Input):
                    self.writers.setdefault(item.variable.name, self.garbled(name))
            if markup.is_garbled:
                named = _NAMES_VARIABLE.findall(
                    " ".join(re.findall(r"(?:set|put):?[^\n]{0,80}", self._story.passages[name].text.value))
                )
                self.writers.update((each, self.garbled(name)) for each in named if each not in self.writers)

    def garbled(self, passage: str) -> Doubt:
        problems = self._story.markup[passage].problems
        return self.doubt(
            "markup that could not be read", problems[0].at if problems else self._story.passages[passage].at
        )

    def _call(self, call: Call) -> None:
        if is_custom_macro(call.name):
            self.add(Effects(calls=set(self._story.widgets)), self.doubt_about(call))
            return
        is_harlowe = self._story.is_harlowe
        defined = {canonical(each) for each in self.all.macros} if is_harlowe else self.all.macros
        name = canonical(call.name) if is_harlowe else call.name.removeprefix("/")
        is_defined = ANY in self.all.macros or name in defined or (bool(defined) and name in self.all.texts)
        if not is_defined:
            self.undefined.append(call)
        effects = self.handed_over(call)
        # Its contents may run any number of times. A misspelt `<<set>>` was meant to set what it names.
        effects.writes |= effects_in(call.contents or ()).writes | (set() if is_defined else effects.reads)
        self.add(effects, self.doubt_about(call))

    def doubt_about(self, call: Call) -> Doubt:
        written = f"({call.name}:)" if self._story.is_harlowe else f"<<{call.name}>>"
        return self.doubt(f"the macro `{written}`", call.at)
