from collections.abc import Iterator

from storylint.plugin import BranchingAnalysis, Fault, Severity, rule


@rule("assignment-in-condition", Severity.ERROR, formats=["twine"])
def assignment_in_condition(story: BranchingAnalysis) -> Iterator[Fault]:
    """A condition has `=` or `to` where it should have `is`.

    Harlowe shows an error and the hook, also for `==`. SugarCube up to 2.36 shows an error and no branch. Later
    versions set the variable without a word; there, and in Twee, which may be built with any version, this is a
    warning.

    ## Fails
    ```twee story.twee
    :: StoryData
    {"format": "Harlowe"}

    :: Start
    (set: $coins to 3)
    (if: $coins = 3)[You can pay the fare.]
    ```

    ## Passes
    ```twee story.twee
    :: StoryData
    {"format": "Harlowe"}

    :: Start
    (set: $coins to 3)
    (if: $coins is 3)[You can pay the fare.]
    ```
    """
    yield from story.problems("assignment-in-condition")
