from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, counted, rule


@rule("long-absence", Severity.NOTE, advice=True)
def long_absence(story: ManuscriptAnalysis, *, chapters: int = 30) -> Iterator[Fault]:
    """A character has not been seen for many chapters.

    Readers forget people who stay away for `chapters` chapters or more. Where a chapter lists its `characters`, that
    list decides; elsewhere the name in the prose counts. The dead, the archived and walk-ons are left out.

    ## Fails
    ```yaml storylint.yaml
    cast: [Mara, Tobin]
    ```
    ```markdown chapter_1.md
    Mara and Tobin set out.
    ```
    ```markdown chapter_{2..31}.md
    Mara walked on, and it was day {n}.
    ```

    ## Passes
    ```yaml storylint.yaml
    cast: [Mara, Tobin]
    ```
    ```markdown chapter_1.md
    Mara and Tobin set out.
    ```
    ```markdown chapter_{2..31}.md
    Mara and Tobin walked on, and it was day {n}.
    ```
    """
    records = story.continuity
    for absence in records.absences(chapters):
        yield records.fault(
            f"`{absence.member.name}` has not been seen since {records.called(absence.last_seen)}, "
            f"{counted(records.now - absence.last_seen, 'chapter')} ago",
            absence.origin,
            absence.last_seen,
            "bring them back, remind the reader of them, or see them off",
            subject=absence.member.id,
            alike=f"characters last seen in {{chapters}} have been away for {chapters} chapters or more",
            estimated=absence.from_text,
        )
