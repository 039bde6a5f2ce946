from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, chapter_list, counted, rule


@rule("duplicate-state-change", Severity.WARNING)
def duplicate_state_change(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """The same change is recorded more than once for one chapter.

    This happens when a chapter is processed twice. All such copies are one finding.

    ## Fails
    ```markdown chapter_{1..2}.md
    Mara walked on, and it was day {n}.
    ```
    ```json .webnovel/state.json
    {"progress": {"current_chapter": 2}}
    ```
    ```sql .webnovel/index.db
    CREATE TABLE state_changes (entity_id, field, old_value, new_value, chapter);
    INSERT INTO state_changes VALUES
      ('mara', 'rank', 'cadet', 'mate', 1),
      ('mara', 'rank', 'cadet', 'mate', 1);
    ```

    ## Passes
    ```markdown chapter_{1..2}.md
    Mara walked on, and it was day {n}.
    ```
    ```json .webnovel/state.json
    {"progress": {"current_chapter": 2}}
    ```
    ```sql .webnovel/index.db
    CREATE TABLE state_changes (entity_id, field, old_value, new_value, chapter);
    INSERT INTO state_changes VALUES
      ('mara', 'rank', 'cadet', 'mate', 1),
      ('mara', 'rank', 'mate', 'captain', 2);
    ```
    """
    records = story.continuity
    if copies := records.chains.duplicates:
        first, original = copies[0]
        chapters = chapter_list(change.chapter for change, _ in copies)
        yield records.fault(
            f"the changes of {chapters} hold {counted(len(copies), 'exact copy', 'exact copies')}, "
            f"the first of `{first.field}` of `{first.entity}`",
            first.origin,
            first.chapter,
            "remove the copies; they come from processing a chapter more than once",
            related=(
                records.related(original.origin, original.chapter, "first recorded here"),
                *(
                    records.related(each.origin, each.chapter, f"a copy of `{each.field}` of `{each.entity}`")
                    for each, _ in copies[1:]
                ),
            ),
            subject="copies",
        )
