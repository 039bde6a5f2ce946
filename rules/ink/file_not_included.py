from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("file-not-included", Severity.NOTE, formats=["ink"])
def file_not_included(story: Analysis) -> Iterator[Fault]:
    """A file leans on a story that does not include it.

    It cannot compile alone, so it is taken for a leftover or an unfinished part, and only its syntax is checked.

    ## Fails
    ```ink story.ink
    VAR candles = 2
    It is dusk.
    ```
    ```ink cellar.ink
    === cellar ===
    You have {candles} candles.
    -> END
    ```

    ## Passes
    ```ink story.ink
    INCLUDE cellar.ink
    VAR candles = 2
    -> cellar
    ```
    ```ink cellar.ink
    === cellar ===
    You have {candles} candles.
    -> END
    ```
    """
    yield from story.problems("file-not-included")
