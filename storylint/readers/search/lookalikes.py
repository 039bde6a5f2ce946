"""Of several files with one number, those that are about the chapter rather than the chapter."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from pathlib import Path

from storylint.readers.search.candidates import Candidate, is_named_for_notes
from storylint.readers.search.editions import slot_of
from storylint.readers.search.evidence import Reading, reading_of
from storylint.source.files import Files


def lookalikes_among(files: Files, members: list[Candidate]) -> dict[Path, str]:
    """Each with the reason to skip it."""
    slots: dict[Hashable, list[Candidate]] = defaultdict(list)
    for each in members:
        slots[slot_of(each.name), each.name.edition].append(each)
    found = (pair for rivals in slots.values() if len(rivals) > 1 for pair in _lookalikes(files, rivals))
    return {each.path: reason for each, reason in found if not each.file.is_spelt_out}


def _lookalikes(files: Files, rivals: list[Candidate]) -> Iterator[tuple[Candidate, str]]:
    if others := [each for each in rivals if not is_named_for_notes(each)]:
        yield from ((each, f"by its name, notes on `{others[0].path.name}`") for each in rivals if each not in others)
    readings = {each: reading_of(files, [each.path]) for each in others or rivals}
    shelves = {each.path.parent for each, reading in readings.items() if reading == Reading.STORY}
    for each, reading in readings.items():
        is_astray = each.path.parent not in shelves and not each.file.place.is_dedicated
        if shelves and (reading in (Reading.LIST, Reading.MANUAL) or (reading == Reading.UNCLEAR and is_astray)):
            yield each, reading.value
