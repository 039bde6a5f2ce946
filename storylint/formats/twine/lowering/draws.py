"""Lowers chance, and the questions that a dialog puts to the player."""

from collections.abc import Callable, Sequence

from storylint.formats.twine import tree
from storylint.formats.twine.lowering import operations
from storylint.formats.twine.lowering.facts import Facts
from storylint.formats.twine.lowering.inference import Kind
from storylint.formats.twine.lowering.operations import CONCATENATE, LAST_POSITION, MEMBER, applied
from storylint.formats.twine.lowering.variables import Variables
from storylint.program.blocks import Chance, Draw, Exit, Luck
from storylint.program.builder import Builder
from storylint.program.expressions import FALSE, TRUE, Const, Expression, Unknown
from storylint.source.text import Span

DRAWS = ("either", "random", "fraction", "prompt", "confirm", "answer")
_Lower = Callable[[tree.Expression], Expression]


class Draws:
    def __init__(self, facts: Facts, variables: Variables, builder: Builder) -> None:
        self._facts, self._variables, self._builder = facts, variables, builder
        self.answers: dict[Luck, tuple[Expression, ...]] = {}
        """What the player gives to each dialog, by the outcome of its draw."""

    def lower(self, item: tree.Operation, value: _Lower) -> Expression | None:
        match item:
            case tree.Operation("either", operands) if operands:
                listed = [_single(each, self._facts) for each in operands]
                if all(listed):
                    return self._one_of(item, [value(each) for each in listed if each])
                array = self.gathered(operands, value)
                return applied(MEMBER, array, self._between(item, Const(0), applied(LAST_POSITION, array)))
            case tree.Operation("random", (low, high)):
                first, last = value(low), value(high)
                ordered = (
                    applied(operations.operation(name, self._facts.is_harlowe, 2), first, last)
                    for name in ("min", "max")
                )
                return self._between(item, *ordered)
            case tree.Operation("random", (high,)):
                return self._between(item, Const(0), value(high))
            case tree.Operation(
                "floor", (tree.Operation("*", (tree.Operation("fraction"), tree.Constant(float(size)))),)
            ) if size >= 1 and size.is_integer():
                return self._between(item, Const(0), Const(int(size) - 1))
            case tree.Operation("<" | "<=" | ">" | ">=", (tree.Operation("fraction"), tree.Constant(float(odds)))) if (
                0 < odds < 1
            ):
                return self._one_of(item, [TRUE, FALSE])
            case tree.Operation("confirm"):
                return self._one_of(item, [TRUE, FALSE], by_player=True)
            case tree.Operation("answer", operands):
                return self._one_of(item, [value(each) for each in operands], by_player=True)
            case tree.Operation("prompt", operands):
                default = value(operands[1]) if len(operands) > 1 else Const("")
                answers = self._facts.answers.answers(item)
                other = self.typed(item.at, None if answers.texts else default)
                typed: list[Expression] = [Const(text) for text in answers.texts]
                return self._one_of(item, typed + [other] * (not answers.are_all or not typed), by_player=True)
        return None

    def typed(self, at: Span, usual: Expression | None) -> Unknown:
        return Unknown(self._facts.unknown.doubt("what the player types", at), usual)

    def gathered(self, operands: Sequence[tree.Expression], value: _Lower) -> Expression:
        """An array of the operands, with those spread out that ask for it."""
        one = operations.operation("list", self._facts.is_harlowe, 1)
        spread = [isinstance(each, tree.Operation) and each.operator in ("spread", "flat") for each in operands]
        return applied(
            CONCATENATE,
            *(
                value(each) if is_spread else applied(one, value(each))
                for each, is_spread in zip(operands, spread, strict=True)
            ),
        )

    def may(self, exit: Exit) -> None:
        """Play can stop here, or go on."""
        stop, onward = self._builder.block(), self._builder.block()
        stop.exit = exit
        self._builder.leave(Chance(Luck(by_player=True), (onward, stop)), onward)

    def _one_of(self, item: tree.Operation, values: Sequence[Expression], by_player: bool = False) -> Expression:
        builder, result = self._builder, self._variables.held(item)
        ways, after = tuple(builder.block() for _ in values), builder.block()
        luck = Luck(item.at, by_player)
        if by_player:
            self.answers[luck] = tuple(values)
        builder.leave(Chance(luck, ways))
        for way, value in zip(ways, values, strict=True):
            builder.current = way
            builder.assign(result, value)
            builder.goto(after)
        builder.current = after
        return result

    def _between(self, item: tree.Operation, low: Expression, high: Expression) -> Expression:
        result, after = self._variables.held((item, "number")), self._builder.block()
        self._builder.leave(Draw(Luck(item.at, False), result, low, high, after), after)
        return result


def _single(operand: tree.Expression, facts: Facts) -> tree.Expression | None:
    """The operand, unless it may stand for several."""
    match operand:
        case tree.Operation("flat", (inner,)):
            return None if facts.types.of(inner).kinds & (Kind.ARRAY | Kind.UNKNOWN) else inner
        case tree.Operation("spread"):
            return None
    return operand
