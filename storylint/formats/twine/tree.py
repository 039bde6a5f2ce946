"""What a passage does, in terms that Harlowe and SugarCube share. Each has a parser that builds this tree."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from storylint.formats.twine.effects import Effects
from storylint.source.problem import Problem
from storylint.source.text import Span

MAX_NESTING = 40
"""Of macros and hooks, and apart from that of the parts of an expression."""

FOREIGN_HELP = "write it in this story's own format, or change the format"
ANYWHERE = ""
"""A selector that is not known until play."""

ANY_OPTION = "(choose one)"
"""The label for the options of a list that are not known until play."""
Scalar = bool | float | str | None
"""None is JavaScript's `undefined`."""


@dataclass(frozen=True, slots=True, eq=False)
class Constant:
    value: Scalar
    at: Span
    """For a text, what stands between its quotes."""
    markup: Body | None = None
    """What a text that holds links or macros does when it is printed."""


@dataclass(frozen=True, slots=True, eq=False)
class Variable:
    name: str
    """With its sigil: `$gold`, `_i`. Those that a parser makes up begin with `_#`."""
    at: Span


@dataclass(frozen=True, slots=True, eq=False)
class Operation:
    """An operator of the story format, or one of those that the lowering spells out:

    unknown                     a value that is not modelled, which may depend on the operands
    if, &&, ||                  evaluate only the operands that they need
    sequence                    evaluates each operand in turn, and gives the last
    element                     the member of an array at an index from 0
    lambda                      its body, then the variables for a member, its index and the total so far
    either, random, shuffle     one of the operands; a whole number between two of them; an array in any order
    prompt, confirm, answer     the player's text; yes or no; one of the operands
    passage, previous, turns, visits, turns-since, history, tags, has-passage, time    about the play and the story
    """

    operator: str
    operands: tuple[Expression, ...]
    at: Span


@dataclass(frozen=True, slots=True, eq=False)
class Assignment:
    """Its value is the one assigned. `keys` lead into the array or map that the variable holds."""

    variable: Variable
    keys: tuple[Expression, ...]
    value: Expression
    at: Span
    in_place: bool = False
    """The array or map itself is changed, which every other name for it would show."""


Expression = Constant | Variable | Operation | Assignment


@dataclass(frozen=True, slots=True, eq=False)
class Prose:
    words: str
    at: Span


@dataclass(frozen=True, slots=True, eq=False)
class Evaluate:
    expression: Expression
    is_printed: bool = False
    is_naked: bool = False
    """A bare `$name` in SugarCube's prose, which is shown as it stands if there is no such variable."""


@dataclass(frozen=True, slots=True, eq=False)
class Branch:
    condition: Expression
    body: Body


@dataclass(frozen=True, slots=True, eq=False)
class If:
    branches: tuple[Branch, ...]
    otherwise: Body = ()


@dataclass(frozen=True, slots=True, eq=False)
class Hook:
    """A Harlowe hook whose showing a later `(else:)` answers to."""

    test: Literal["if", "else-if", "else"]
    condition: Expression
    body: Body
    is_remembered: bool = True
    """False for a changer on a link or command, which `(else:)` does not notice."""


@dataclass(frozen=True, slots=True, eq=False)
class Link:
    """Anything to click. `body` runs on the click; then play goes to `target`, or stays on the page."""

    label: str
    target: Expression | None
    body: Body
    at: Span
    repeats: bool = False
    selector: str | None = None
    """The hook (`?door`) or words that are clicked, where the link is not drawn itself."""


@dataclass(frozen=True, slots=True, eq=False)
class Goto:
    target: Expression
    at: Span


@dataclass(frozen=True, slots=True, eq=False)
class Include:
    target: Expression
    at: Span


@dataclass(frozen=True, slots=True, eq=False)
class Jump:
    """`undo`, `restart` and `away` (another site, a saved game) leave this playthrough.

    `stop` ends a timer, and `return` a custom macro.
    """

    kind: Literal["undo", "restart", "away", "stop", "break", "continue", "return"]
    at: Span


@dataclass(frozen=True, slots=True, eq=False)
class Timer:
    seconds: float | None
    body: Body
    at: Span
    repeats: bool = False
    condition: Expression | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Loop:
    condition: Expression
    body: Body
    step: Body


@dataclass(frozen=True, slots=True, eq=False)
class Input:
    """A control that sets a variable while the page is shown. Enter in a text box goes to `target`."""

    kind: Literal["text", "number", "list", "cycle", "checkbox", "radio"]
    variable: Variable
    keys: tuple[Expression, ...]
    options: tuple[tuple[str, Expression], ...]
    """The label and value of each."""
    default: Expression | None
    at: Span
    target: Expression | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Region:
    """A named hook (`?door`) or an element (`#door`, `.door`). `content` is what showing it again would run."""

    names: tuple[str, ...]
    body: Body
    content: Body = ()


@dataclass(frozen=True, slots=True, eq=False)
class Revise:
    """Adds `body` to the regions or words that `selectors` mean, or puts it in their place."""

    selectors: tuple[str, ...]
    body: Body
    replaces: bool
    can_be_undone: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Show:
    selector: str
    again: bool


@dataclass(frozen=True, slots=True, eq=False)
class Silent:
    """Runs, but nothing of it is drawn."""

    body: Body


@dataclass(frozen=True, slots=True, eq=False)
class Capture:
    """The links in it see these variables as they were when each link was drawn."""

    names: tuple[str, ...]
    body: Body


@dataclass(frozen=True, slots=True, eq=False)
class Widget:
    name: str
    body: Body
    at: Span


@dataclass(frozen=True, slots=True, eq=False)
class Call:
    """A macro that is not the story format's own."""

    name: str
    arguments: tuple[Expression, ...]
    contents: Body | None
    at: Span


@dataclass(frozen=True, slots=True, eq=False)
class Script:
    effects: Effects
    at: Span
    waits_for_click: bool = False


Node = (Prose | Evaluate | If | Hook | Link | Goto | Include | Jump | Timer | Loop | Input | Region | Revise | Show) | (
    Silent | Capture | Widget | Call | Script
)
Body = tuple[Node, ...]


@dataclass(eq=False)
class Markup:
    """One passage, parsed."""

    body: Body = ()
    problems: list[Problem] = field(default_factory=list)
    scripts: list[Script] = field(default_factory=list)
    """Markup that it keeps as a value, which may run at any time."""
    is_garbled: bool = False
    """The engine would make something else of it than `body`, so nothing is concluded from its logic."""


def unknown(at: Span, *operands: Expression) -> Operation:
    return Operation("unknown", operands, at)


def is_custom_macro(name: str) -> bool:
    """Harlowe's are widgets that bear the name of their variable."""
    return name.startswith(("$", "_"))


def result_of(macro: str) -> str:
    return f"_#result{macro}"
