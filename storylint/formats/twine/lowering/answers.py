"""What is worth typing into a text box: a text for each way in which the story's tests can fall."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise, permutations
from typing import NamedTuple

from storylint.formats.twine.lowering.inference import TEXTS, Inference, Kind
from storylint.formats.twine.lowering.rewriting import is_only_shown, with_parents
from storylint.formats.twine.tree import Assignment, Constant, Evaluate, Expression, Hook, If, Node, Operation, Variable
from storylint.formats.twine.walking import walk

_CONVERSIONS = (
    "lowercase", "uppercase", "upperfirst", "lowerfirst", "toUpperFirst", "trim", "trimmed",
    "number", "parse-int", "parseFloat", "text",
)  # fmt: skip
_HOLDERS = ("list", "set", "append", "append-new", "prepend", "union", "+", "values", "copy", "flat")
_EQUALITIES = ("==", "!=", "~=", "!~")
_ORDERS = ("<", "<=", ">", ">=")
_LOGIC = ("not", "&&", "||")
_OPEN = Kind.OTHER_TEXT | Kind.PASSAGE | Kind.UNKNOWN
_ANY_OTHER = "Quill"
_MOST_ANSWERS = 40
_MOST_GUESSES = 12
_MOST_PARTS = 3
_LONGEST = 200
ALMOST_ONE = 1 - 2**-30

_Parents = tuple[Node | Expression, ...]


class Answers(NamedTuple):
    texts: tuple[str, ...]
    """None at all where nothing depends on what is typed."""
    are_all: bool
    """Any other text has the same effect as one of these."""


@dataclass
class _Tests:
    """What the story asks of one value."""

    texts: set[str] = field(default_factory=set)
    numbers: set[float] = field(default_factory=set)
    parts: set[str] = field(default_factory=set)
    """Texts that it may be asked to contain."""
    lengths: set[int] = field(default_factory=set)
    guessed: dict[Operation, None] = field(default_factory=dict)
    """Tests whose outcome cannot be told from these."""
    are_all: bool = True

    def __bool__(self) -> bool:
        return bool(self.texts or self.numbers or self.parts or self.lengths) or not self.are_all

    def update(self, other: "_Tests") -> None:
        self.texts |= other.texts
        self.numbers |= other.numbers
        self.parts |= other.parts
        self.lengths |= other.lengths
        self.guessed |= other.guessed
        self.are_all &= other.are_all


class AnswerFinder:
    def __init__(self, nodes: Iterable[Node], types: Inference) -> None:
        self._types = types
        self._tests: dict[object, _Tests] = defaultdict(_Tests)
        self._copies: dict[object, set[str]] = defaultdict(set)
        self._derived: dict[object, set[str]] = defaultdict(set)
        """The variables that are given something made from it, such as a greeting."""
        found = list(with_parents(nodes))
        self._given: dict[str, list[Expression]] = defaultdict(list)
        for assignment in (item for item, _ in found if isinstance(item, Assignment)):
            self._given[assignment.variable.name].append(assignment.value)
        for item, parents in found:
            if isinstance(item, Variable):
                self._note(item.name, item, parents)
            elif isinstance(item, Operation) and item.operator in ("prompt", "fraction"):
                self._note(item, item, parents)

    def answers(self, source: str | Operation) -> Answers:
        """For a variable, or for the result of a prompt."""
        if not (tests := self._tests_of(source)):
            return Answers((), True)
        numbers = {f"{each + step:.15g}" for each in tests.numbers for step in (-1, 0, 1)}
        texts = sorted((tests.texts | numbers | set(_made_to_measure(tests))) - {_ANY_OTHER})
        others = [_ANY_OTHER] if tests.are_all or numbers else ["1", _ANY_OTHER]
        are_all = tests.are_all and len(texts) <= _MOST_ANSWERS and len(tests.parts) <= _MOST_PARTS
        return Answers((*texts[:_MOST_ANSWERS], *others), are_all)

    def fractions(self, source: Operation) -> list[float] | None:
        """Likewise for a random number between 0 and 1, if it is only ever compared with constants."""
        tests = self._tests_of(source)
        if not tests.are_all or tests.texts or len(tests.numbers) > _MOST_ANSWERS:
            return None
        cuts = sorted({0.0, ALMOST_ONE, *(each for each in tests.numbers if 0 < each < 1)})
        return [(low + high) / 2 for low, high in pairwise(cuts)]

    def _tests_of(self, source: object) -> _Tests:
        tests, copies = _Tests(), _reached(source, self._copies)
        for each in copies:
            tests.update(self._tests[each])
        for guess in islice(self._constants_in(tests.guessed), _MOST_GUESSES):
            _add(tests, guess)
        if any(self._tests[each] for each in _reached(source, self._copies, self._derived) - copies):
            tests.are_all = False
        tests.are_all &= not any(self._derived[each] & copies for each in copies) or not tests
        return tests

    def _passes_on(self, parent: Operation, value: Expression) -> bool:
        """The text goes through it whole: converted, put into an array, or taken out of one."""
        if parent.operator in _CONVERSIONS:
            return len(parent.operands) == 1
        is_from_array = parent.operands[0] is value and not self._types.of(value).kinds & TEXTS
        is_length = isinstance(key := parent.operands[-1], Constant) and key.value == "length"
        is_array = self._types.of(parent).kinds & (Kind.ARRAY | Kind.SET) and parent.operator in _HOLDERS
        return bool(is_array) or (parent.operator in ("item", "spread") and is_from_array and not is_length)

    def _note(self, source: object, value: Expression, parents: _Parents) -> None:
        while isinstance(outer := parents[0], Operation) and self._passes_on(outer, value):
            value, parents = outer, parents[1:]
        tests, is_text = self._tests[source], bool(self._types.of(value).kinds & TEXTS)
        assignment = next((each for each in parents if isinstance(each, Assignment)), None)
        match parents:
            case (Assignment(Variable(name), _, assigned), *_) if assigned is value:
                self._copies[source].add(name)
            case _ if is_only_shown(parents):
                pass
            case (Operation("item", (_, Constant("length"))), *_) if not is_text:
                pass
            case (Operation("item", (_, Constant("length"))), Operation(sign, (_, Constant(float(size)))), *_) if (
                sign in (*_EQUALITIES, *_ORDERS) and 0 <= size < _LONGEST
            ):
                tests.lengths.update(range(max(int(size) - 1, 0), int(size) + 2))
            case (Operation("item", (_, Constant("length"))), If(), *_) | (
                Operation("is a" | "is not a", (_, Operation("named-datatype", (Constant("empty"),)))),
                *_,
            ):
                tests.texts.add("")
            case (Operation("startsWith" | "endsWith", (whole, Constant(str(part)))), *_) if whole is value:
                tests.parts.add(part)
                tests.texts.update((part + "q", "q" + part))
            case (Operation("isNaN"), *_):
                tests.numbers.add(1.0)
            case (Operation("contains", (whole, Constant(str(part)))), *_) if whole is value and is_text:
                tests.parts.add(part)
            case (Operation(sign, (Constant(constant), _) | (_, Constant(constant))), *_) if sign in _EQUALITIES or (
                sign in _ORDERS and isinstance(constant, float)
            ):
                _add(tests, constant)
            case (Operation(sign, (left, right)), *_) if sign in (*_EQUALITIES, "contains"):
                other = self._types.of(right if left is value else left)
                tests.texts |= other.texts
                is_numeric = sign in ("~=", "!~") or not is_text
                is_open = (other.kinds | other.inner) & (_OPEN | Kind.NUMBER if is_numeric else _OPEN)
                if is_open or (sign == "contains" and (left is value or other.kinds & TEXTS)):
                    self._guess(tests, parents)
            case _ if all(isinstance(each, If | Hook) or _is_logic(each) for each in parents):
                tests.texts.add("")
            case _ if assignment and isinstance(parents[-1], Evaluate):
                self._derived[source].add(assignment.variable.name)
            case _:
                self._guess(tests, parents)

    def _guess(self, tests: _Tests, parents: _Parents) -> None:
        """No few texts stand for all."""
        tests.are_all = False
        tests.guessed.update(dict.fromkeys([each for each in parents if isinstance(each, Operation)][-1:]))

    def _constants_in(self, tests: Iterable[Operation]) -> Iterable[object]:
        """With those that their variables are given, they are the best guesses."""
        inside = list(walk(tests))
        names = dict.fromkeys(each.name for each in inside if isinstance(each, Variable))
        given = walk(value for name in names for value in self._given.get(name, ()))
        constants = (each.value for each in chain(inside, given) if isinstance(each, Constant))
        return dict.fromkeys(chain([""] if inside else [], constants))


def _is_logic(item: Node | Expression) -> bool:
    return isinstance(item, Operation) and item.operator in _LOGIC


def _add(tests: _Tests, constant: object) -> None:
    if isinstance(constant, str):
        tests.texts.add(constant)
    elif isinstance(constant, float) and abs(constant) < 1e15:
        tests.numbers.add(constant)


def _reached(source: object, *edges: dict[object, set[str]]) -> set[object]:
    found = [source]
    for each in found:
        found += sorted({name for table in edges for name in table.get(each, ())}.difference(found))
    return set(found)


def _made_to_measure(tests: _Tests) -> Iterator[str]:
    """Texts with each choice of the parts, and of each length."""
    parts = sorted(tests.parts)
    most = len(parts) if len(parts) <= _MOST_PARTS else 1
    stems = ["".join(chosen) for count in range(1, most + 1) for chosen in permutations(parts, count)]
    yield from stems
    yield from (stem + "q" for stem in stems if stem in tests.texts)
    yield from (stem.ljust(length, "q") for stem in ("", *stems) for length in tests.lengths)
