from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("syntax-error", Severity.ERROR, formats="*")
def syntax_error(story: Analysis) -> Iterator[Fault]:
    """A file cannot be read at all.

    YAML, JSON or front matter that does not parse, a file that is not text, or one whose encoding cannot be told.
    Nothing in such a file is checked until it is mended; the other files still are.

    ## Fails
    ```yaml story.yaml
    name: The Last Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The mate shouts: last ferry!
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
        narrative: "The mate shouts: last ferry!"
        choice:
          prompt: What now?
          options:
            - {id: board, text: Board the ferry, next_node: home}
    endings:
      home: {type: victory, narrative: The ferry carries you home.}
    ```
    """
    yield from story.problems("syntax-error")
