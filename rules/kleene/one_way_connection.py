from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, rule


@rule("one-way-connection", Severity.NOTE)
def one_way_connection(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A location connects to another that does not connect back.

    A trapdoor is one way, but most such gaps are oversights. Connections do not restrict movement: they describe the
    map and price its journeys, so the way back costs the default time. A location that lists no connections at all
    is taken to be an end of the line.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_character: {name: Ida}
    initial_world:
      current_location: quay
      locations:
        - {id: quay, name: Quay, connections: [inn]}
        - {id: inn, name: Inn, connections: [yard]}
        - {id: yard, name: Yard, connections: [inn]}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry is loading.
        choice:
          prompt: What now?
          options:
            - {id: board, text: Board, next_node: across}
            - {id: swim, text: Swim, next_node: drowned}
    endings:
      across: {narrative: You reach the far bank., type: victory}
      drowned: {narrative: The river keeps you., type: death}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    initial_character: {name: Ida}
    initial_world:
      current_location: quay
      locations:
        - {id: quay, name: Quay, connections: [inn]}
        - {id: inn, name: Inn, connections: [quay, yard]}
        - {id: yard, name: Yard, connections: [inn]}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry is loading.
        choice:
          prompt: What now?
          options:
            - {id: board, text: Board, next_node: across}
            - {id: swim, text: Swim, next_node: drowned}
    endings:
      across: {narrative: You reach the far bank., type: victory}
      drowned: {narrative: The river keeps you., type: death}
    ```
    """
    for road in story.design.roads:
        if road.is_one_way:
            origin, target = road.origin, road.connection.target
            yield Fault(
                f"`{origin}` connects to `{target}`, but `{target}` does not connect back",
                road.connection.span,
                help=f"add `{origin}` to the connections of `{target}`, unless the way is meant to be one-way",
                related=(Related(story.scenario.locations[target].span, "its connections are here"),),
            )
