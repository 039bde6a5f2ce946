from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, rule


@rule("placeholder-text", Severity.WARNING)
def placeholder_text(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """A stand-in takes the place of text that was never written.

    Writing tools leave lines such as `[Scene 2 content unavailable]` when they fail, and go on as if nothing had
    happened. Writers leave `[insert fight here]`.

    ## Fails
    ```markdown chapter_1.md
    The ferry left without her.

    [Scene 2 content unavailable]
    ```

    ## Passes
    ```markdown chapter_1.md
    The ferry left without her.

    [Signal unavailable]
    ```
    """
    for chapter in story.chapters:
        for mark in story.text.marks(chapter, "placeholder"):
            yield Fault(
                f"{story.text.quote(mark.at)} stands in for text that is missing",
                mark.at,
                "write the passage, or take the placeholder out",
                chapter=chapter.number,
                alike="{chapters} have placeholders for text that is missing",
                explains=(f"placeholder:{chapter.number}", f"stub:{chapter.number}"),
            )
