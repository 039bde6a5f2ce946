"""What is worth typing into a text box: a text for each way in which the story's tests can fall."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from storylint.formats.twine.lowering.inference import TEXTS, Inference, Kind
from storylint.formats.twine.lowering.rewriting import is_only_shown, with_parents
from storylint.formats.twine.tree import Assignment, Constant, Expression, Hook, If, Node, Operation, Variable

_CONVERSIONS = ("lowercase", "uppercase", "trim", "number", "parse-int", "text")
_EQUALITIES = ("==", "!=", "~=", "!~")
_ORDERS = ("<", "<=", ">", ">=")
_OPEN = Kind.OTHER_TEXT | Kind.PASSAGE | Kind.UNKNOWN
_ANY_OTHER = "Quill"
_MOST_ANSWERS = 40


class Answers(NamedTuple):
    texts: tuple[str, ...]
    """None at all where nothing depends on what is typed."""
    are_all: bool
    """Any other text has the same effect as one of these."""


class AnswerFinder:
    def __init__(self, nodes: Iterable[Node], types: Inference) -> None:
        self._types = types
        self._texts: dict[object, set[str]] = defaultdict(set)
        self._copies: dict[object, set[str]] = defaultdict(set)
        self._inexact: set[object] = set()
        for item, parents in with_parents(nodes):
            if isinstance(item, Variable):
                self._note(item.name, item, parents)
            elif isinstance(item, Operation) and item.operator == "prompt":
                self._note(item, item, parents)

    def answers(self, source: str | Operation) -> Answers:
        """For a variable, or for the result of a prompt."""
        reached: list[object] = [source]
        for each in reached:
            reached += sorted(self._copies[each].difference(reached))
        texts = sorted({text for each in reached for text in self._texts[each]})
        is_exact = self._inexact.isdisjoint(reached)
        if not texts and is_exact:
            return Answers((), True)
        others = [_ANY_OTHER] if is_exact or texts else ["1", _ANY_OTHER]
        return Answers((*texts[:_MOST_ANSWERS], *others), is_exact and len(texts) <= _MOST_ANSWERS)

    def _passes_on(self, parent: Operation, value: Expression) -> bool:
        """The text goes through it whole: converted, put into an array, or taken out of one."""
        if parent.operator in _CONVERSIONS:
            return len(parent.operands) == 1
        is_from_array = parent.operands[0] is value and not self._types.of(value).kinds & TEXTS
        is_length = isinstance(key := parent.operands[-1], Constant) and key.value == "length"
        is_array = self._types.of(parent).kinds & (Kind.ARRAY | Kind.SET) and parent.operator != "map"
        return bool(is_array) or (parent.operator in ("item", "spread") and is_from_array and not is_length)

    def _note(self, source: object, value: Expression, parents: tuple[Node | Expression, ...]) -> None:
        while isinstance(outer := parents[0], Operation) and self._passes_on(outer, value):
            value, parents = outer, parents[1:]
        match parent := parents[0]:
            case Assignment(Variable(name), _, assigned) if assigned is value:
                self._copies[source].add(name)
            case _ if is_only_shown(parents):
                pass
            case Operation("item", (_, Constant("length"))) if not self._types.of(value).kinds & TEXTS:
                pass
            case Operation(operator, (Constant(constant), _) | (_, Constant(constant))):
                self._texts[source].update(_around(constant))
                if operator not in _EQUALITIES and not (operator in _ORDERS and isinstance(constant, float)):
                    self._inexact.add(source)
            case Operation(operator, (left, right)) if operator in (*_EQUALITIES, "contains"):
                other = self._types.of(right if left is value else left)
                self._texts[source].update(other.texts)
                is_numeric = operator in ("~=", "!~") or not self._types.of(value).kinds & TEXTS
                is_open = (other.kinds | other.inner) & (_OPEN | Kind.NUMBER if is_numeric else _OPEN)
                if is_open or (operator == "contains" and (left is value or other.kinds & TEXTS)):
                    self._inexact.add(source)
            case _:
                self._texts[source].add("")
                self._inexact.update([source] if not isinstance(parent, If | Hook) else [])


def _around(constant: object) -> set[str]:
    if isinstance(constant, str):
        return {constant}
    if isinstance(constant, float) and abs(constant) < 1e15:
        return {f"{constant + step:.15g}" for step in (-1, 0, 1)}
    return set()
