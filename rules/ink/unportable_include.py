from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("unportable-include", Severity.WARNING, formats=["ink"])
def unportable_include(story: Analysis) -> Iterator[Fault]:
    """An `INCLUDE` finds its file only on some systems.

    Its case differs from the file's, or it has a backslash. Such a story compiles on Windows and fails on Linux.
    `--fix` writes the file's own name.

    ## Fails
    ```ink story.ink
    INCLUDE Cellar.ink
    -> cellar
    ```
    ```ink cellar.ink
    === cellar ===
    It is dark.
    -> END
    ```

    ## Passes
    ```ink story.ink
    INCLUDE cellar.ink
    -> cellar
    ```
    ```ink cellar.ink
    === cellar ===
    It is dark.
    -> END
    ```
    """
    yield from story.problems("unportable-include")
