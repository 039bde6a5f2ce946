from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("schema-violation", Severity.ERROR, formats="*")
def schema_violation(story: Analysis) -> Iterator[Fault]:
    """A value has the wrong shape, or a key or type is misspelt.

    Whatever plays or reads the story would fail here, or pass over what you meant. Where one near twin exists it is
    suggested, `--fix` writes it, and the rest is checked as if it were already there.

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
            - {id: board, text: Board the ferry, next_node: home}
    endings:
      home: {type: victroy, narrative: The ferry carries you home.}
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
    yield from story.problems("schema-violation")
