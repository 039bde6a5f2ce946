from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("duplicate-key", Severity.ERROR, formats="*")
def duplicate_key(story: Analysis) -> Iterator[Fault]:
    """The same key is written twice in one block.

    Only the later one counts, so a scene that shares its id with another is silently lost. Both places are shown, and
    checking goes on with the later one.

    ## Fails
    ```yaml story.yaml
    name: The Last Ferry
    start_node: quay
    nodes:
      quay:
        narrative: Gulls fight over the morning's catch.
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
    yield from story.problems("duplicate-key")
