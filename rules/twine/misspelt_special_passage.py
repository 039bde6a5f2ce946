from collections.abc import Iterator

from storylint.plugin import BranchingAnalysis, Fault, Severity, rule


@rule("misspelt-special-passage", Severity.WARNING, formats=["twine"])
def misspelt_special_passage(story: BranchingAnalysis) -> Iterator[Fault]:
    """A passage was meant to be run by the engine, but its name or tag is not quite the special one.

    SugarCube runs `StoryInit`, `PassageFooter` and others by their exact names, and Harlowe runs the passages tagged
    `startup`, `header` and `footer`. A passage that anything links to or includes is not reported.

    ## Fails
    ```twee story.twee
    :: StoryData
    {"format": "SugarCube"}

    :: StoryInnit
    <<set $coins to 3>>

    :: Start
    You have $coins coins.
    ```

    ## Passes
    ```twee story.twee
    :: StoryData
    {"format": "SugarCube"}

    :: StoryInit
    <<set $coins to 3>>

    :: Start
    You have $coins coins.
    ```
    """
    yield from story.problems("misspelt-special-passage")
