from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, counted, rule


@rule("untracked-foreshadowing", Severity.NOTE)
def untracked_foreshadowing(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """The list of foreshadowing is empty, though the story's events have opened threads.

    Reminders and due chapters come from that list, so nothing will say when one of these threads is forgotten.

    ## Fails
    ```markdown chapter_1.md
    Mara walked on, and it was day 1.
    ```
    ```sql .webnovel/index.db
    CREATE TABLE story_events (event_id, chapter, event_type);
    INSERT INTO story_events VALUES ('key', 1, 'open_loop_created');
    ```
    ```json .webnovel/state.json
    {"plot_threads": {"foreshadowing": []}}
    ```

    ## Passes
    ```markdown chapter_1.md
    Mara walked on, and it was day 1.
    ```
    ```sql .webnovel/index.db
    CREATE TABLE story_events (event_id, chapter, event_type);
    INSERT INTO story_events VALUES ('key', 1, 'open_loop_created');
    ```
    ```json .webnovel/state.json
    {"plot_threads": {"foreshadowing": [{"content": "the brass key", "planted_chapter": 1}]}}
    ```
    """
    records = story.continuity
    if opened := sum(thread.from_event for thread in records.ledger.threads):
        for origin in records.ledger.empty_thread_lists:
            yield Fault(
                f"`foreshadowing` is empty, though the story's events have opened {counted(opened, 'thread')}",
                origin.at,
                "list the threads that matter here, each with its due chapter; `storylint analyze` shows the open ones",
                subject="foreshadowing",
            )
