"""Chooses among the files that claim one chapter: notes on it, drafts, backups and revisions."""

import re
from collections import defaultdict
from collections.abc import Hashable

from storylint.manuscript.applications.word import without_exports
from storylint.manuscript.layout.candidates import Candidate, Omissions
from storylint.manuscript.layout.evidence import Kind, Library, Texts
from storylint.manuscript.naming.names import Stage
from storylint.manuscript.words import READABLE


def settle_rivals(members: list[Candidate], texts: Texts, left: Omissions) -> list[Candidate]:
    """Equals are all kept, so that `duplicate-chapter` can ask the writer."""
    chapters: dict[Hashable, list[Candidate]] = defaultdict(list)
    for each in members:
        chapters[each.slot[:2], each.slot[3]].append(each)
    kept = set()
    for files in chapters.values():
        slots: dict[Hashable, list[Candidate]] = defaultdict(list)
        for each in _without_notes(without_exports(files, left), texts, left) if len(files) > 1 else files:
            slots[each.slot].append(each)
        for rivals in slots.values():
            kept.update(_latest(rivals, texts, left) if len(rivals) > 1 else rivals)
    return [each for each in members if each in kept]


def _without_notes(files: list[Candidate], texts: Texts, left: Omissions) -> list[Candidate]:
    plain = [each for each in files if not each.is_named_for_notes] or files
    left.skip(set(files) - set(plain), f"by its name, notes on `{plain[0].path.name}`")
    shelves = {each.path.parent for each in plain if texts.reading(each.path).kind >= Kind.NARRATION}
    has_parts = any(each.name.part and texts.reading(each.path).size for each in plain)
    kept = []
    for each in plain:
        reading = texts.reading(each.path)
        is_astray = reading.kind <= Kind.UNCLEAR and each.path.parent not in shelves and not each.place.is_dedicated
        if has_parts and not (each.name.part or reading.size) and texts.body(each.path):
            left.skip([each], "it only heads the parts of its chapter", could_be_story=False)
        elif shelves and (reading.kind < Kind.ESSAY or is_astray) and not each.is_declared:
            left.skip([each], reading.objection, could_be_story=False)
        else:
            kept.append(each)
    return kept


def _latest(rivals: list[Candidate], texts: Texts, left: Omissions) -> list[Candidate]:
    formats = {each: (*READABLE, each.path.suffix.lower()).index(each.path.suffix.lower()) for each in rivals}
    best = max(rivals, key=lambda each: (each.is_declared, each.name.edition, -formats[each], -len(each.path.stem)))
    kept = []
    for rival in rivals:
        edition, is_apart = rival.name.edition, best.path.parent != rival.path.parent
        better = f"`{f'{best.path.parent.name}/' * is_apart}{best.path.name}`"
        # Whatever the added words mean, one file was named after the other.
        adds_words = re.match(re.escape(best.path.stem) + r"[\W_]", rival.path.stem)
        if rival is best or rival.is_declared:
            kept.append(rival)
        elif edition.stage == Stage.BACKUP or (edition.stage == Stage.DRAFT and edition < best.name.edition):
            left.skip([rival], f"a {edition.stage.name.lower()}, and {better} has its number", could_be_story=False)
        elif edition != best.name.edition:
            left.skip([rival], f"{better} replaces it", could_be_story=False)
        elif rival.path.with_suffix(best.path.suffix) == best.path:
            left.skip([rival], f"{better} is the same chapter in another format", could_be_story=False)
        elif adds_words and (best.name.title or not _is_own_chapter(rival, best, texts)):
            left.skip([rival], f"it was taken for another version of {better}, or notes on it", could_be_story=True)
        else:
            kept.append(rival)
    return kept


def _is_own_chapter(rival: Candidate, best: Candidate, texts: Texts) -> bool:
    reading, library = texts.reading(rival.path), Library()
    library.add(best, texts.openings(best.path))
    is_copy = any(library.holding(opening, fewest=3) for opening in texts.openings(rival.path))
    return not is_copy and (reading.kind == Kind.SCENE or not reading.is_long)
