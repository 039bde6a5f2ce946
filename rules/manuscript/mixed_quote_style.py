from collections.abc import Iterator

from storylint.plugin import Fault, Fix, ManuscriptAnalysis, Severity, rule, term, tr

_NAMES = {
    "curly": tr("curly quotation marks (“ ”)"),
    "straight": tr('straight quotation marks (")'),
    "corner": tr("corner brackets (「 」)"),
    "single": tr("single quotation marks (‘ ’)"),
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
    for chapter, used, usual, at, edits in story.slips.quote_styles():
        style, usual_style = _NAMES[used], _NAMES[usual]
        yield Fault(
            tr(
                "{chapter} has {style}, where the book mostly has {usual_style}",
                chapter=chapter.name,
                style=style,
                usual_style=usual_style,
            ),
            at,
            tr("use one style throughout"),
            subject=chapter.name,
            chapter=chapter.number,
            alike=tr(
                "{chapters} have {style}, where the book mostly has {usual_style}", style=style, usual_style=usual_style
            ),
            fix=Fix(tr("Use {style} quotation marks in this chapter", style=term("quote style", usual)), edits)
            if edits
            else None,
        )
