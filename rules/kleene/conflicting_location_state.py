from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, rule


@rule("conflicting-location-state", Severity.WARNING)
def conflicting_location_state(story: ScenarioAnalysis) -> Iterator[Fault]:
    """`location_state` and a location's `initial_state` give different starting values.

    The format does not say which one wins. storylint takes `location_state`. The two may repeat or add to each
    other.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_world:
      location_state:
        tower: {flags: {lit: true}}
      locations:
        - {id: tower, name: Tower, initial_state: {flags: {lit: false}}}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    initial_world:
      location_state:
        tower: {flags: {lit: true}}
      locations:
        - {id: tower, name: Tower, initial_state: {flags: {lit: true}}}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    firsts = {initial.variable: initial for initial in reversed(story.scenario.initial)}
    for variable, value, span, _ in story.scenario.initial:
        if variable.place is not None and firsts[variable].value != value:
            yield Fault(
                f"`{variable.name}` of `{variable.place}` is given two different starting values",
                span,
                "keep one of them",
                (Related(firsts[variable].span, "the other value, which storylint takes"),),
            )
