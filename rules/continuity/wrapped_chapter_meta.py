from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, rule


@rule("wrapped-chapter-meta", Severity.WARNING)
def wrapped_chapter_meta(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """An entry of `chapter_meta` is wrapped in its own number a second time.

    The tool that wrote it looks one level too high, and finds no hook, pattern or ending. storylint reads the inner
    entry.

    ## Fails
    ```markdown chapter_1.md
    Mara walked on, and it was day 1.
    ```
    ```json .webnovel/state.json
    {"chapter_meta": {"0001": {"0001": {"hook": {"type": "crisis"}}}}}
    ```

    ## Passes
    ```markdown chapter_1.md
    Mara walked on, and it was day 1.
    ```
    ```json .webnovel/state.json
    {"chapter_meta": {"0001": {"hook": {"type": "crisis"}}}}
    ```
    """
    records = story.continuity
    for entry in records.ledger.meta:
        if entry.wrapped:
            yield records.fault(
                f"the entry `{entry.key}` of `chapter_meta` is wrapped in its number twice, which hides what it says",
                entry.origin,
                entry.chapter,
                "remove the inner number and its pair of braces",
                alike="the `chapter_meta` entries of {chapters} are wrapped in their numbers twice",
            )
