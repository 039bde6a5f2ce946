"""Lowers chance, and the questions that a dialog puts to the player."""

from collections.abc import Callable, Iterator, Sequence

from storylint.formats.twine import tree
from storylint.formats.twine.lowering import operations
from storylint.formats.twine.lowering.answers import ALMOST_ONE
from storylint.formats.twine.lowering.facts import Facts
from storylint.formats.twine.lowering.inference import Kind
from storylint.formats.twine.lowering.operations import CONCATENATE, LAST_POSITION, MEMBER, ORDERS, PERMUTE, applied
from storylint.formats.twine.lowering.variables import Variables
from storylint.formats.twine.values import number
from storylint.program.blocks import Chance, Draw, Exit, Luck
from storylint.program.builder import Builder
from storylint.program.expressions import FALSE, TRUE, Const, Expression, Unknown
from storylint.source.text import Span

TYPED = "what the player types"
_FRACTIONS = (0.5, 0.0005, 0.9995, 0.125, 0.25, 0.375, 0.625, 0.75, 0.875)
_Lower = Callable[[tree.Expression], Expression]


class Draws:
    def __init__(self, facts: Facts, variables: Variables, builder: Builder) -> None:
        self._facts, self._variables, self._builder = facts, variables, builder
        self._compared: set[tree.Operation] = set()
        """Fractions of which only the two extremes matter."""
        self.answers: dict[Luck, tuple[Expression, ...]] = {}
        """What the player gives to each dialog, by the outcome of its draw."""

    def lower(self, item: tree.Operation, value: _Lower) -> Expression | None:
        match item:
            case tree.Operation("either" | "answer" as name, operands) if operands:
                listed = [_single(each, self._facts) for each in operands]
                if all(listed):
                    return self._one_of(item, [value(each) for each in listed if each], name == "answer")
                array = self.gathered(operands, value)
                return applied(
                    MEMBER, array, self._between(item, Const(0), applied(LAST_POSITION, array), name == "answer")
                )
            case tree.Operation("shuffle", (listed_values,)):
                array = value(listed_values)
                return applied(PERMUTE, array, self._between(item, Const(0), applied(ORDERS, array)))
            case tree.Operation("random", (low, high)):
                first, last = value(low), value(high)
                least, most = (
                    applied(operations.operation(name, self._facts.is_harlowe, 2), first, last)
                    for name in ("min", "max")
                )
                return self._between(item, least, most)
            case tree.Operation("random", (high,)):
                return self._between(item, Const(0), value(high))
            case tree.Operation("floor" | "ceil" | "round" as rounding, (inner,)) if scaled := _scaled(inner):
                start, size = map(value, scaled)
                add, larger = (operations.operation(each, self._facts.is_harlowe, 2) for each in ("+", "max"))
                first = applied(add, start, Const(int(rounding == "ceil")))
                steps = applied(larger, applied(add, size, Const(-int(rounding != "round"))), Const(0))
                return self._between(item, first, applied(add, first, steps))
            case tree.Operation("<" | "<=" | ">" | ">=", operands):
                self._compared.update(found for each in operands for found in _stretched(each))
            case tree.Operation("fraction") if fractions := (
                [0.0, ALMOST_ONE] if item in self._compared else self._facts.answers.fractions(item)
            ):
                return self._one_of(item, [Const(number(each)) for each in fractions])
            case tree.Operation("confirm"):
                return self._one_of(item, [TRUE, FALSE], by_player=True)
            case tree.Operation("prompt", operands):
                default = value(operands[1]) if len(operands) > 1 else Const("")
                answers = self._facts.answers.answers(item)
                other = self.typed(item.at, None if answers.texts else default)
                typed: list[Expression] = [Const(text) for text in answers.texts]
                return self._one_of(item, typed + [other] * (not answers.are_all or not typed), by_player=True)
        return None

    def fraction(self, item: tree.Operation) -> Expression:
        """A few of the numbers between 0 and 1."""
        return self._one_of(item, [Const(each) for each in _FRACTIONS])

    def moment(self, item: tree.Operation, latest: int) -> Expression:
        """The player acts late, or at once."""
        return self._one_of(item, [Const(latest), Const(1)], by_player=True, is_asked=False)

    def typed(self, at: Span, usual: Expression | None) -> Unknown:
        return Unknown(self._facts.unknown.doubt(TYPED, at), usual)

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

    def _one_of(
        self, item: tree.Operation, values: Sequence[Expression], by_player: bool = False, is_asked: bool = True
    ) -> Expression:
        builder, result = self._builder, self._variables.held(item)
        ways, after = tuple(builder.block() for _ in values), builder.block()
        luck = Luck(item.at, by_player)
        if by_player and is_asked:
            self.answers[luck] = tuple(values)
        builder.leave(Chance(luck, ways))
        for way, value in zip(ways, values, strict=True):
            builder.current = way
            builder.assign(result, value)
            builder.goto(after)
        builder.current = after
        return result

    def _between(self, item: tree.Operation, low: Expression, high: Expression, by_player: bool = False) -> Expression:
        result, after = self._variables.held((item, "number")), self._builder.block()
        self._builder.leave(Draw(Luck(item.at, by_player), result, low, high, after), after)
        return result


def _scaled(item: tree.Expression) -> tuple[tree.Expression, tree.Expression] | None:
    """The start and size of `Math.random() * size + start`."""
    match item:
        case tree.Operation("+", (tree.Operation("*") as product, start) | (start, tree.Operation("*") as product)):
            found = _scaled(product)
            return (start, found[1]) if found and not (isinstance(start, tree.Constant) and _is_broken(start)) else None
        case tree.Operation("*", (tree.Operation("fraction"), size) | (size, tree.Operation("fraction"))):
            return None if isinstance(size, tree.Constant) and _is_broken(size) else (tree.Constant(0.0, item.at), size)
    return None


def _is_broken(constant: tree.Constant) -> bool:
    return not (isinstance(constant.value, float) and constant.value >= 0 and constant.value.is_integer())


def _stretched(item: tree.Expression) -> Iterator[tree.Operation]:
    """The random fractions with which the value only rises, or only falls."""
    match item:
        case tree.Operation("fraction"):
            yield item
        case tree.Operation("+" | "-" | "*" | "floor" | "ceil" | "round", operands):
            yield from (found for each in operands for found in _stretched(each))


def _single(operand: tree.Expression, facts: Facts) -> tree.Expression | None:
    """The operand, unless it may stand for several."""
    match operand:
        case tree.Operation("flat", (inner,)):
            return None if facts.types.of(inner).kinds & (Kind.ARRAY | Kind.UNKNOWN) else inner
        case tree.Operation("spread"):
            return None
    return operand
