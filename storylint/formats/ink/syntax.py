"""The syntax tree of an ink file. Nodes compare by identity, so that tables can be keyed by them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from storylint.source.problem import Problem
from storylint.source.text import Source, Span


class Word(NamedTuple):
    """An identifier."""

    text: str
    at: Span


Path = tuple[Word, ...]


def dotted(path: Path) -> str:
    return ".".join(word.text for word in path)


def span_of(path: Path) -> Span:
    return path[0].at._replace(end=path[-1].at.end)


@dataclass(eq=False, slots=True)
class Node:
    at: Span


@dataclass(eq=False, slots=True)
class Number(Node):
    value: bool | int | float


@dataclass(eq=False, slots=True)
class String(Node):
    parts: list[Node]

    @property
    def plain(self) -> str | None:
        """Its text, if it holds no logic."""
        texts = [part.text for part in self.parts if isinstance(part, Text)]
        return "".join(texts) if len(texts) == len(self.parts) else None


@dataclass(eq=False, slots=True)
class Name(Node):
    """A variable, constant, list item or visit count."""

    path: Path


@dataclass(eq=False, slots=True)
class ListLiteral(Node):
    items: list[Name]


@dataclass(eq=False, slots=True)
class DivertValue(Node):
    path: Path
    arguments: list[Expression]


@dataclass(eq=False, slots=True)
class Call(Node):
    path: Path
    arguments: list[Expression]


@dataclass(eq=False, slots=True)
class Unary(Node):
    operator: Literal["-", "not"]
    operand: Expression


@dataclass(eq=False, slots=True)
class Binary(Node):
    operator: str
    """In one spelling: `and`, `or`, `?`, `!?`, `%`."""
    left: Expression
    right: Expression


@dataclass(eq=False, slots=True)
class Assignment(Node):
    name: Word
    operator: Literal["=", "+", "-"]
    value: Expression
    declares: bool = False
    """It begins with `temp`."""


Expression = Number | String | Name | ListLiteral | DivertValue | Call | Unary | Binary | Assignment
"""`x++` parses wherever an expression does, but is allowed only as a whole line of logic."""


@dataclass(eq=False, slots=True)
class Text(Node):
    text: str


@dataclass(eq=False, slots=True)
class Glue(Node):
    pass


@dataclass(eq=False, slots=True)
class Tag(Node):
    parts: list[Node]


@dataclass(eq=False, slots=True)
class Print(Node):
    value: Expression


@dataclass(eq=False, slots=True)
class Return(Node):
    value: Expression | None


@dataclass(eq=False, slots=True)
class Todo(Node):
    pass


@dataclass(eq=False, slots=True)
class Divert(Node):
    kind: Literal["divert", "tunnel", "thread", "onwards"]
    path: Path
    """Empty for a bare `->->`."""
    arguments: list[Expression]


@dataclass(eq=False, slots=True)
class Weave(Node):
    """Content, choices and gathers of one depth, in order. Deeper ones lie in weaves among the items."""

    items: list[Node]


@dataclass(eq=False, slots=True)
class Choice(Node):
    """`* (label) {conditions} before[inside]after`. The lines that belong to it follow it in its weave."""

    depth: int
    label: Word | None
    is_sticky: bool
    conditions: list[Expression]
    before: list[Node]
    inside: list[Node]
    after: list[Node]
    is_fallback: bool


@dataclass(eq=False, slots=True)
class Gather(Node):
    depth: int
    label: Word | None


@dataclass(eq=False, slots=True)
class Branch(Node):
    """With a subject, `test` is a value that it must equal, and a branch with no test asks whether it is true."""

    test: Expression | None
    is_else: bool
    body: Weave


@dataclass(eq=False, slots=True)
class Conditional(Node):
    subject: Expression | None
    branches: list[Branch]


@dataclass(eq=False, slots=True)
class Alternatives(Node):
    """A sequence, cycle, once-only or shuffle."""

    kinds: frozenset[str]
    elements: list[Weave]


@dataclass(eq=False, slots=True)
class Declaration(Node):
    keyword: Literal["VAR", "CONST"]
    name: Word
    value: Expression


class ListItem(NamedTuple):
    name: Word
    value: int
    is_present: bool


@dataclass(eq=False, slots=True)
class ListDeclaration(Node):
    name: Word
    items: list[ListItem]


class Parameter(NamedTuple):
    name: Word
    is_reference: bool
    is_divert: bool


@dataclass(eq=False, slots=True)
class External(Node):
    name: Word
    parameters: list[Parameter]


@dataclass(eq=False, slots=True)
class Include(Node):
    """`at` is the file's name."""

    name: str
    content: Weave | None = None
    """The top-level content of that file, once it has been read."""


Declarative = Declaration | ListDeclaration | External | Include


@dataclass(eq=False, slots=True)
class Flow(Node):
    """A knot, stitch or function. `at` is its heading."""

    name: Word
    parameters: list[Parameter]
    is_function: bool
    is_stitch: bool
    body: Weave
    stitches: list[Flow] = field(default_factory=list)


@dataclass(eq=False)
class File:
    source: Source
    top: Weave
    knots: list[Flow]
    """With any stitches that stand above the first knot."""
    includes: list[Include]
    """Those at the top level. ink opens the others, but uses nothing of them."""
    misplaced_includes: list[Include]
    comments: list[Span]
    problems: list[Problem]
    stray: Span | None
    """The first `}` or `|` that begins a line outside any block. ink silently ignores the file from there on."""
    is_cut_short: bool
    """Something stands after that sign."""


def children(node: Node) -> Iterable[Node]:
    """In the order in which ink compiles them."""
    match node:
        case Text():
            return ()
        case ListLiteral():
            return node.items
        case Weave(items=items) | String(parts=items) | Tag(parts=items):
            return items
        case Choice():
            return (*node.before, *node.inside, *node.conditions, *node.after)
        case Divert() | Call() | DivertValue():
            return node.arguments
        case Binary():
            return node.left, node.right
        case Unary():
            return (node.operand,)
        case Print() | Assignment() | Declaration() | Return():
            return (node.value,) if node.value else ()
        case Conditional():
            return (node.subject, *node.branches) if node.subject else node.branches
        case Branch():
            return (node.test, node.body) if node.test else (node.body,)
        case Alternatives():
            return node.elements
        case Include():
            return (node.content,) if node.content else ()
    return ()


def walk(*roots: Node) -> Iterator[Node]:
    """The nodes and all below them, parents first."""
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(tuple(children(node))))
