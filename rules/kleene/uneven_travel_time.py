from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, rule


@rule("uneven-travel-time", Severity.NOTE)
def uneven_travel_time(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A journey takes at least twice as long one way as the other.

    A climb may, but more often one of the two figures was changed and the other forgotten.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_character: {name: Ida}
    initial_world:
      current_location: quay
      locations:
        - {id: quay, name: Quay, connections: [{target: inn, travel_minutes: 10}]}
        - {id: inn, name: Inn, connections: [{target: quay, travel_minutes: 100}]}
    travel_config: {default_travel_minutes: 30}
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
        - {id: quay, name: Quay, connections: [{target: inn, travel_minutes: 10}]}
        - {id: inn, name: Inn, connections: [{target: quay, travel_minutes: 12}]}
    travel_config: {default_travel_minutes: 30}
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
    roads = {(road.origin, road.connection.target): road for road in story.design.roads}
    for (origin, target), road in roads.items():
        back = roads.get((target, origin))
        if back and road.minutes and back.minutes is not None and road.minutes >= 2 * back.minutes >= 0:
            yield Fault(
                f"`{origin}` to `{target}` takes {road.minutes:,} minutes, but the way back takes {back.minutes:,}",
                road.connection.span,
                help="make the two agree, unless one way is meant to be harder",
                related=(Related(back.connection.span, "the way back"),),
                subject=f"{origin}>{target}",
            )
