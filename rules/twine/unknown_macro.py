from collections.abc import Iterator

from storylint.plugin import BranchingAnalysis, Fault, Severity, rule


@rule("unknown-macro", Severity.WARNING, formats=["twine"])
def unknown_macro(story: BranchingAnalysis) -> Iterator[Fault]:
    """A macro is neither the story format's own, nor a widget, nor defined by a script.

    The player sees an error in its place. In Harlowe, prose such as `(note: ...)` is a macro too. In a SugarCube Twee
    project, a macro that resembles no other is taken to come from a script that the build adds, and is not reported.

    ## Fails
    ```twee story.twee
    :: StoryData
    {"format": "Harlowe"}

    :: Start
    The ferry is late (reason: fog).
    ```

    ## Passes
    ```twee story.twee
    :: StoryData
    {"format": "Harlowe"}

    :: Start
    The ferry is late (because of fog).
    ```
    """
    yield from story.problems("unknown-macro")
