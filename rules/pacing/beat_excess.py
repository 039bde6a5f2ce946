from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, counted, rule


@rule("beat-excess", Severity.NOTE, advice="genre")
def beat_excess(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """A chapter declares more of a beat than the genre's quota allows.

    The third racing heart in a chapter takes something from the first two. Estimated beats are too rough for one
    chapter's count; `beat-saturation` judges them over a stretch.

    ## Fails
    ```yaml storylint.yaml
    genre: romance
    ```
    ```markdown chapter_1.md
    ---
    beats: {heart-flutter: 4}
    ---
    Tomas took the crate from her arms, and Ines forgot her count.
    ```

    ## Passes
    ```yaml storylint.yaml
    genre: romance
    ```
    ```markdown chapter_1.md
    ---
    beats: {heart-flutter: 2}
    ---
    Tomas took the crate from her arms, and Ines forgot her count.
    ```
    """
    for quota in story.beats.genre.quotas:
        if not quota.per_chapter:
            continue
        name = story.beats.name(quota.beat)
        wish = f"{story.beats.genre.id} wants at most {quota.per_chapter[1]} in a chapter"
        for number, chapter, standing in story.beats.course(quota):
            if standing.surplus and not chapter.estimated:
                yield Fault(
                    f"chapter {number} declares {counted(standing.count, f'`{name}` beat')}; {wish}",
                    chapter.at,
                    "keep the strongest, and save the others for later chapters",
                    subject=f"{quota.beat} in chapter {number}",
                    chapter=number,
                    alike=f"{{chapters}} declare too many `{name}` beats; {wish}",
                    because=(f"saturated:{quota.beat}:{number}",),
                )
