from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("choice-after-divert", Severity.WARNING, formats=["ink"])
def choice_after_divert(story: Analysis) -> Iterator[Fault]:
    """Choices stand below a divert, so flow never comes to them.

    Often the divert is left over from an earlier draft, or the choices have one bullet too many.

    ## Fails
    ```ink story.ink
    The door is locked.
    -> END
    * Knock
      Nobody comes.
    ```

    ## Passes
    ```ink story.ink
    The door is locked.
    * Knock
      Nobody comes.
      -> END
    ```
    """
    yield from story.problems("choice-after-divert")
