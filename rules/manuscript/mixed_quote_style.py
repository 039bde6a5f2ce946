from collections.abc import Iterator

from storylint.plugin import Fault, Fix, ManuscriptAnalysis, Severity, rule

_NAMES = {
    "curly": "curly quotation marks (“ ”)",
    "straight": 'straight quotation marks (")',
    "corner": "corner brackets (「 」)",
    "single": "single quotation marks (‘ ’)",
}


@rule("mixed-quote-style", Severity.NOTE)
def mixed_quote_style(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """A chapter has other quotation marks than most of the book.

    It was written in another program, or text was pasted in. Straight and curly double marks are compared wherever
    they stand, and `--fix` converts those that pair up. Single marks and corner brackets have other uses, such as
    thoughts and messages, so they count only when nearly all of a chapter's speech stands in them.

    ## Fails
    ```markdown chapter_1.md
    “Is it late?” she asked. “It looks late.”

    "It is," said Ansel.
    ```

    ## Passes
    ```markdown chapter_1.md
    “Is it late?” she asked. “It looks late.”

    “It is,” said Ansel.
    ```
    """
    for chapter, used, usual, spots in story.slips.quote_styles():
        edits = tuple(edit for spot in spots for edit in spot.edits)
        yield Fault(
            f"{chapter.name} has {_NAMES[used]}, where the book mostly has {_NAMES[usual]}",
            spots[0].at,
            "use one style throughout",
            subject=chapter.name,
            chapter=chapter.number,
            alike=f"{{chapters}} have {_NAMES[used]}, where the book mostly has {_NAMES[usual]}",
            fix=Fix(f"Use {usual} quotation marks in this chapter", edits) if edits else None,
        )
