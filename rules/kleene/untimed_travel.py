from collections.abc import Iterator

from storylint.plugin import Fault, Kind, ScenarioAnalysis, Severity, Variable, rule


@rule("untimed-travel", Severity.NOTE, advice=True)
def untimed_travel(story: ScenarioAnalysis) -> Iterator[Fault]:
    """The clock matters and the player travels, but without `travel_config` no journey takes any time.

    A deadline loses its bite when the player can cross the map for free. The rule is silent when every move comes
    with an `advance_time` of its own.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_character: {name: Ida, traits: {nerve: 3}}
    initial_world: {current_location: quay}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry is loading.
        choice:
          prompt: What now?
          options:
            - {id: inn, text: Call at the inn, consequence: [{type: move_to, location: inn}], next_node: quay}
            - id: board
              text: Board
              precondition: {type: time_elapsed_maximum, amount: 1, unit: hours}
              next_node: across
    endings:
      across: {narrative: You reach the far bank., type: victory}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    initial_character: {name: Ida, traits: {nerve: 3}}
    initial_world: {current_location: quay}
    start_node: quay
    travel_config: {default_travel_minutes: 20}
    nodes:
      quay:
        narrative: The last ferry is loading.
        choice:
          prompt: What now?
          options:
            - {id: inn, text: Call at the inn, consequence: [{type: move_to, location: inn}], next_node: quay}
            - id: board
              text: Board
              precondition: {type: time_elapsed_maximum, amount: 1, unit: hours}
              next_node: across
            - {id: swim, text: Swim, next_node: across}
    endings:
      across: {narrative: You reach the far bank., type: victory}
    ```
    """
    if story.scenario.travel:
        return
    usage = story.structure.usage
    is_timed = usage.reads_of(Variable(Kind.CLOCK)) or any(map(usage.writes_of, usage.variables(Kind.EVENT)))
    if is_timed and (moves := story.design.untimed_moves):
        yield Fault(
            f"the story keeps time, but without `travel_config` the move to `{moves[0].location}` takes none",
            moves[0].span,
            help="add `travel_config` with `default_travel_minutes`, or an `advance_time` to each move",
            subject="travel",
        )
