"""Numbered files that are about a chapter, or the whole book, rather than a chapter."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from pathlib import Path

from storylint.manuscript.layout.candidates import Candidate, is_named_for_notes
from storylint.manuscript.layout.editions import slot_of
from storylint.manuscript.layout.evidence import Reading, reading_of
from storylint.source.files import Files


def lookalikes_among(files: Files, members: list[Candidate]) -> dict[Path, str]:
    """Each with the reason to skip it."""
    slots: dict[Hashable, list[Candidate]] = defaultdict(list)
    for each in members:
        slots[slot_of(each.name), each.name.edition].append(each)
    found = list(_notes(files, members))
    found += (pair for rivals in slots.values() if len(rivals) > 1 for pair in _lookalikes(files, rivals))
    return {each.path: reason for each, reason in found if not each.file.is_spelt_out}


def _notes(files: Files, members: list[Candidate]) -> Iterator[tuple[Candidate, str]]:
    """What is named for notes and reads so, and what a bare `00` sorts ahead of chapters that are named as such."""
    has_strong = any(each.name.is_strong for each in members)
    for each in members if len(members) > 1 else ():
        is_ahead = has_strong and each.name.number == 0 and not (each.name.is_strong or each.name.role)
        if is_ahead or is_named_for_notes(each):
            reading = reading_of(files, [each.path])
            if reading in (Reading.LIST, Reading.MANUAL) or (is_ahead and reading == Reading.UNCLEAR):
                yield each, reading.value


def _lookalikes(files: Files, rivals: list[Candidate]) -> Iterator[tuple[Candidate, str]]:
    if others := [each for each in rivals if not is_named_for_notes(each)]:
        yield from ((each, f"by its name, notes on `{others[0].path.name}`") for each in rivals if each not in others)
    readings = {each: reading_of(files, [each.path]) for each in others or rivals}
    shelves = {each.path.parent for each, reading in readings.items() if reading == Reading.STORY}
    for each, reading in readings.items():
        is_astray = each.path.parent not in shelves and not each.file.place.is_dedicated
        if shelves and (reading in (Reading.LIST, Reading.MANUAL) or (reading == Reading.UNCLEAR and is_astray)):
            yield each, reading.value
