from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, rule


@rule("recorded-title-mismatch", Severity.WARNING)
def recorded_title_mismatch(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """`chapter_meta` or the index gives a chapter another title than its heading and its file name do.

    The record was made from an outline or an earlier draft, and the rest of it may be as far out of date.

    ## Fails
    ```markdown chapter_1.md
    # Chapter 1: The Ford

    Mara crossed at dawn.
    ```
    ```json .webnovel/state.json
    {"chapter_meta": {"0001": {"title": "The Mill"}}}
    ```

    ## Passes
    ```markdown chapter_1.md
    # Chapter 1: The Ford

    Mara crossed at dawn.
    ```
    ```json .webnovel/state.json
    {"chapter_meta": {"0001": {"title": "Chapter 1: The Ford"}}}
    ```
    """
    records = story.continuity
    for record, chapter in records.described():
        if record.title and not records.is_title_of(record.title, chapter):
            where = "the index" if record.origin.row else "`chapter_meta`"
            cause = f"title:{record.chapter}"
            yield records.fault(
                f"{where} calls chapter {record.chapter} `{record.title}`, but its title is `{chapter.title}`",
                record.origin.inner("title"),
                record.chapter,
                "have the tool process the chapter again",
                alike="the records have other titles for {chapters} than the chapters do",
                explains=(cause,),
                because=(cause,),
            )
