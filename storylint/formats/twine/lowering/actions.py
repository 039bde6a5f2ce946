"""What running a piece of markup may do, with all that it includes or calls."""

from collections.abc import Callable, Sequence

from storylint.formats.twine.lowering.call_graph import CallGraph
from storylint.formats.twine.lowering.display import loop_locals
from storylint.formats.twine.lowering.inference import Inference
from storylint.formats.twine.tree import (
    Assignment,
    Body,
    Call,
    Constant,
    Evaluate,
    Expression,
    Goto,
    Include,
    Input,
    Jump,
    Link,
    Loop,
    Node,
    Prose,
    Revise,
    Script,
    Show,
    Timer,
    Variable,
    Widget,
)
from storylint.formats.twine.walking import parts

_ACTS, _COUNTS, _OFFERS, _GOES = 1, 2, 4, 8
"""It changes the state or leaves; sets what only a loop reads; offers or takes away a click; holds a go-to."""


class Actions:
    def __init__(
        self,
        calls: CallGraph,
        types: Inference,
        is_followed: Callable[[str], bool],
    ) -> None:
        """To set a variable that is not followed changes nothing that is known."""
        self._calls, self._types, self._is_followed = calls, types, is_followed
        self._locals = loop_locals(calls.bodies)
        self._known: dict[Node | Expression, int] = {}
        self._of_callee: dict[Body, int] = {}
        callees = {callee for body in calls.bodies.values() for callee in calls.named_in(body)}
        # Callees may run each other, so this is a fixed point.
        while self._of_callee != (found := {body: self._of_all(body) for body in callees}):
            self._of_callee, self._known = found, {}

    def acts(self, item: Node, with_links: bool = False) -> bool:
        """Running it may change the state or leave the page; or, `with_links`, offer or take away a click."""
        return bool(self._of(item) & (_ACTS | _COUNTS | _OFFERS * with_links))

    def may_go(self, body: Body) -> bool:
        return bool(self._of_all(body) & _GOES)

    def _of_all(self, items: Sequence[Node | Expression]) -> int:
        found = 0
        for item in items:
            found |= self._of(item)
        return found

    def _of(self, item: Node | Expression) -> int:
        if isinstance(item, Prose | Variable | Widget):
            return 0
        if item not in self._known:
            self._known[item] = self._with_own(item, self._of_all(parts(item)))
        return self._known[item]

    def _with_own(self, item: Node | Expression, inside: int) -> int:
        match item:
            case Assignment(variable=Variable(name)) | Input(variable=Variable(name)):
                is_kept = "#" not in name and self._is_followed(name)
                own = (_COUNTS if name in self._locals else _ACTS) * is_kept
                return inside | own | _OFFERS * (isinstance(item, Input) and item.target is not None)
            case Loop():
                return inside & ~_COUNTS
            case Link() | Timer():
                return inside & _GOES | _OFFERS * bool(inside or isinstance(item, Link))
            case Include(Constant()) | Call():
                return inside | self._of_callee.get(self._calls.callee_of(item), 0)
            case Goto() | Include():
                return inside | _ACTS | _GOES
            case Show() | Jump("undo" | "restart" | "away" | "return"):
                return _ACTS
            case Jump("stop") | Revise(replaces=True):
                return inside | _OFFERS
            case Script(effects) if effects.goes_to or effects.shows or effects.leaves or effects.calls:
                return _ACTS
            case Evaluate(expression, is_printed=True) if (found := self._types.of(expression)).markup or found.pieces:
                return inside | _ACTS
        return inside
