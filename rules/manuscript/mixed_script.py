from collections.abc import Iterator

from storylint.plugin import Fault, Fix, ManuscriptAnalysis, Related, Severity, quoted, rule

_MOST_PLACES = 20


@rule("mixed-script", Severity.NOTE)
def mixed_script(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """Traditional Chinese characters stand in a book in simplified ones, or the other way round.

    A single character counts only if the book also has its other form, so a name may keep an old one. `--fix`
    simplifies stray characters. It never goes the other way, where one character can stand for several.

    ## Fails
    ```markdown chapter_1.md
    这条船还没来，他们说這个渡口已经关了。
    ```

    ## Passes
    ```markdown chapter_1.md
    这条船还没来，他们说这个渡口已经关了。
    ```
    """
    for chapter, used, usual, spots in story.slips.scripts():
        characters = quoted(dict.fromkeys(spot.at.text for spot in spots))
        what = f"has the {used} {characters}" if spots else f"is in {used} characters"
        edits = tuple(edit for spot in spots for edit in spot.edits)
        yield Fault(
            f"{chapter.name} {what}, where the book is in {usual} Chinese",
            spots[0].at if spots else chapter.at,
            f"write {quoted(dict.fromkeys(spot.kind for spot in spots))}" if spots else "convert the chapter",
            tuple(Related(spot.at, f"also {used}") for spot in spots[1:_MOST_PLACES]),
            subject=chapter.name,
            chapter=chapter.number,
            alike=f"{{chapters}} have {used} characters, where the book is in {usual} Chinese",
            fix=Fix(f"Write {usual} characters", edits) if edits else None,
        )
