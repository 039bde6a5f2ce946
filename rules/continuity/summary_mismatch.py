from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Related, Severity, rule


@rule("summary-mismatch", Severity.WARNING)
def summary_mismatch(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """A summary disagrees with `chapter_meta` about the hook, or with its file name about the chapter.

    One of the two was written for another version of the chapter, or for another chapter.

    ## Fails
    ```markdown chapter_1.md
    Mara walked on, and it was day 1.
    ```
    ```json .webnovel/state.json
    {"chapter_meta": {"0001": {"hook": {"type": "Crisis Hook"}}}}
    ```
    ```markdown .webnovel/summaries/ch0001.md
    ---
    hook_type: Desire Hook
    ---
    Mara sets out.
    ```

    ## Passes
    ```markdown chapter_1.md
    Mara walked on, and it was day 1.
    ```
    ```json .webnovel/state.json
    {"chapter_meta": {"0001": {"hook": {"type": "Crisis Hook"}}}}
    ```
    ```markdown .webnovel/summaries/ch0001.md
    ---
    hook_type: crisis
    ---
    Mara sets out.
    ```
    """
    records = story.continuity
    for summary in records.ledger.summaries:
        if stated := summary.stated_chapter:
            yield records.fault(
                f"this summary says that it is of chapter {stated.chapter}, but is filed under {summary.chapter}",
                stated.origin,
                summary.chapter,
                "correct the number, or rename the file",
                alike="the summaries filed under {chapters} say that they are of other chapters",
            )
    for each in records.disagreements():
        yield records.fault(
            f"the summary of chapter {each.chapter} gives the {each.field} as `{each.in_summary}`, "
            f"but `chapter_meta` has `{each.in_meta}`",
            each.origin,
            each.chapter,
            "keep the one that fits the chapter's ending",
            related=(Related(each.meta.origin.at, "the entry in `chapter_meta`"),),
            alike=f"the summaries of {{chapters}} and `chapter_meta` disagree about the {each.field}",
        )
