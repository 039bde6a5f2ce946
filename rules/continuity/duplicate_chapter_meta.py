from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Related, Severity, quoted, rule


@rule("duplicate-chapter-meta", Severity.WARNING)
def duplicate_chapter_meta(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """`chapter_meta` holds one chapter under two keys, such as `45` and `0045`.

    Tools read only one of them, so whatever the other says is lost.

    ## Fails
    ```markdown chapter_1.md
    Mara walked on, and it was day 1.
    ```
    ```json .webnovel/state.json
    {"chapter_meta": {"1": {"strand": "quest"}, "0001": {"hook": {"type": "crisis"}}}}
    ```

    ## Passes
    ```markdown chapter_1.md
    Mara walked on, and it was day 1.
    ```
    ```json .webnovel/state.json
    {"chapter_meta": {"0001": {"strand": "quest", "hook": {"type": "crisis"}}}}
    ```
    """
    records = story.continuity
    for number, entries in records.meta.items():
        if len(entries) > 1:
            yield records.fault(
                f"`chapter_meta` has chapter {number} under {quoted(each.key for each in entries)}",
                entries[-1].origin,
                number,
                "join the entries under the four-digit key",
                related=tuple(Related(each.origin.at, "the same chapter") for each in entries[:-1]),
                alike="`chapter_meta` has more than one entry for each of {chapters}",
            )
