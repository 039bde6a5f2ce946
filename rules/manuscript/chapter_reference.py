from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, rule


@rule("chapter-reference", Severity.WARNING)
def chapter_reference(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """The prose cites one of the story's own chapters by its number.

    Characters do not know that they live in chapters. Such words come from an outline, and put the reader out of the
    story. Where a book, a law or a show is spoken of nearby, the chapter is taken to be one of that.

    ## Fails
    ```markdown chapter_{1..2}.md
    She still had the key that she had found in Chapter 1.
    ```

    ## Passes
    ```markdown chapter_{1..2}.md
    She opened the pilot's manual. The answer was in Chapter 1.
    ```
    """
    for chapter in story.chapters:
        for at in story.text.references(chapter):
            yield Fault(
                f"the prose cites the story's own chapters: {story.text.quote(at)}",
                at,
                "name the event instead, as a character would remember it",
                chapter=chapter.number,
                alike="the prose of {chapters} cites the story's own chapters",
            )
