from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("dialect-spelling", Severity.NOTE, formats="*")
def dialect_spelling(story: Analysis) -> Iterator[Fault]:
    """A scenario uses an older or unofficial spelling.

    storylint reads it as you meant it, but a stricter tool may not. Each kind of spelling is reported once, with its
    other places, and `--fix` rewrites those that differ only by a word.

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
            - id: board
              text: Board the ferry
              consequences: [{type: add_history, entry: Boarded.}]
              next_node: home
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
            - id: board
              text: Board the ferry
              consequence: [{type: add_history, entry: Boarded.}]
              next_node: home
    endings:
      home: {type: victory, narrative: The ferry carries you home.}
    ```
    """
    yield from story.problems("dialect-spelling")
