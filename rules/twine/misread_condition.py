from collections.abc import Iterator

from storylint.plugin import BranchingAnalysis, Fault, Severity, rule


@rule("misread-condition", Severity.WARNING, formats=["twine"])
def misread_condition(story: BranchingAnalysis) -> Iterator[Fault]:
    """SugarCube reads a condition otherwise than it reads in English.

    `$tide is "high" or "rising"` is always true. From version 2.37 on, `$coins is not 3` compares `$coins` with
    `not 3`, which is false.

    ## Fails
    ```twee story.twee
    :: StoryData
    {"format": "SugarCube"}

    :: Start
    <<set $tide to either("high", "low", "rising")>>
    <<if $tide is "high" or "rising">>The ferry can leave.<</if>>
    ```

    ## Passes
    ```twee story.twee
    :: StoryData
    {"format": "SugarCube"}

    :: Start
    <<set $tide to either("high", "low", "rising")>>
    <<if $tide is "high" or $tide is "rising">>The ferry can leave.<</if>>
    ```
    """
    yield from story.problems("misread-condition")
