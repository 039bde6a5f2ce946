"""What the host game does to a story: as the settings declare it, or else as the evidence suggests."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from storylint.formats.ink import syntax
from storylint.formats.ink.game import GameCode
from storylint.formats.ink.links import Links
from storylint.formats.ink.symbols import PLACES, STOPS, Kind, Names, Symbol
from storylint.program.expressions import Doubt
from storylint.settings.model import External
from storylint.source.problem import Problem
from storylint.source.spelling import suggestion
from storylint.source.text import Span

_MANY_UNLINKED = 3
_UNLINKED_SHARE = 0.25
_DOCUMENTED = re.compile(r"(?i)variables_?state\W{1,4}(\w+)")


@dataclass(frozen=True)
class Host:
    entries: Mapping[Symbol, Doubt] = field(default_factory=dict)
    variables: Mapping[Symbol, Doubt] = field(default_factory=dict)


def declared_host(external: External, names: Names, is_elsewhere: Callable[[str], bool]) -> tuple[Host, list[Problem]]:
    """A name may hold `*`. Settings may serve several stories, so one that another uses is no mistake."""
    places = _places(names)
    entries: list[Symbol] = []
    variables: list[Symbol] = []
    problems = []
    for declared, known, found, rule, kind in (
        (external.entries, places, entries, "broken-link", "knot or stitch"),
        (external.variables, names.variables, variables, "unknown-variable", "variable"),
    ):
        for name in declared:
            found += (matches := [symbol for key, symbol in known.items() if fnmatchcase(key, name.text)])
            if not matches and not all(is_elsewhere(word) for word in re.findall(r"\w+", name.text)):
                problems.append(
                    Problem(rule, f"there is no {kind} `{name.text}`", name.span, suggestion(name.text, known))
                )
    return _host(dict.fromkeys(entries), dict.fromkeys(variables)), problems


def guessed_host(
    names: Names, links: Links, game: GameCode, shared: Mapping[Symbol, bool], comments: Iterable[Span]
) -> Host:
    """`shared` has, for each variable that other stories include too, whether any assigns it."""
    quoted = game.quoted_words if None in game.enters or None in game.calls else set()
    entries = dict(_entries(names, links, game, quoted))
    variables: dict[Symbol, Span | None] = {}
    documented = {name for comment in comments for name in _DOCUMENTED.findall(comment.text)}
    for name, symbol in names.variables.items():
        is_never_set = not any(use.role in ("write", "update", "reference") for use in symbol.uses)
        if name in game.sets or None in game.sets:
            variables[symbol] = game.sets.get(name) or game.sets[None]
        elif name in documented or (entries and is_never_set) or shared.get(symbol):
            variables[symbol] = None
    for function, scope in names.scope_of.items():
        at = game.calls.get(function.name) or (game.calls.get(None) if function.name in quoted else None)
        if at and function.kind is Kind.FUNCTION:
            for node in (node for each in links.beyond(scope) for node in links.nodes[each]):
                written = names.bindings.get(node) if isinstance(node, syntax.Assignment) else None
                if written and written.kind in (Kind.VARIABLE, Kind.LIST):
                    variables.setdefault(written, at)
    read = {
        symbol: at for symbol, at in variables.items() if any(use.role in ("read", "reference") for use in symbol.uses)
    }
    return _host(entries, {symbol: read[symbol] for symbol in names.variables.values() if symbol in read})


def _entries(names: Names, links: Links, game: GameCode, quoted: set[str]) -> Iterator[tuple[Symbol, Span | None]]:
    places = _places(names)
    yield from ((places[name], at) for name, at in game.enters.items() if name in places)
    unlinked = [symbol for symbol in links.unlinked() if not links.has_divert(names.scope_of[symbol], "")]
    if computed := game.enters.get(None):
        named = [symbol for name, symbol in places.items() if name in quoted]
        opening = [scope.symbol for scope in links.targets[names.top] if scope.symbol]
        likely = [symbol for symbol in (*named, *opening) if symbol.kind is not Kind.FUNCTION and not symbol.parameters]
        plain = [symbol for symbol in likely if not links.has_divert(names.scope_at(symbol), "")]
        yield from ((symbol, computed) for symbol in (*unlinked, *plain))
    elif _plays_nothing(names, links) or _are_scenes(unlinked, names, links):
        yield from ((symbol, None) for symbol in unlinked)


def _plays_nothing(names: Names, links: Links) -> bool:
    """Whether the top level has neither text, nor a choice, nor a way into a knot."""
    nodes = links.nodes[names.top]
    unsaid = {part for node in nodes if isinstance(node, syntax.Tag | syntax.String) for part in node.parts}
    return all(scope.symbol and scope.symbol.kind is Kind.FUNCTION for scope in links.targets[names.top]) and not any(
        isinstance(node, syntax.Choice) or (isinstance(node, syntax.Text) and node.text.strip())
        for node in set(nodes) - unsaid
    )


def _are_scenes(unlinked: Iterable[Symbol], names: Names, links: Links) -> bool:
    """Whether so many whole knots stand alone, and end properly, that they are hardly leftovers."""
    knots = [symbol for symbol in names.scope_of if symbol.kind is Kind.KNOT]
    scenes = [
        symbol
        for symbol in unlinked
        if symbol.kind is Kind.KNOT
        and any(links.has_divert(scope, *STOPS) for scope in links.beyond(names.scope_of[symbol]))
    ]
    return len(scenes) >= max(_MANY_UNLINKED, _UNLINKED_SHARE * len(knots))


def _places(names: Names) -> dict[str, Symbol]:
    return {symbol.full_name: symbol for symbol in names.symbols if symbol.kind in PLACES - {Kind.FUNCTION}}


def _host(entries: Mapping[Symbol, Span | None], variables: Mapping[Symbol, Span | None]) -> Host:
    """With each name comes the call in the game's code that shows it, if there is one."""
    return Host(
        {
            each: Doubt("external", at or each.at, f"the game's entry at `{each.full_name}`")
            for each, at in entries.items()
        },
        {each: Doubt("external", at or each.at, f"the variable `{each.name}`") for each, at in variables.items()},
    )
