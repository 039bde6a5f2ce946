from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Related, Severity, listed, rule


@rule("repeated-title", Severity.NOTE)
def repeated_title(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """Several chapters have the same title.

    In a list of contents, readers cannot tell them apart. A story that repeats titles throughout, as one does that
    names each chapter after its narrator, is left alone.

    ## Fails
    ```markdown chapter_{1..2}.md
    # Chapter {n}: The Ferry

    It left without her.
    ```

    ## Passes
    ```markdown chapter_{1..2}.md
    # Chapter {n}: Day {n} on the Ferry

    It had not sunk yet.
    ```
    """
    for first, second, *later in story.text.numbering.same_titles():
        yield Fault(
            f"`{second.title}` is also the title of {listed(chapter.name for chapter in (first, *later))}",
            second.at,
            "give each chapter a title of its own",
            tuple(Related(chapter.at, f"{chapter.name} has the same title") for chapter in (first, *later)),
            subject=second.title,
            chapter=second.number,
        )
