from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, chapter_list, rule


@rule("missing-summary", Severity.WARNING)
def missing_summary(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """Some chapters have no summary in `.webnovel/summaries/`, or an empty one.

    Later chapters are written from the summaries, so what happens in these is forgotten. A project that keeps no
    summaries at all is left alone.

    ## Fails
    ```markdown chapter_{1..2}.md
    Mara walked on, and it was day {n}.
    ```
    ```json .webnovel/state.json
    {"progress": {"current_chapter": 2}}
    ```
    ```markdown .webnovel/summaries/ch0001.md
    Mara sets out.
    ```

    ## Passes
    ```markdown chapter_{1..2}.md
    Mara walked on, and it was day {n}.
    ```
    ```json .webnovel/state.json
    {"progress": {"current_chapter": 2}}
    ```
    ```markdown .webnovel/summaries/ch0001.md
    Mara sets out.
    ```
    ```markdown .webnovel/summaries/ch0002.md
    Mara reaches the ford.
    ```
    """
    records = story.continuity
    for chapters, causes in records.lacking(records.ledger.summaries):
        first = story.numbered.get(chapters[0])
        yield Fault(
            f"there is no summary of {chapter_list(chapters)}",
            first.at if first else records.ledger.summaries[0].origin.at,
            f"write `.webnovel/summaries/ch{chapters[0]:04}.md`" + " and the others" * (len(chapters) > 1),
            subject=f"from {chapters[0]}",
            chapter=chapters[0],
            because=causes,
        )
