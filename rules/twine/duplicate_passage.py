from collections.abc import Iterator

from storylint.plugin import BranchingAnalysis, Fault, Severity, rule


@rule("duplicate-passage", Severity.ERROR, formats=["twine"])
def duplicate_passage(story: BranchingAnalysis) -> Iterator[Fault]:
    """Two passages have the same name.

    Only the later one is used. It is a warning where the two have the same text, or lie in different files, since
    which files a build takes is not declared anywhere.

    ## Fails
    ```twee story.twee
    :: StoryData
    {"format": "Harlowe"}

    :: Start
    [[Deck]]

    :: Deck
    The wind rises.

    :: Deck
    The wind drops.
    ```

    ## Passes
    ```twee story.twee
    :: StoryData
    {"format": "Harlowe"}

    :: Start
    [[Deck]]

    :: Deck
    The wind rises.
    ```
    """
    yield from story.problems("duplicate-passage")
