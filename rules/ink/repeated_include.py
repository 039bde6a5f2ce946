from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("repeated-include", Severity.ERROR, formats=["ink"])
def repeated_include(story: Analysis) -> Iterator[Fault]:
    """A file includes itself, or one with knots is included twice.

    ink refuses the story. All files share their names, so one `INCLUDE` in the entry file is enough.

    ## Fails
    ```ink story.ink
    INCLUDE story.ink
    It is dark.
    ```

    ## Passes
    ```ink story.ink
    It is dark.
    ```
    """
    yield from story.problems("repeated-include")
