from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("unknown-variable", Severity.ERROR, formats=["ink"])
def unknown_variable(story: Analysis) -> Iterator[Fault]:
    """A name in an expression or assignment is not declared.

    ink refuses the story. A temporary is known only in its own knot or stitch, and a label outside its knot needs the
    knot's name before it. All uses of one name are one finding. `--fix` writes the near twin if it differs only in case
    or separators, or if the name misspells an English word.

    ## Fails
    ```ink story.ink
    VAR candles = 2
    You have {candels} candles left.
    ```

    ## Passes
    ```ink story.ink
    VAR candles = 2
    You have {candles} candles left.
    ```
    """
    yield from story.problems("unknown-variable")
