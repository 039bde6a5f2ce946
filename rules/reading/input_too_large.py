from collections.abc import Iterator

from storylint.plugin import Analysis, Fault, Severity, rule


@rule("input-too-large", Severity.ERROR, formats="*")
def input_too_large(story: Analysis) -> Iterator[Fault]:
    """A file is larger or more deeply nested than any story needs.

    storylint refuses a file over 20 MiB, nesting over 100 levels, more than 1,000,000 values, and YAML aliases that
    repeat more than 200,000 values. These usually come from a tool that ran away, or from brackets that are never
    closed.

    ## Fails
    ```yaml story.yaml
    nodes:
      quay:
        narrative:
          [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[
          [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[
          ]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]
          ]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]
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
    yield from story.problems("input-too-large")
