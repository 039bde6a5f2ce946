from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, rule


@rule("appears-before-introduction", Severity.WARNING)
def appears_before_introduction(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """A character is present before the chapter that introduces them.

    That chapter is `introduced` in the cast, or `first_appearance` in a tool's records. A mention before it is no
    fault.

    ## Fails
    ```yaml storylint.yaml
    cast:
      Tobin: {introduced: 2}
    ```
    ```markdown chapter_2.md
    ---
    characters: [Tobin]
    ---
    A stranger gave his name as Tobin.
    ```
    ```markdown chapter_1.md
    ---
    characters: [Tobin]
    ---
    Tobin lit the fire.
    ```

    ## Passes
    ```yaml storylint.yaml
    cast:
      Tobin: {introduced: 2}
    ```
    ```markdown chapter_2.md
    ---
    characters: [Tobin]
    ---
    A stranger gave his name as Tobin.
    ```
    ```markdown chapter_1.md
    ---
    mentions: [Tobin]
    ---
    They spoke of one Tobin.
    ```
    """
    records = story.continuity
    for member, timeline in records.timelines.items():
        if early := timeline.early():
            entity, (first, *others) = early
            how = "present" if first.in_person else "recorded"
            yield records.fault(
                f"`{member.name}` is {how} in {records.called(first.chapter)}, "
                f"but is not introduced until chapter {entity.introduced}",
                first.origin,
                first.chapter,
                "correct the first appearance, or record the earlier one as a mention",
                related=(
                    records.related(entity.origin, entity.introduced, "the introduction"),
                    *(
                        records.related(each.origin, each.chapter, f"also in {records.called(each.chapter)}")
                        for each in others
                    ),
                ),
                subject=member.id,
            )
