"""Spells out the macros and functions that search the story's passages, such as `(passages:)` and storylets."""

from collections.abc import Mapping
from functools import cached_property

from storylint.formats.twine.container.passages import Passage
from storylint.formats.twine.lowering.rewriting import is_repeatable, rewritten
from storylint.formats.twine.parsed import ParsedStory
from storylint.formats.twine.tree import Body, Constant, Evaluate, Expression, Operation, Variable, unknown
from storylint.formats.twine.walking import walk
from storylint.source.text import Span

_SEARCHES = ("passages", "openstorylets", "visited-where", "visits-tagged", "history", "passage-data")
_MOST_LISTED = 60
_WHOLE_HISTORY = 1e6


def with_passages_listed(bodies: Mapping[str, Body], story: ParsedStory) -> dict[str, Body]:
    """A `history` is given how many of the latest visits matter, and then the passages that it is about, if not all."""
    lister = _Lister(bodies, story)
    return {
        name: rewritten(body, lister) if any(map(_is_search, walk(body))) else body for name, body in bodies.items()
    }


def tags_of(passage: Passage, is_harlowe: bool) -> tuple[str, ...]:
    """Harlowe gives a passage without tags one that is empty."""
    return passage.tags or ("",) * is_harlowe


def _is_search(item: object) -> bool:
    return isinstance(item, Operation) and item.operator in _SEARCHES


class _Lister:
    def __init__(self, bodies: Mapping[str, Body], story: ParsedStory) -> None:
        self._bodies = bodies
        self._passages = [each for _, each in sorted(story.passages.items()) if each.is_markup]

    def __call__(self, item: object) -> Expression | None:
        match item:
            case Operation("history", (Constant(), *_)):
                return None
            case Operation("item", (Operation("history", tests), Constant(float(position)) as key), at) if position < 0:
                return Operation("item", (self._history(tests, -position, at), key), at)
            case Operation("item", (Operation("history", (test,)), Constant("length")), at) if (
                found := self._passing(test)
            ) is not None:
                is_here = Operation("contains", (_names(found, at), Operation("passage", (), at)), at)
                here = Operation("if", (is_here, Constant(1.0, at), Constant(0.0, at)), at)
                return Operation("-", (_visits(found, at), here), at)
            case Operation("history", tests, at):
                return self._history(tests, _WHOLE_HISTORY, at)
            case Operation("visited-where", (test,), at) if (found := self._passing(test)) is not None:
                return _balanced("or", [_is_visited(each, at) for each in found] or [Constant(False, at)], at)
            case Operation("visits-tagged", tags, at) if tags and all(isinstance(each, Constant) for each in tags):
                wanted = [each.value for each in tags if isinstance(each, Constant)]
                counts = [_visits([each for each in self._passages if tag in each.tags], at) for tag in wanted]
                return _balanced("min", counts, at)
            case Operation("passages", tests, at):
                found = self._passing(tests[0]) if tests else None
                listed = tuple(_data(each, at) for each in (self._passages if found is None else found))
                if len(listed) <= _MOST_LISTED:
                    return Operation("find", (*tests, *listed), at) if tests and found is None else _list(listed, at)
            case Operation("openstorylets", tests, at):
                opened = Operation("open-storylets", self._storylets, at)
                return Operation("find", (*tests, Operation("spread", (opened,), at)), at) if tests else opened
            case Operation("passage-data", (name,), at):
                pairs = Constant("name", at), name, Constant("tags", at), Operation("tags", (name,), at)
                return Operation("map", pairs, at) if is_repeatable(name) else None
        return None

    def _history(self, tests: tuple[Expression, ...], depth: float, at: Span) -> Expression:
        if not tests:
            return Operation("history", (Constant(depth, at),), at)
        if (found := self._passing(tests[0])) is None:
            return unknown(at, *tests)
        return Operation("history", (Constant(depth, at), _names(found, at)), at)

    def _passing(self, test: Expression) -> list[Passage] | None:
        """None unless the lambda asks only for names and tags that are written out."""
        if not isinstance(test, Operation) or test.operator != "lambda":
            return None
        answers = [(each, _holds(test.operands[0], each)) for each in self._passages]
        return None if any(answer is None for _, answer in answers) else [each for each, answer in answers if answer]

    @cached_property
    def _storylets(self) -> tuple[Expression, ...]:
        found = []
        for passage in self._passages:
            said = (node.expression for node in self._bodies[passage.name] if isinstance(node, Evaluate))
            given = {each.operator: each.operands[0] for each in said if isinstance(each, Operation) and each.operands}
            if (condition := given.get("storylet")) and not any(map(_is_storylet_search, walk([condition]))):
                at = condition.at
                ranks = (given.get(name, Constant(0.0, at)) for name in ("exclusivity", "urgency"))
                found.append(_list((_as_if_in(passage, condition), *ranks, _data(passage, at)), at))
        return tuple(found)


def _is_storylet_search(item: object) -> bool:
    return isinstance(item, Operation) and item.operator == "openstorylets"


def _as_if_in(passage: Passage, condition: Expression) -> Expression:
    """In a storylet's condition, `visits` counts those to the storylet."""

    def rewrite(item: object) -> Expression | None:
        match item:
            case Operation("visits", (Operation("passage"),), at):
                return Operation("visits", (Constant(passage.name, at),), at)
        return None

    (moved,) = rewritten((Evaluate(condition),), rewrite)
    assert isinstance(moved, Evaluate)
    return moved.expression


def _holds(test: Expression, passage: Passage) -> bool | None:
    match test:
        case Operation("not" | "and" | "or" as sign, operands):
            answers = [_holds(each, passage) for each in operands]
            return None if None in answers else {"not": not answers[0], "and": all(answers), "or": any(answers)}[sign]
        case Operation(sign, (Operation("item", (Variable(owner), Constant(key))), Constant(str(text)))) if (
            owner[0] == "_"
        ):
            answers_by_test: dict[tuple[str, object], bool] = {
                ("contains", "tags"): text in passage.tags,
                ("contains", "name"): text in passage.name,
                ("==", "name"): text == passage.name,
                ("!=", "name"): text != passage.name,
            }
            return answers_by_test.get((sign, key))
    return None


def _list(values: tuple[Expression, ...], at: Span) -> Operation:
    return Operation("list", values, at)


def _names(passages: list[Passage], at: Span) -> Operation:
    return Operation("set", tuple(Constant(each.name, at) for each in passages), at)


def _data(passage: Passage, at: Span) -> Operation:
    tags = _list(tuple(Constant(tag, at) for tag in tags_of(passage, is_harlowe=True)), at)
    return Operation("map", (Constant("name", at), Constant(passage.name, at), Constant("tags", at), tags), at)


def _is_visited(passage: Passage, at: Span) -> Expression:
    return Operation(">", (_visits([passage], at), Constant(0.0, at)), at)


def _visits(passages: list[Passage], at: Span) -> Expression:
    counts: list[Expression] = [Operation("visits", (Constant(each.name, at),), at) for each in passages]
    return _balanced("+", counts or [Constant(0.0, at)], at)


def _balanced(operator: str, values: list[Expression], at: Span) -> Expression:
    if len(values) == 1:
        return values[0]
    half = len(values) // 2
    return Operation(operator, (_balanced(operator, values[:half], at), _balanced(operator, values[half:], at)), at)
