"""Faults in the names of passages, and in the links between them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal

from storylint.formats.twine import endings
from storylint.formats.twine.container.passages import Name, Passage
from storylint.formats.twine.effects import ANY, Effects
from storylint.formats.twine.links import is_address
from storylint.formats.twine.parsed import SUGARCUBE, ParsedStory
from storylint.formats.twine.special import HARLOWE_TAGS, SUGARCUBE_NAMES, SUGARCUBE_TAGS, UNSEEN, is_special
from storylint.formats.twine.symbols import Use
from storylint.formats.twine.tree import Constant, Operation, Widget
from storylint.formats.twine.walking import walk
from storylint.model import causes
from storylint.model.wording import quoted
from storylint.source.problem import Problem, Related
from storylint.source.spelling import near_twin, near_twins, suggestion
from storylint.source.typos import is_respelling, is_typo

_MOST_SUGGESTED = 200
_MOST_REPEATED = 5
_NEEDS_NO_ESCAPE = re.compile(r"\w+(?:[ .,-]+\w+)*")
_VERBS = {"link": "linked", "goto": "gone to", "include": "included"}
_OTHER_FORMATS = {"StoryInit": "startup", "PassageHeader": "header", "PassageFooter": "footer"}


def broken_links(story: ParsedStory, uses: Sequence[Use], scripts: Effects, is_draft: bool) -> Iterator[Problem]:
    missing: dict[str, list[Use]] = defaultdict(list)
    ways = [use for use in uses if use.kind == "passage" and use.role in _VERBS]
    for use in ways:
        if use.name not in story.passages and use.name not in ("StoryTitle", "StoryData"):
            missing[use.name].append(use)
    linked = {(use.passage, use.name) for use in ways}
    unlinked = story.passages.keys() - {use.name for use in ways}
    if not story.is_whole and 2 * len(missing) >= len({use.name for use in ways}):
        return
    # A script that redirects or adds passages may make such a link work.
    may_provide = scripts.rewrites or scripts.redirects or not story.format.is_modelled
    is_fact = (
        story.is_whole
        and story.format.has_known_links
        and not scripts.rewrites
        and not (scripts.redirects and ANY in scripts.goes_to)
    )
    for count, (name, (first, *others)) in enumerate(missing.items()):
        twins = _twins(name, story) if count < _MOST_SUGGESTED else []
        is_known_to_script = may_provide and count < _MOST_SUGGESTED and _is_quoted(name, story.code)
        may_be_meant = is_known_to_script or ((is_draft or not story.is_whole) and not twins)
        is_sure = len(twins) == 1 and not (is_draft or may_be_meant) and _is_surely(twins[0], first, linked)
        is_plain = (
            is_sure and _NEEDS_NO_ESCAPE.fullmatch(twins[0]) and all(use.at.text == name for use in (first, *others))
        )
        is_drawn = story.format.name != SUGARCUBE or any(
            use.role != "link" or use.passage not in UNSEEN for use in (first, *others)
        )
        yield Problem(
            "broken-link",
            (f"there is no passage `{name}`" if name else "this names no passage")
            + (" to include" if first.role == "include" else "")
            + " (unless a script provides it)" * is_known_to_script,
            first.at,
            _advice(name, twins, unlinked if count < _MOST_SUGGESTED else ()),
            tuple(Related(use.at, f"also {_VERBS[use.role]} here") for use in others),
            tuple((use.at, twins[0]) for use in (first, *others)) if is_plain else (),
            tuple(map(causes.unreached, twins)),
            severity="note"
            if may_be_meant
            else None
            if is_fact and is_drawn and name not in story.strays
            else "warning",
        )


def missing_passage(name: Name, purpose: str, story: ParsedStory) -> Problem:
    advice = _advice(name.text, near_twins(name.text, story.passages))
    severity: Literal["warning"] | None = "warning" if name.text in story.strays else None
    return Problem("broken-link", f"there is no passage `{name.text}`{purpose}", name.at, advice, severity=severity)


def _twins(name: str, story: ParsedStory) -> list[str]:
    return [each for each in story.passages if each.strip() == name.strip()] or near_twins(name, story.passages)


def _is_quoted(name: str, code: Sequence[str]) -> bool:
    return any(quote + name + quote in text for text in code for quote in "\"'`")


def _is_surely(twin: str, use: Use, linked: Collection[tuple[str, str]]) -> bool:
    """The links of one passage often lead to opposites that are named alike."""
    is_sibling = (use.passage, twin) in linked
    return is_respelling(use.name, twin) or (not is_sibling and is_typo(use.name, twin, use.at.source.text))


def _advice(name: str, twins: Sequence[str], unlinked: Iterable[str] = ()) -> str:
    if len(twins) == 1 and twins[0].strip() == name.strip():
        return f"did you mean `{twins[0]}`? A space at either end is part of a name"
    if twins:
        return f"did you mean {quoted(twins, 'or')}?"
    if is_address(name):
        return 'for a link to another site, write `<a href="...">`'
    return suggestion(name, unlinked) or f"add a passage called `{name}`, or name one that exists"


def duplicates(passages: Iterable[Passage]) -> Iterator[Problem]:
    by_name: dict[str, list[Passage]] = defaultdict(list)
    for passage in passages:
        by_name[passage.name].append(passage)
    alike = [found for found in by_name.values() if len(found) > 1 and len({each.text.value for each in found}) == 1]
    if len(alike) > _MOST_REPEATED:
        yield Problem(
            "duplicate-passage",
            f"`{alike[0][-1].name}` and {len(alike) - 1} more passages stand twice, with the same text",
            alike[0][-1].at,
            "remove one copy of each",
            tuple(Related(found[-1].at, "this one too") for found in alike[1:]),
            severity="warning",
        )
        for found in alike:
            del by_name[found[0].name]
    for name, (*earlier, last) in by_name.items():
        if earlier:
            # That two files belong to one story is a guess.
            is_fact = any(
                each.at.path == last.at.path and each.text.value not in ("", last.text.value) for each in earlier
            )
            yield Problem(
                "duplicate-passage",
                f"there is another passage called `{name}`, and only this one is used",
                last.at,
                "rename or remove one of them",
                tuple(Related(each.at, "this one is lost") for each in earlier),
                severity=None if is_fact else "warning",
            )


def unwritten_passages(
    story: ParsedStory, uses: Sequence[Use], declared: Collection[str], scripts: Effects, is_draft: bool
) -> Iterator[Problem]:
    ways: dict[str, list[Use]] = defaultdict(list)
    for use in uses:
        if use.kind == "passage" and use.role in ("link", "goto"):
            ways[use.name].append(use)
    # A header or a script may fill in a passage that it knows by its name or tag.
    frames = (story.markup[name].body for name, passage in story.passages.items() if is_special(passage))
    tests = (item for body in frames for item in walk(body) if isinstance(item, Operation))
    known = scripts.texts | {each.value for test in tests for each in test.operands if isinstance(each, Constant)}
    for name, passage in story.passages.items():
        is_ending = (
            name in declared or endings.is_marked_as_ending(passage) or not known.isdisjoint((name, *passage.tags))
        )
        if (
            name in ways
            and passage.is_markup
            and not is_special(passage)
            and not is_ending
            and (how := endings.unwritten(passage))
        ):
            yield Problem(
                "dead-end",
                f"the passage `{name}` {how}, so play stops there",
                passage.at,
                "write it, or remove the link; if it is meant to be an ending, tag it `ending`",
                tuple(Related(use.at, "a player comes from here") for use in ways[name]),
                severity="note" if is_draft else "warning",
            )


def misspelt_specials(story: ParsedStory, uses: Sequence[Use], scripts: Effects) -> Iterator[Problem]:
    """Only of a passage that nothing else uses."""
    used = {use.name for use in uses if use.kind == "passage" and use.role != "definition"} | scripts.texts
    used.add(story.start.text if story.start else "")
    tags = HARLOWE_TAGS[:3] if story.is_harlowe else SUGARCUBE_TAGS
    free = [name for name in SUGARCUBE_NAMES if name not in story.passages] if story.format.name == SUGARCUBE else []
    for name, passage in story.passages.items():
        if (
            name in used
            or not passage.is_markup
            or not passage.text.value.strip()
            or not set(tags).isdisjoint(passage.tags)
        ):
            continue
        mistyped = [(tag, twin) for tag in passage.tags if (twin := near_twin(tag, tags))]
        if name not in SUGARCUBE_NAMES and (twin := near_twin(name, free)):
            message, help = f"`{name}` is never run, since only `{twin}` is a special name", f"rename it to `{twin}`"
        elif mistyped:
            message = f"`{name}` is never run, since its tag is `{mistyped[0][0]}`, not `{mistyped[0][1]}`"
            help = f"tag it `{mistyped[0][1]}`"
        elif story.is_harlowe and name in _OTHER_FORMATS:
            message, help = (
                f"`{name}` is never run, since that name is special only in SugarCube",
                f"tag it `{_OTHER_FORMATS[name]}`",
            )
        elif (
            story.format.name == SUGARCUBE
            and any(isinstance(node, Widget) for node in story.markup[name].body)
            and not is_special(passage)
        ):
            message, help = (
                f"the widgets in `{name}` are never defined, since it lacks the tag `widget`",
                "tag it `widget`",
            )
        else:
            continue
        written = {use.name for use in uses if use.passage == name and use.role == "write"}
        explains = (causes.unreached(name), *map(causes.never_set, sorted(written)))
        yield Problem("misspelt-special-passage", message, passage.at, help, explains=explains)
