from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, quoted, rule


@rule("pending-disambiguation", Severity.WARNING)
def pending_disambiguation(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """A mention is still waiting for the author to say whom it means.

    Until then nothing that the chapter says of that person is recorded.

    ## Fails
    ```markdown chapter_1.md
    Mara walked on, and it was day 1.
    ```
    ```json .webnovel/state.json
    {"disambiguation_pending": [{"chapter": 1, "mention": "the elder", "confidence": 0.4}]}
    ```

    ## Passes
    ```markdown chapter_1.md
    Mara walked on, and it was day 1.
    ```
    ```json .webnovel/state.json
    {"disambiguation_pending": []}
    ```
    """
    records = story.continuity
    for doubt in records.ledger.doubts:
        if doubt.pending:
            where = "" if doubt.chapter is None else f" in chapter {doubt.chapter}"
            choice = (
                f"decide whether it is {quoted(doubt.candidates, 'or')}" if doubt.candidates else "decide who it is"
            )
            yield records.fault(
                f"it is still open whom `{doubt.mention}`{where} means",
                doubt.origin,
                doubt.chapter,
                f"{choice}, and take it off the list",
                alike="mentions in {chapters} are still waiting to be identified",
            )
