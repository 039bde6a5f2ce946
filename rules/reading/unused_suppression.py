from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("unused-suppression", Severity.WARNING, formats="*")
def unused_suppression(story: Analysis) -> Iterator[Fault]:
    """A comment hides a finding that is no longer there.

    Left in place, it would hide the next real fault on that line or in that file.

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
            - {id: board, text: Board the ferry, next_node: home}  # storylint: ignore[broken-link]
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
            - {id: board, text: Board the ferry, next_node: sequel}  # storylint: ignore[broken-link]
    endings:
      home: {type: victory, narrative: The ferry carries you home.}
    ```
    """
    yield from story.problems("unused-suppression")
