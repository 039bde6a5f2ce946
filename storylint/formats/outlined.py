"""The overview of a story in any format, made from the outline of its program."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from storylint.branching.guards import written_needs
from storylint.branching.outline import Outline
from storylint.branching.verdicts import Verdicts
from storylint.formats.overview import Exit, Link, Overview, Spot, choice_link
from storylint.formats.symbols import Part, SymbolTable
from storylint.model.wording import listed
from storylint.program.blocks import Ask, Block, Choice, End, Place
from storylint.program.expressions import TRUE
from storylint.prover.results import Verdict
from storylint.source.text import Span

_WIDEST_FAN = 4
"""A jump that may lead to more places than this, or a menu that stands in more, would bury the story's shape."""
_MOST_RESCUED = 30


class OutlinedOverview(Overview):
    indirect = "without a choice"

    def __init__(self, title: str, verdicts: Verdicts, outline: Outline, symbols: SymbolTable) -> None:
        super().__init__(title, verdicts)
        self._outline, self._symbols = outline, symbols
        self._needs = written_needs(verdicts.program, outline)

    def _written(self) -> list[Spot]:
        places, starts = self._outline.places, self._outline.starts
        ordered = sorted(places, key=lambda place: (place is not starts[0] if starts else True, _order(place.at)))
        return [self._spot(place, place in starts) for place in ordered]

    def _spot(self, place: Place, is_start: bool) -> Spot:
        part, ways = self._parts.get(place.at), self._ways[place]
        exits = (
            Exit(choice.name, self.verdicts.of(choice), self._condition(choice), tuple(each.name for each in heads))
            for choice, heads in ways.items()
            if choice and not choice.hidden
        )
        links = [link for choice, heads in ways.items() for link in self._links(place, choice, heads)]
        extent = part.extent if part else self._top(place)
        inside = (name for at, name in self._broken if extent and _is_in(at, extent, part.parts if part else ()))
        return Spot(
            place.name,
            place,
            extent,
            text=(part and part.detail) or "",
            is_start=is_start,
            is_ending=place.kind == "ending" or any(self._is_stop(place, each) for each in self._stops.get(place, ())),
            links=(*links, *(Link(name, "", "plain") for name in dict.fromkeys(inside))),
            exits=tuple(exits),
        )

    def _links(self, place: Place, choice: Choice | None, heads: list[Place]) -> Iterator[Link]:
        """Of a jump that goes to many places, only the links to those that nothing else leads to are drawn."""
        homes = self._homes[choice] if choice else [place]
        if len(homes) > _WIDEST_FAN and place is not homes[0]:
            return
        if (choice and len(heads) > _WIDEST_FAN) or len(heads) > _MOST_RESCUED:
            heads = [head for head in heads if head not in self._plainly_linked][:_MOST_RESCUED]
        within = self.verdicts.of(place)
        for head in heads:
            is_shut = Verdict.IMPOSSIBLE in (within.verdict, self.verdicts.of(head).verdict)
            if choice is None or choice.hidden:
                yield Link(head.name, "", "dead" if is_shut else "indirect")
            else:
                link = choice_link(head.name, choice.name, self.verdicts.of(choice), within, bool(self._needs[choice]))
                yield link._replace(stroke="dead") if is_shut else link

    def _condition(self, choice: Choice) -> str:
        return listed(dict.fromkeys(map(self.verdicts.words.need, self._needs[choice])))

    def _is_stop(self, place: Place, block: Block) -> bool:
        """Whether play ends in the block. Where nothing is proved, one that only an empty menu leads to is doubted."""
        if self.verdicts.of(place).verdict is Verdict.REACHABLE and self.verdicts.prover.meets(block, TRUE):
            return True
        is_plain = any(not isinstance(each.exit, Ask) for each in self._outline.flow.predecessors(block))
        return is_plain or not any(self._ways[place].values())

    def _top(self, place: Place) -> Span | None:
        """A place that the format's outline does not list reaches as far as the first that it does."""
        if not (at := place.at):
            return None
        later = (each.extent.start for each in self._parts.values() if each.at.path == at.path)
        return at._replace(end=min((start for start in later if start > at.start), default=len(at.source.text)))

    @cached_property
    def _ways(self) -> dict[Place, dict[Choice | None, list[Place]]]:
        """Where each choice of a place leads; under None, where play goes on to without one."""
        by_name = {place.name: place for place in self._outline.places}
        ways: dict[Place, dict[Choice | None, list[Place]]] = {place: {} for place in by_name.values()}
        for choice in sorted(self.verdicts.choices, key=lambda choice: _order(choice.at)):
            if choice.node in by_name:
                ways[by_name[choice.node]][choice] = []
        for tail, head, choice in self._outline.graph.edges(data="choice"):
            ways[tail].setdefault(choice, []).append(head)
        return ways

    @cached_property
    def _plainly_linked(self) -> set[Place]:
        fans = (heads for ways in self._ways.values() for heads in ways.values() if len(heads) <= _WIDEST_FAN)
        return {*self._outline.starts, *(head for heads in fans for head in heads)}

    @cached_property
    def _homes(self) -> dict[Choice, list[Place]]:
        """The places in which each choice is offered."""
        homes: dict[Choice, list[Place]] = {}
        for place in dict.fromkeys((*self._outline.starts, *self._ways)):
            for choice in filter(None, self._ways[place]):
                homes.setdefault(choice, []).append(place)
        return homes

    @cached_property
    def _stops(self) -> dict[Place, list[Block]]:
        stops: dict[Place, list[Block]] = {}
        for block in self._outline.flow:
            if isinstance(block.exit, End) and block.exit.place:
                stops.setdefault(block.exit.place, []).append(block)
        return stops

    @cached_property
    def _parts(self) -> dict[Span | None, Part]:
        paths = dict.fromkeys(place.at.path for place in self._outline.places if place.at)
        return {part.at: part for path in paths for part in _places_in(self._symbols.parts(path))}

    @cached_property
    def _broken(self) -> list[tuple[Span, str]]:
        """The links that name no place."""
        symbols = self._symbols
        missing = (each for each in symbols.mentions if not symbols.definitions(each) and symbols.describe(each).goal)
        return [(at, each.text) for each in missing for at in symbols.spans(each)]


def _places_in(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        if part.category != "choice":
            yield part
            yield from _places_in(part.parts)


def _is_in(at: Span, extent: Span, inner: Iterable[Part]) -> bool:
    is_inside = at.path == extent.path and extent.start <= at.start < extent.end
    return is_inside and not any(_is_in(at, each.extent, ()) for each in _places_in(inner))


def _order(at: Span | None) -> tuple[str, int]:
    return (str(at.path), at.start) if at else ("", 0)
