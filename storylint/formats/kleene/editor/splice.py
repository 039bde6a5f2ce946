"""Reads an edited scenario without reading all of it: nodes whose text is as it was are taken from an earlier read.

The rest goes through the ordinary reader as one excerpt. That holds every node with a fault of reading too, because
the reader joins like faults into one, and always the first node and the last.
"""

import re
from bisect import bisect_right
from collections.abc import Collection
from dataclasses import replace
from itertools import accumulate, pairwise

from storylint.formats.kleene.editor.relocation import relocated
from storylint.formats.kleene.reader.file import read_scenario
from storylint.model import causes
from storylint.model.scenario import Node, Scenario
from storylint.model.story import ScenarioFile, Story
from storylint.source.directives import yaml_directives
from storylint.source.files import Files
from storylint.source.problem import UnreadableError
from storylint.source.text import Source, Span
from storylint.source.yaml import parse_yaml

_NODES = re.compile(r"(?:\A|[\r\n])nodes:(?:[ \t]*+(?:#[^\r\n]*+)?[\r\n])++(?P<indent> +)")
_ANCHOR = re.compile(r"&(?<![^\s\[{,:]&)\S")
_MOST_READ = 0.5
"""Of the nodes' text. With more, to read it all is about as quick."""


class Splicer:
    def __init__(self) -> None:
        self._last_read: Scenario | None = None
        self._head = ""
        self._reusable: dict[str, tuple[Node, int]] = {}
        """By the text of its block: a node, and where that block began."""

    def build_on(self, whole: Story) -> None:
        """Takes what was read of a whole file. If that was nothing, the read before it still serves."""
        if not isinstance(whole, ScenarioFile) or whole.scenario is None:
            return
        self._last_read, self._reusable = whole.scenario, {}
        blocks = _blocks(whole.scenario.span.source)
        if not blocks or not _is_laid_out_in(blocks, whole.scenario):
            return
        starts = [block.start for block in blocks]
        places = (at for problem in whole.problems for at in (problem.at, *(each.at for each in problem.related)))
        faulty = {bisect_right(starts, at.start) - 1 for at in places}
        self._head = blocks[0].source.text[: starts[0]]
        self._reusable = {
            block.text: (node, block.start)
            for index, (block, node) in enumerate(zip(blocks[:-1], whole.scenario.nodes.values(), strict=False))
            if index not in faulty and "storylint:" not in block.text.lower()
        }

    def read(self, source: Source) -> ScenarioFile | None:
        """What `read_scenario` would give for this later text. None where that cannot be sure."""
        if not (earlier := self._last_read) or not self._reusable or not (blocks := _blocks(source)):
            return None
        known = {block: each for block in blocks[1:-1] if (each := self._reusable.get(block.text))}
        fresh = [block for block in blocks if block not in known]
        if sum(block.end - block.start for block in fresh) > _MOST_READ * (blocks[-1].end - blocks[0].start):
            return None
        head, tail = source.span(0, blocks[0].start), source.span(blocks[-1].end, len(source.text))
        unsound = next((block for block in fresh if not _is_one_entry(block)), None)
        # The two YAML parsers differ on tabs, and which one reads the file may turn on any node.
        if source.text.find("\t", 0, unsound.start if unsound else None) >= 0:
            return None
        if unsound:
            return self._unreadable(head, blocks[max(blocks.index(unsound) - 1, 0)])
        file = _read_excerpt([head, *fresh, tail])
        if file.scenario is None:
            return self._unreadable(head, blocks[-1])
        if not _is_laid_out_in(fresh, file.scenario):
            return None
        read = dict(zip(fresh, file.scenario.nodes.values(), strict=True))
        nodes = (read.get(block) or _put_in(block, *known[block]) for block in blocks)
        scenario = replace(file.scenario, nodes={node.id: node for node in nodes})
        # A place that has gone may only have slipped out of line, which it takes the whole file to tell.
        has_lost = earlier.nodes.keys() - scenario.nodes or earlier.endings.keys() - scenario.endings
        return None if has_lost or len(scenario.nodes) < len(blocks) else replace(file, scenario=scenario)

    def _unreadable(self, head: Span, first: Span) -> ScenarioFile | None:
        """The nodes before `first` are sound. All after it is kept, since an open quote runs on into other nodes."""
        if head.text != self._head:
            return None
        source = head.source
        file = _read_excerpt([head, source.span(first.start, len(source.text))])
        return None if file.scenario else replace(file, directives=tuple(yaml_directives(source, None)))


def _blocks(source: Source) -> list[Span]:
    """The lines of each node, as far as indentation tells. None with anchors, which tie one node to another."""
    if not (header := _NODES.search(source.text)) or _ANCHOR.search(source.text):
        return []
    indent, starts = header["indent"], []
    for line in re.compile(rf"[\r\n]( {{0,{len(indent)}}})[^ \t\r\n#]").finditer(source.text, header.start(1) - 1):
        starts.append(line.start(1))
        if line[1] != indent:
            break
    else:
        starts.append(len(source.text))
    return [Span(source, start, end) for start, end in pairwise(starts)]


def _is_one_entry(block: Span) -> bool:
    try:
        return len(parse_yaml(block.source, block.start, block.end).top.entries) == 1
    except UnreadableError:
        return False


def _is_laid_out_in(blocks: Collection[Span], scenario: Scenario) -> bool:
    """Whether the reader made one node of each block, in the dialect whose nodes do not bear on each other."""
    if not scenario.has_conditions or len(blocks) != len(scenario.nodes):
        return False
    return all(
        block.start <= node.span.start < block.first_line().end
        and not block.source.text[block.end : node.extent.end].strip()
        for block, node in zip(blocks, scenario.nodes.values(), strict=True)
    )


def _put_in(block: Span, node: Node, old_start: int) -> Node:
    source, shift = block.source, block.start - old_start
    return relocated(node, lambda span: Span(source, span.start + shift, span.end + shift))


def _read_excerpt(pieces: list[Span]) -> ScenarioFile:
    """Reads the pieces as if they were all that their file holds, and gives the places that they truly have."""
    source = pieces[0].source
    starts = [0, *accumulate(piece.end - piece.start for piece in pieces[:-1])]

    def move(span: Span) -> Span:
        index = bisect_right(starts, span.start) - 1
        shift = pieces[index].start - starts[index]
        return source.span(span.start + shift, span.end + shift)

    def move_cause(cause: str) -> str:
        """One kind of cause is named for its place."""
        offset = cause.rpartition(":")[2]
        at = Span(source, int(offset), int(offset)) if re.fullmatch("[0-9]{1,9}", offset) else None
        return causes.not_understood(move(at)) if at and cause == causes.not_understood(at) else cause

    file = relocated(read_scenario(Files({source.path: "".join(each.text for each in pieces)}), source.path), move)
    # The line that a comment covers is known only in the whole text.
    comments = {directive.at for directive in file.directives}
    directives = (each for each in yaml_directives(source, None) if each.at in comments) if comments else ()
    problems = (replace(each, explains=tuple(map(move_cause, each.explains))) for each in file.problems)
    return replace(file, problems=tuple(problems), directives=tuple(directives))
