from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("missing-include", Severity.ERROR, formats=["ink"])
def missing_include(story: Analysis) -> Iterator[Fault]:
    """An `INCLUDE` names a file that is not there.

    The path starts at the entry file's folder, whichever file holds the line. `--fix` mends one that lacks `.ink`,
    stands in quotes, or starts at the wrong folder. Unknown names are not reported meanwhile, since the file may
    declare them.

    ## Fails
    ```ink story.ink
    INCLUDE cellar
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
    yield from story.problems("missing-include")
