from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("branch-without-dash", Severity.WARNING, formats=["ink"])
def branch_without_dash(story: Analysis) -> Iterator[Fault]:
    """`else:` or a condition lacks its dash, and is printed as text.

    The lines below it belong to the branch above, so they run when they should not, and never when they should.

    ## Fails
    ```ink story.ink
    VAR is_lit = false
    {is_lit:
      You see a door.
    else:
      It is dark.
    }
    ```

    ## Passes
    ```ink story.ink
    VAR is_lit = false
    {is_lit:
      You see a door.
    - else:
      It is dark.
    }
    ```
    """
    yield from story.problems("branch-without-dash")
