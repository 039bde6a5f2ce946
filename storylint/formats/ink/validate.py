"""What ink refuses once names are known: wrong arguments, flow in functions, choices in braces that lead nowhere."""

from collections.abc import Iterator

from storylint.formats.ink import syntax
from storylint.formats.ink.symbols import BUILT_IN_ARITY, PLACES, STOPS, Kind, Names, Scope, Symbol
from storylint.formats.ink.syntax import Call, Choice, Divert, DivertValue, Name, Node, Weave, dotted
from storylint.source.problem import Problem, Related
from storylint.source.text import Span


def validate(names: Names) -> Iterator[Problem]:
    for scope in names.scopes:
        flow = scope.symbol.declaration if scope.symbol else None
        is_function = isinstance(flow, syntax.Flow) and flow.is_function
        in_function = any(outer.symbol and outer.symbol.kind is Kind.FUNCTION for outer in scope.outwards())
        if scope.symbol and scope.symbol.kind is Kind.STITCH and (is_function or in_function):
            help = "ink takes any stitch whose name begins with `function` for one" if is_function else None
            yield _error("a function can neither be a stitch nor hold one", scope.symbol.at, help)
        for node in syntax.walk(scope.body):
            if not isinstance(node, syntax.Text):
                yield from _placement(node, scope, is_function)
                yield from _usage(node, names)


def _error(message: str, at: Span, help: str | None = None, *related: Symbol) -> Problem:
    places = tuple(Related(symbol.at, f"the {symbol.kind} `{symbol.name}`") for symbol in related)
    return Problem("syntax-error", message, at, help, places)


def _placement(node: Node, scope: Scope, is_function: bool) -> Iterator[Problem]:
    match node:
        case Divert() if is_function and node.path:
            yield _error("a function cannot divert", node.at, "make it a knot, and call it as a tunnel: `-> name ->`")
        case Choice() if is_function:
            yield _error("a function cannot offer choices", node.at, "make it a knot, and call it as a tunnel")
        case syntax.Return() if scope.symbol and not is_function:
            help = f"write `=== function {scope.symbol.name} ===`, or return from a tunnel with `->->`"
            yield _error("`return` can only stand in a function", node.at, help)
        case syntax.Branch():
            yield from _loose_choices(node.body)
        case syntax.Alternatives():
            for element in node.elements:
                yield from _loose_choices(element)


def _loose_choices(weave: Weave) -> Iterator[Problem]:
    """No gather collects a choice that stands in braces."""
    last = weave.items[-1] if weave.items else None
    while isinstance(last, Weave):
        last = last.items[-1]
    if isinstance(last, syntax.Todo):
        return
    for choice, lines in _leaves(weave):
        leaves = any(isinstance(node, Divert) and node.kind in ("divert", "onwards") for node in syntax.walk(*lines))
        if not leaves and not isinstance(lines[-1], syntax.Todo):
            help = "end it with a divert, or write the condition on the choice: `* {condition} text`"
            yield _error("a choice inside braces must divert, since no gather collects it", choice.at, help)


def _leaves(weave: Weave) -> Iterator[tuple[Choice, list[Node]]]:
    """The choices that have no deeper ones, with their lines."""
    current: tuple[Choice, list[Node]] | None = None
    for item in weave.items:
        if isinstance(item, Weave):
            current = None
            yield from _leaves(item)
        elif isinstance(item, Choice):
            if current:
                yield current
            current = item, [item]
        elif current:
            current[1].append(item)
    if current:
        yield current


def _usage(node: Node, names: Names) -> Iterator[Problem]:
    symbol = names.bindings.get(node)
    match node:
        case Call() if node.path[0].text in BUILT_IN_ARITY:
            yield from _built_in(node, names)
        case Call() | Divert() if symbol:
            yield from _call(node, symbol, names)
        case DivertValue():
            yield from _divert_value(node, symbol)
        case syntax.Binary(operator="?", left=syntax.Unary(operator="not") as left):
            help = f"write `{left.operand.at.text} !? {node.right.at.text}`"
            yield _error(f"`not` applies to `{left.operand.at.text}` alone, not to the whole test", node.at, help)
        case syntax.Declaration(value=Name() as value):
            if (source := names.bindings.get(value)) and source.kind not in (Kind.CONSTANT, Kind.ITEM):
                help = "give it a plain value, and set it on a `~` line"
                yield _error(f"a `VAR` cannot start with the value of a {source.kind}", value.at, help)
    for operand in _operands(node):
        if isinstance(operand, DivertValue) and not _compares_targets(node):
            help = f"for the number of visits, write `{dotted(operand.path)}` without the arrow"
            yield _error("a divert target can only be stored, passed on, or compared with `==`", operand.at, help)
    if isinstance(node, syntax.Binary | syntax.Unary | syntax.Assignment | syntax.Return | Call | Divert):
        for operand in syntax.children(node):
            if isinstance(operand, syntax.Assignment):
                yield _error("`++` and `--` must be a whole line of logic", operand.at)


def _operands(node: Node) -> tuple[Node | None, ...]:
    match node:
        case syntax.Binary() | syntax.Unary() | syntax.Assignment(operator="+" | "-"):
            return tuple(syntax.children(node))
        case Choice():
            return tuple(node.conditions)
        case syntax.Conditional(subject=test) | syntax.Branch(test=test):
            return (test,)
    return ()


def _compares_targets(node: Node) -> bool:
    is_equality = isinstance(node, syntax.Binary) and node.operator in ("==", "!=")
    return is_equality and all(isinstance(side, DivertValue | Name) for side in syntax.children(node))


def _divert_value(node: DivertValue, symbol: Symbol | None) -> Iterator[Problem]:
    if dotted(node.path) in STOPS:
        yield _error(f"`-> {dotted(node.path)}` is no value", node.at, "pass a knot that holds only that line")
    elif symbol and symbol.kind not in PLACES:
        yield _error(f"`{symbol.name}` is a {symbol.kind}, so it needs no `->` here", node.at)
    elif node.arguments:
        yield _error("a divert target cannot be stored with arguments", node.at)
    elif symbol and any(parameter.is_reference for parameter in symbol.parameters):
        yield _error(f"`{symbol.name}` has a `ref` parameter, so it cannot be a value", node.at, None, symbol)


def _wrong_count(node: Call | Divert, expected: int, *related: Symbol) -> Problem:
    takes = f"{expected or 'no'} argument{'' if expected == 1 else 's'}"
    return _error(f"`{dotted(node.path)}` takes {takes}, and is given {len(node.arguments)}", node.at, None, *related)


def _built_in(node: Call, names: Names) -> Iterator[Problem]:
    name = node.path[0].text
    if len(node.arguments) != BUILT_IN_ARITY[name]:
        yield _wrong_count(node, BUILT_IN_ARITY[name])
    elif name in ("TURNS_SINCE", "READ_COUNT") and not _is_target(node.arguments[0], names):
        yield _error(f"`{name}` takes a divert target", node.at, f"write `{name}(-> knot)`")
    elif name in ("RANDOM", "SEED_RANDOM"):
        for argument in node.arguments:
            if isinstance(argument, syntax.Number) and isinstance(argument.value, float | bool):
                yield _error(f"`{name}` takes whole numbers", argument.at)


def _is_target(value: syntax.Expression, names: Names) -> bool:
    symbol = names.bindings.get(value)
    return isinstance(value, DivertValue) or (isinstance(value, Name) and not (symbol and symbol.kind in PLACES))


def _call(node: Call | Divert, symbol: Symbol, names: Names) -> Iterator[Problem]:
    declaration, name = symbol.declaration, symbol.name
    if isinstance(declaration, syntax.Parameter) and not declaration.is_divert:
        yield _error(f"`{name}` is used as a divert target, so declare it as `-> {name}`", symbol.at)
    elif isinstance(declaration, syntax.External) and len(declaration.parameters) != len(node.arguments):
        yield _wrong_count(node, len(declaration.parameters), symbol)
    elif symbol.kind is Kind.LIST and len(node.arguments) > 1:
        yield _wrong_count(node, 1, symbol)
    elif symbol.kind in (Kind.KNOT, Kind.STITCH) and isinstance(node, Call):
        help = f"declare it as `=== function {name} ===`, or run it as a tunnel: `-> {name} ->`"
        yield _error(f"`{name}` is a {symbol.kind}, and cannot be called as a function", node.at, help, symbol)
    elif symbol.kind is Kind.FUNCTION and isinstance(node, Divert):
        yield _error(f"`{name}` is a function, and cannot be diverted to", node.at, f"write `~ {name}()`", symbol)
    elif symbol.kind in PLACES and len(symbol.parameters) != len(node.arguments):
        yield _wrong_count(node, len(symbol.parameters), symbol)
    elif symbol.kind in PLACES:
        for parameter, argument in zip(symbol.parameters, node.arguments, strict=True):
            if parameter.is_reference and not (isinstance(argument, Name) and _is_target(argument, names)):
                yield _error(f"`ref {parameter.name.text}` must be given a variable", argument.at, None, symbol)
            elif parameter.is_divert and not _is_target(argument, names):
                help = "write `->` before the name of the knot"
                yield _error(f"`-> {parameter.name.text}` must be given a divert target", argument.at, help, symbol)
