from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("negated-comparison", Severity.WARNING, formats=["ink"])
def negated_comparison(story: Analysis) -> Iterator[Fault]:
    """`not` stands before a comparison, and applies only to its left side.

    `not x == 2` compares `not x`, which is true or false, with 2. A comparison that comes out the same either way for a
    flag, such as `not x == 0`, is left alone.

    ## Fails
    ```ink story.ink
    VAR floor = 1
    {not floor == 3: The stairs go on.}
    ```

    ## Passes
    ```ink story.ink
    VAR floor = 1
    {floor != 3: The stairs go on.}
    ```
    """
    yield from story.problems("negated-comparison")
