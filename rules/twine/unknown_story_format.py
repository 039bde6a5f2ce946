from collections.abc import Iterator

from storylint.plugin import BranchingAnalysis, Fault, Severity, rule


@rule("unknown-story-format", Severity.NOTE, formats=["twine"])
def unknown_story_format(story: BranchingAnalysis) -> Iterator[Fault]:
    """A Twee story does not name its story format, so storylint guessed it.

    The guess goes by the macros in the text. With none, it is SugarCube, as in Tweego. The formats differ even in how
    they read a link.

    ## Fails
    ```twee story.twee
    :: Start
    (set: $coins to 3)You have $coins coins.
    ```

    ## Passes
    ```twee story.twee
    :: StoryData
    {"format": "Harlowe"}

    :: Start
    (set: $coins to 3)You have $coins coins.
    ```
    """
    yield from story.problems("unknown-story-format")
