"""Looks up the names of a condition in a story, and makes an expression of it."""

import operator
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property, reduce
from math import ceil, floor, lcm
from typing import TypeVar

from storylint.branching.inquiry.glossary import NUMBERS, Glossary, Spot, Term
from storylint.branching.inquiry.language import ConditionError, Piece
from storylint.branching.inquiry.probing import Probing
from storylint.model.wording import quoted
from storylint.program.blocks import Choice
from storylint.program.expressions import (
    FALSE,
    TRUE,
    AllOf,
    AnyOf,
    Apply,
    Const,
    Expression,
    Meaning,
    Not,
    Operation,
    any_of,
    plain,
)
from storylint.program.values import Value
from storylint.source.spelling import near_twin, suggestion

Sum = dict[Term | None, Fraction]
"""The factor of each term's variable, and under None the constant."""
_Named = TypeVar("_Named")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}
_ARITHMETIC = ("number", "+", "-", "negative")


def _on_numbers(meaning: Meaning, function: Callable[..., Value], otherwise: Value) -> Operation:
    """A variable may also hold a text, or nothing yet."""
    return Operation(
        meaning,
        lambda a, b: function(a, b) if isinstance(a, int | float) and isinstance(b, int | float) else otherwise,
        meaning,
    )


OPERATIONS: dict[str, Operation] = {
    "+": _on_numbers("+", operator.add, None),
    "-": _on_numbers("-", operator.sub, None),
    "*": _on_numbers("*", operator.mul, None),
    "<": _on_numbers("<", operator.lt, False),
    "<=": _on_numbers("<=", operator.le, False),
    ">": _on_numbers(">", operator.gt, False),
    ">=": _on_numbers(">=", operator.ge, False),
    "==": _on_numbers("==", operator.eq, False),
}


class Binder:
    """Its methods raise ConditionError."""

    def __init__(self, glossary: Glossary, probing: Probing) -> None:
        self._glossary = glossary
        self._probing = probing

    def condition(self, piece: Piece) -> Expression:
        match piece.kind:
            case "and" | "or":
                return (AllOf if piece.kind == "and" else AnyOf)(tuple(map(self.condition, piece.parts)))
            case "not":
                return Not(self.condition(piece.parts[0]))
            case "true" | "false":
                return TRUE if piece.kind == "true" else FALSE
            case "name" | "quoted":
                return self._truth(self.term(piece))
            case "at":
                return self._probing.at(self._waiting_spot(piece))
            case "visited":
                return self._probing.visited(self.spot(piece))
            case "chose":
                return self._probing.chose(self.choices(piece))
            case "has":
                return self._has(piece)
            case "==" | "!=":
                equal = self._equality(*piece.parts)
                return equal if piece.kind == "==" else Not(equal)
            case "<" | "<=" | ">" | ">=":
                return self._comparison(piece.kind, self.difference(*piece.parts))
        raise ConditionError("this is a number, and no condition", piece, "compare it with something, as in `> 0`")

    def term(self, piece: Piece) -> Term:
        names = (term.name for term in self._glossary.terms)
        if len(terms := self._look_up(piece, self._terms, "variable", self._other_use(piece.text), names)) > 1:
            help = f"write {quoted((term.name for term in terms), 'or')}"
            raise ConditionError(f"`{piece.text}` names several things", piece, help)
        return terms[0]

    def spot(self, call: Piece) -> Spot:
        return self._look_up(_joined(call.parts), self._glossary.spots, self._glossary.words.node)

    def choices(self, call: Piece) -> list[Choice]:
        """A bare name stands for the choices of that name anywhere. A name counts before another choice's text."""
        choices, node = self._glossary.choices, _joined(call.parts[:1])
        named = self._by_name(self._glossary.captions) | self._by_name({each: each.name for each in choices})
        if len(call.parts) > 1 and _joined(call.parts).text not in named:
            self._look_up(node, self._glossary.spots, self._glossary.words.node)
        there = [each for each in choices if node.text in self._enclosing.get(each.node, ())] or choices
        likely = dict.fromkeys(f"{each.node}/{each.name}".lstrip("/") for each in there)
        return self._look_up(_joined(call.parts), named, self._glossary.words.option, None, likely)

    def _by_name(self, names: Mapping[Choice, str]) -> dict[str, list[Choice]]:
        named: dict[str, list[Choice]] = {}
        for choice, own in names.items():
            for name in (*(f"{node}/{own}" for node in self._enclosing.get(choice.node, [choice.node])), own):
                named.setdefault(name, []).append(choice)
        return named

    def difference(self, left: Piece, right: Piece) -> Sum:
        return _added(self._sum(left), self._sum(right), -1)

    @cached_property
    def _enclosing(self) -> dict[str, list[str]]:
        """For each place, the names of the spots that it lies in."""
        found: dict[str, list[str]] = {}
        for name, spot in self._glossary.spots.items():
            for place in spot.places:
                found.setdefault(place.name, []).append(name)
        return found

    def _waiting_spot(self, call: Piece) -> Spot:
        if not (spot := self.spot(call)).places:
            name = _joined(call.parts).text
            raise ConditionError(f"play can pass `{name}`, but not be at it", call, f"write `visited({name})`")
        return spot

    def _has(self, call: Piece) -> Expression:
        items, item = self._glossary.items, _joined(call.parts)
        if item.text not in items and len(call.parts) == 2:
            holder, item = self.term(call.parts[0]), call.parts[1]
            holders = self._look_up(item, items, "item")
            if holder.name not in holders:
                raise ConditionError(f"`{holder.name}` holds no items", call.parts[0])
            return holders[holder.name]
        help = f"`{item.text}` is a variable: write it without `has`" if item.text in self._terms else None
        return any_of(self._look_up(item, items, "item", help).values())

    def _truth(self, term: Term) -> Expression:
        if term.kind in NUMBERS:
            return Not(self._comparison("==", {term: term.unit, None: term.origin}))
        return self._glossary.reading(term)

    def _equality(self, left: Piece, right: Piece) -> Expression:
        if left.kind in _ARITHMETIC or right.kind in _ARITHMETIC:
            return self._comparison("==", self.difference(left, right))
        if left.kind not in ("name", "quoted") or right.kind not in ("name", "quoted"):
            one, other = self.condition(left), self.condition(right)
            return AnyOf((AllOf((one, other)), AllOf((Not(one), Not(other)))))
        if (left.text not in self._terms and right.text in self._terms) or (left.kind, right.kind) == (
            "quoted",
            "name",
        ):
            left, right = right, left
        term, glossary = self.term(left), self._glossary
        if term.kind in NUMBERS:
            return self._comparison("==", self.difference(left, right))
        return plain(glossary.reading(term), "==", self._value(right, term))

    def _value(self, piece: Piece, compared: Term) -> Expression:
        glossary, text = self._glossary, piece.text
        is_text = text in glossary.texts and compared.kind != "flag"
        if text in self._terms and not (is_text and piece.kind == "quoted"):
            return glossary.reading(self.term(piece))
        if text in glossary.constants and not (is_text and piece.kind == "quoted"):
            return Const(glossary.constants[text])
        if is_text:
            return Const(text)
        twin = near_twin(text, [*glossary.texts, *glossary.constants])
        if piece.kind == "quoted" and not twin and compared.kind == "any":
            return Const(text)  # It may be put together during play.
        help = f"did you mean `{twin}`?" if twin else suggestion(text, self._terms)
        raise ConditionError(f"the story has no variable or value `{text}`", piece, help)

    def _sum(self, piece: Piece) -> Sum:
        match piece.kind:
            case "number":
                return {None: piece.number}
            case "+" | "-":
                return _added(self._sum(piece.parts[0]), self._sum(piece.parts[1]), 1 if piece.kind == "+" else -1)
            case "negative":
                return _added({}, self._sum(piece.parts[0]), -1)
            case "name" | "quoted" if type(value := self._glossary.constants.get(piece.text)) in (int, float):
                return {None: Fraction(repr(value))}
            case "name" | "quoted":
                if self._glossary.holds_text(term := self.term(piece)):
                    raise ConditionError("this is a text, and no number", piece, 'compare it as in `== "word"`')
                if term.kind != "flag":
                    return {term: term.unit, None: term.origin}
        raise ConditionError("this is no number", piece)

    def _comparison(self, sign: str, difference: Sum) -> Expression:
        """Of the difference with zero. A lone variable is compared with a constant, which suits the prover."""
        limit = -difference.get(None, Fraction(0))
        factors = {term: factor for term, factor in difference.items() if term and factor}
        if not factors:
            return Const(OPERATIONS[sign].function(0.0, float(limit)))
        first = next(iter(factors.values()))
        scale = lcm(*((factor / first).denominator for factor in factors.values())) / first
        sign, limit = sign if scale > 0 else _MIRRORED[sign], limit * scale
        added = [self._multiple(term, factor * scale) for term, factor in factors.items() if factor * scale > 0]
        taken = [self._multiple(term, -factor * scale) for term, factor in factors.items() if factor * scale < 0]
        total = reduce(lambda a, b: Apply(OPERATIONS["+"], (a, b)), added)
        total = reduce(lambda a, b: Apply(OPERATIONS["-"], (a, b)), taken, total)
        if limit.denominator == 1 or any(term.kind == "any" for term in factors):
            return Apply(OPERATIONS[sign], (total, Const(int(limit) if limit.denominator == 1 else float(limit))))
        if sign == "==":
            return FALSE
        return Apply(OPERATIONS[sign], (total, Const(ceil(limit) if sign in ("<", ">=") else floor(limit))))

    def _multiple(self, term: Term, factor: Fraction) -> Expression:
        reading = self._glossary.reading(term)
        return reading if factor == 1 else Apply(OPERATIONS["*"], (reading, Const(int(factor))))

    @cached_property
    def _terms(self) -> dict[str, list[Term]]:
        named: dict[str, list[Term]] = {}
        for term in self._glossary.terms:
            for alias in self._glossary.aliases(term):
                named.setdefault(alias, []).append(term)
        return named | {term.name: [term] for term in self._glossary.terms}

    def _other_use(self, name: str) -> str | None:
        if name in self._terms:
            return None
        if name in self._glossary.spots:
            return f"write `visited({name})` or `at({name})`"
        return f"write `has({name})`" if name in self._glossary.items else None

    @staticmethod
    def _look_up(
        piece: Piece, known: Mapping[str, _Named], noun: str, help: str | None = None, likely: Iterable[str] = ()
    ) -> _Named:
        for form in (piece.text, unicodedata.normalize("NFC", piece.text), unicodedata.normalize("NFD", piece.text)):
            if form in known:
                return known[form]
        help = help or suggestion(piece.text, known)
        if not help and (names := list(likely) or list(known)):
            help = f"there {'are' if len(names) > 1 else 'is'} {quoted(names)}"
        raise ConditionError(f"the story has no {noun} `{piece.text}`", piece, help)


def _joined(parts: tuple[Piece, ...]) -> Piece:
    return Piece("name", parts[0].start, parts[-1].end, "/".join(part.text for part in parts))


def _added(left: Sum, right: Sum, sign: int) -> Sum:
    return {key: left.get(key, Fraction(0)) + sign * right.get(key, Fraction(0)) for key in {**left, **right}}
