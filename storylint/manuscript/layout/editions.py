"""Chooses among the drafts, backups and revisions of one chapter."""

from collections import defaultdict
from collections.abc import Hashable

from storylint.manuscript.layout.candidates import Candidate
from storylint.manuscript.layout.walk import TEXT_SUFFIXES
from storylint.manuscript.naming.names import Name, Stage
from storylint.model.manuscript import Skipped


def slot_of(name: Name) -> Hashable:
    """The same for all editions of a chapter."""
    return name.volume, name.number, name.part, name.title.casefold() if name.number is None else None


def choose_editions(candidates: list[Candidate]) -> tuple[list[Candidate], list[Skipped]]:
    """Equals are all kept, so that `duplicate-chapter` can ask the writer."""
    slots: dict[Hashable, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        slots[slot_of(candidate.name)].append(candidate)
    skipped = {}
    for rivals in (rivals for rivals in slots.values() if len(rivals) > 1):
        best = max(rivals, key=lambda each: (each.name.edition, -_format_rank(each)))
        for rival in rivals:
            if rival is not best and (reason := _why_replaced(rival, best)):
                skipped[rival] = Skipped(rival.path, reason)
    return [candidate for candidate in candidates if candidate not in skipped], list(skipped.values())


def _why_replaced(rival: Candidate, best: Candidate) -> str | None:
    edition = rival.name.edition
    better = best.path.name if best.path.parent == rival.path.parent else f"{best.path.parent.name}/{best.path.name}"
    if edition.stage == Stage.BACKUP:
        return f"a backup, and `{better}` has its number"
    if edition < best.name.edition:
        return f"a draft, and `{better}` has its number" if edition.stage == Stage.DRAFT else f"`{better}` replaces it"
    return (
        f"`{better}` is the same chapter in another format"
        if rival.path.with_suffix(best.path.suffix) == best.path
        else None
    )


def _format_rank(candidate: Candidate) -> int:
    return (*TEXT_SUFFIXES, candidate.path.suffix.lower()).index(candidate.path.suffix.lower())
