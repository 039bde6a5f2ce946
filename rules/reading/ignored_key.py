from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("ignored-key", Severity.WARNING, formats="*")
def ignored_key(story: Analysis) -> Iterator[Fault]:
    """A key stands where nothing looks for it, or has a value that cannot be used.

    A `precondition` on a whole `choice`, for one, shuts nothing: only options, nodes and locations can have one.

    ## Fails
    ```yaml story.yaml
    name: The Last Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry is casting off.
        choice:
          prompt: What now?
          precondition: {type: has_item, item: ticket}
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
    yield from story.problems("ignored-key")
