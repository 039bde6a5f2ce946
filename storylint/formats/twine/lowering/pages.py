"""A page: one passage as the player sees it, with its header, footer and sidebar.

A click that stays on the page does not draw it again, so each thing that can be clicked has a flag that says whether
it is there. After such a click the menu is made anew from the flags.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from storylint.formats.twine.lowering.expressions import Scope
from storylint.formats.twine.tree import Body, Expression
from storylint.program.blocks import Assign, Block, Choice
from storylint.program.builder import Builder
from storylint.program.expressions import FALSE, TRUE, Variable
from storylint.program.expressions import Expression as Lowered
from storylint.source.text import Span

Visit = Literal["first", "usual", "passing"]
"""The first page also runs the start-up passages. A passing one is left at once, by a `<<goto>>` that is still due."""


class Frame(NamedTuple):
    """Where in a page some markup runs."""

    passage: str
    """In which it is written."""
    scope: Scope
    chain: tuple[object, ...] = ()
    """The includes and widget calls that lead here."""
    running: tuple[str, ...] = ()
    """Those passages and widgets, as far as they are open in this turn."""
    regions: tuple[str, ...] = ()
    captures: tuple[str, ...] = ()
    caller: tuple[str, Span] | None = None
    """The passage and the call through which the running widgets were entered."""
    contents: tuple[Body, Frame] | None = None
    """Of the container widget that is running."""
    loop: tuple[Block, Block] | None = None
    """Where `continue` and `break` go."""
    after_call: Block | None = None
    """Where the custom macro that is running returns to."""
    timer: Variable | None = None
    is_silent: bool = False
    is_own: bool = True
    """Not in the header, footer or sidebar."""
    is_generic: bool = False
    """Written for many uses, so that a branch which is never shown is no fault."""
    is_conditional: bool = False
    leads_on: bool = False
    """The branch of an `if` that is running has a link of its own."""
    is_last: bool = True
    """Nothing that acts follows in this turn."""


class Copies(NamedTuple):
    """Of a link that is drawn in a loop."""

    drawn: Variable
    """An array, with what each copy on the page has captured."""
    captures: tuple[Variable, ...]
    is_used_up: bool


class Variant(NamedTuple):
    key: Hashable
    text: str
    target: Block


@dataclass(eq=False)
class Clickable:
    choice: Choice
    flag: Variable
    frame: Frame
    variants: list[Variant]
    is_way: bool
    """It may lead on, and does more than show text."""
    guard: Lowered = TRUE
    stays: bool = False
    """It is drawn with the page whatever the state, and no click uses it up."""
    copies: Copies | None = None
    selector: str | None = None
    condition: Expression | None = None
    seconds: float | None = None
    """After which a timer that was set when the page was drawn goes off."""


class Sighting(NamedTuple):
    """A named hook, an element, or words that something on the page refers to."""

    flag: Variable
    frame: Frame
    content: Body
    is_shown: Variable | None


class Removal(NamedTuple):
    block: Block
    selectors: tuple[str, ...]
    can_be_undone: bool


@dataclass(eq=False)
class Page:
    name: str
    visit: Visit
    entry: Block
    again: Block = field(default_factory=Block)
    """Where each turn on the page ends."""
    clickables: dict[Hashable, Clickable] = field(default_factory=dict)
    sightings: dict[str, list[Sighting]] = field(default_factory=dict)
    removals: list[Removal] = field(default_factory=list)
    clicks: list[Callable[[], None]] = field(default_factory=list)
    shows: list[Callable[[], None]] = field(default_factory=list)
    last: list[Callable[[], None]] = field(default_factory=list)
    """These three are yet to be lowered."""
    flags: dict[Variable, list[tuple[Block, Assign]]] = field(default_factory=dict)
    """With the statements that set each, which are taken out again if it is never read."""
    read_flags: set[Variable] = field(default_factory=set)
    temporaries: dict[Variable, None] = field(default_factory=dict)
    successors: set[str] = field(default_factory=set)
    own_successors: set[str] = field(default_factory=set)
    gotos: dict[str | None, None] = field(default_factory=dict)
    """Where a `<<goto>>` that is due may lead; None for anywhere."""
    has_second_goto: bool = False
    has_way_out: bool = False
    """The passage itself holds a link or jump, whether or not it is shown."""
    has_open_way: bool = False
    """One of them leads to an ending, or to where cannot be told."""
    changes: bool = False
    """What can be clicked may change while the page is shown."""
    is_garbled: bool = False
    can_show_again: bool = False
    returns: list[dict[object, Block]] = field(default_factory=list)
    """The cases of each jump to the previous passage, which are filled in last."""
    closing: Variable = field(default_factory=lambda: Variable("says that it is the end", False, hidden=True))
    hinting: Variable = field(default_factory=lambda: Variable("sounds like an end", False, hidden=True))
    outcome: Variable = field(default_factory=lambda: Variable("shows text in place of a link", False, hidden=True))

    def note_gotos(self, names: list[str] | None) -> None:
        self.gotos.update({None: None} if names is None else dict.fromkeys(names))

    def new_flag(self, name: str) -> Variable:
        self.flags[flag := Variable(name, False, hidden=True)] = []
        return flag

    def switch(self, builder: Builder, flag: Variable, is_on: bool) -> None:
        builder.add(statement := Assign(flag, TRUE if is_on else FALSE))
        assert builder.current
        self.flags.setdefault(flag, []).append((builder.current, statement))

    def has(self, clickable: Clickable) -> Lowered:
        return TRUE if clickable.stays and not self.removals else self.read(clickable.flag)

    def read(self, flag: Variable) -> Variable:
        self.read_flags.add(flag)
        return flag


class Turns(Protocol):
    """Lowers the markup that a click or a revision runs."""

    page: Page
    gotos: int
    """How many `<<goto>>`s may be due so far in this turn."""
    depth: int
    """Of the markup that is being lowered."""

    def body(self, body: Body, frame: Frame) -> None: ...

    def turn(self, body: Body, frame: Frame, gotos: int = 0) -> None: ...

    def lead(self, frame: Frame, names: list[str] | None) -> None: ...
