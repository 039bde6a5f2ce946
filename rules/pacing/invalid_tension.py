from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, rule


@rule("invalid-tension", Severity.WARNING)
def invalid_tension(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """A chapter declares a tension that is not a number from 1 to 10.

    The value cannot be used, so the chapter is judged as though it declared none.

    ## Fails
    ```markdown chapter_1.md
    ---
    tension: 12
    ---
    The bridge gave way under the second wagon.
    ```

    ## Passes
    ```markdown chapter_1.md
    ---
    tension: 9
    ---
    The bridge gave way under the second wagon.
    ```
    """
    yield from story.problems("invalid-tension")
