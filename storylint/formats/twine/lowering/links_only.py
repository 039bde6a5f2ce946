"""The program of a story whose logic is not modelled: its links, each of which may or may not be shown."""

import re

from storylint.formats.twine.effects import ANY, Effects
from storylint.formats.twine.parsed import ParsedStory
from storylint.formats.twine.special import is_special
from storylint.formats.twine.tree import Constant, Goto, Include, Link
from storylint.formats.twine.walking import walk
from storylint.program.blocks import Ask, Chance, Choice, End, Entry, Luck, Mark, Offer, Place, Program, Switch
from storylint.program.builder import Builder
from storylint.program.expressions import TRUE, Const, Doubt, Unknown

_CODE = re.compile(r"<%|<<|<script|\([\w-]+:|[{$]|^--$|^\[[^\[]", re.MULTILINE)
_QUOTED = re.compile(r"""(?=["'`]([^"'`\n]{1,200})["'`])|(?="([^"\n]{1,200})")""")
_COMPUTED = re.compile(
    r"""(?i)(?:show|render|passage|go|go-?to|display|include|link to)\w*[:(]\s*+(?!["'][^"']*["']\s*[,)}])"""
    r"|\.passages\b|\.tags\b"
)


def lower_links(story: ParsedStory, scripts: Effects) -> Program:
    builder, doubt = Builder(), Doubt("not understood", story.at, "its logic")
    passages = {name: each for name, each in story.passages.items() if each.is_markup}
    blocks = {name: builder.block(each.at) for name, each in passages.items()}
    end, elsewhere = builder.block(), builder.block()
    texts = [*story.code, *(each.text.value for each in passages.values())]
    named = {name for text in texts for found in _QUOTED.findall(text) for name in found}
    named.update(name for name, each in passages.items() if is_special(each))
    named |= (reached := scripts.goes_to | scripts.shows)
    is_open = ANY in reached or not story.format.is_known or not story.is_whole or any(map(_COMPUTED.search, texts))
    for name, passage in passages.items():
        builder.current = blocks[name]
        place = None if is_special(passage) else Place(name, passage.at)
        builder.add(*([Mark(place)] if place else []))
        guard = Unknown(doubt) if _CODE.search(passage.text.value) else TRUE
        for node in walk(story.markup[name].body):
            if isinstance(node, Link | Goto | Include) and node.target:
                is_open |= not isinstance(node.target, Constant)
                target = blocks.get(str(node.target.value), end) if isinstance(node.target, Constant) else elsewhere
                label = node.label if isinstance(node, Link) else node.at.readable
                builder.add(
                    Offer(
                        Choice(name, label, node.at, not isinstance(node, Link) or target is end),
                        guard,
                        target,
                        Const(label),
                    )
                )
        if story.start and name == story.start.text:
            builder.add(Offer(Choice(name, "(script)", passage.at, True), Unknown(doubt), elsewhere))
        # Whether a page is an ending cannot be told, so play may stop on any.
        builder.leave(Chance(Luck(by_player=True), (ask := builder.block(), end)), ask)
        builder.leave(Ask(end, place))
    end.exit = End()
    elsewhere.exit = Switch(
        Unknown(doubt), {name: block for name, block in blocks.items() if is_open or name in named}, end
    )
    return builder.program(Entry(blocks[story.start.text] if story.start else end))
