from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("generated-include", Severity.NOTE, formats=["ink"])
def generated_include(story: Analysis) -> Iterator[Fault]:
    """An included file is not there, but a script or `.gitignore` names it.

    It is probably made by the game's build. The story cannot be played through until it is.

    ## Fails
    ```ink story.ink
    INCLUDE version.ink
    This is version {VERSION}.
    ```
    ```text .gitignore
    version.ink
    ```

    ## Passes
    ```ink story.ink
    INCLUDE version.ink
    This is version {VERSION}.
    ```
    ```ink version.ink
    CONST VERSION = 3
    ```
    """
    yield from story.problems("generated-include")
