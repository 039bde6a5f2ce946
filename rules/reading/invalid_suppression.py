from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("invalid-suppression", Severity.WARNING, formats="*")
def invalid_suppression(story: Analysis) -> Iterator[Fault]:
    """A comment to storylint names no rule, or one that does not exist.

    It hides nothing, though it looks as if it did.

    ## Fails
    ```yaml story.yaml
    name: The Last Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry is casting off.
        choice:
          prompt: What now?
          options:
            - {id: board, text: Board the ferry, next_node: home}  # storylint: ignore[broken-lnik]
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
    yield from story.problems("invalid-suppression")
