from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Related, Severity, rule, tr


@rule("looping-text", Severity.NOTE)
def looping_text(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """The same words come many times in a row.

    A writing tool got stuck, or a paste went wrong. A loop has at least five turns and about 25 words. What is spoken,
    shouted or laid out as verse is taken for a chant, unless it passes 20 turns and 100 words and the chapter or an
    unclosed speech ends in it.

    ## Fails
    ```markdown chapter_1.md
    Ansel looked at the river once more.

    Ansel looked at the river once more.

    Ansel looked at the river once more.

    Ansel looked at the river once more.

    Ansel looked at the river once more.

    Ansel looked at the river once more.
    ```

    ## Passes
    ```markdown chapter_1.md
    “Haul away, boys! Haul away, boys! Haul away, boys! Haul away, boys! Haul away, boys!” they sang.
    ```
    """
    for first, *others in story.slips.loops():
        chapter = first.chapter
        yield Fault(
            tr("{quote} comes {times:,} times in a row", quote=story.text.quote(first.at), times=first.times),
            first.at,
            tr("cut the repeats, and check that nothing is missing after them"),
            tuple(Related(spot.at, tr("this comes {times:,} times", times=spot.times)) for spot in others),
            subject=chapter.name,
            chapter=chapter.number,
            alike=tr("{chapters} repeat the same words many times in a row"),
            explains=(f"loop:{chapter.number}",),
        )
