from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("name-clash", Severity.ERROR, formats=["ink"])
def name_clash(story: Analysis) -> Iterator[Fault]:
    """Two things have the same name.

    ink refuses the story. All files share their knots, variables, lists and list items, and no stitch, label, parameter
    or temporary may take one of those names. An item that two lists have must be written `list.item`.

    ## Fails
    ```ink story.ink
    VAR cellar = false
    -> cellar
    === cellar ===
    It is dark.
    -> END
    ```

    ## Passes
    ```ink story.ink
    VAR is_lit = false
    -> cellar
    === cellar ===
    It is dark.
    -> END
    ```
    """
    yield from story.problems("name-clash")
