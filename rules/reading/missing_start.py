from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("missing-start", Severity.WARNING, formats="*")
def missing_start(story: Analysis) -> Iterator[Fault]:
    """A scenario does not say where it starts.

    storylint starts at the first node, but moving a node would then change the story's opening.

    ## Fails
    ```yaml story.yaml
    name: The Last Ferry
    nodes:
      quay:
        narrative: The last ferry is casting off.
        choice:
          prompt: What now?
          options:
            - {id: board, text: Board the ferry, next_node: home}
    endings:
      home: {type: victory, narrative: The ferry carries you home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Last Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry is casting off.
        choice:
          prompt: What now?
          options:
            - {id: board, text: Board the ferry, next_node: home}
    endings:
      home: {type: victory, narrative: The ferry carries you home.}
    ```
    """
    yield from story.problems("missing-start")
