from collections.abc import Iterator

from storylint.plugin import Fault, ScenarioAnalysis, Severity, rule


@rule("invalid-pattern", Severity.WARNING)
def invalid_pattern(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A pattern under `permits` or `blocks` is not a regular expression.

    A game may fail on it, or never match it. Syntax that only some flavours have, such as `\\p{L}`, is accepted.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
            - id: talk
              text: Talk to the pilot
              next: improvise
              improvise_context: {permits: ["(tide|wind"], blocks: [threaten]}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
            - id: talk
              text: Talk to the pilot
              next: improvise
              improvise_context: {permits: ["(tide|wind)"], blocks: [threaten]}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    for pattern, flaw in story.structure.invalid_patterns().items():
        yield Fault(
            f"`{pattern.text}` is not a valid pattern: {flaw}",
            pattern.span,
            "close every bracket, and put a backslash before any of `( ) [ * + ?` that stands for itself",
            subject=pattern.text,
        )
