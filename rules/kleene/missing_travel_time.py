from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, counted, quoted, rule

_IMPROVISATION_COSTS = ("explore", "interact", "act", "meta", "limbo")


@rule("missing-travel-time", Severity.NOTE)
def missing_travel_time(story: ScenarioAnalysis) -> Iterator[Fault]:
    """`travel_config` leaves a cost unsaid, so play falls back on a built-in figure.

    Either a connection is written as a block without `travel_minutes` and there is no `default_travel_minutes`, or
    `improvisation_time` gives some of its five costs and not the others.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_character: {name: Ida, traits: {nerve: 3}}
    initial_world: {current_location: quay}
    start_node: quay
    travel_config:
      improvisation_time: {explore: 15, interact: 10}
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
    initial_character: {name: Ida, traits: {nerve: 3}}
    initial_world: {current_location: quay}
    start_node: quay
    travel_config:
      improvisation_time: {explore: 15, interact: 10, act: 20, meta: 0, limbo: 5}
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
    travel = story.scenario.travel
    if travel is None:
        return
    unpriced = [road for road in story.design.roads if road.connection.detailed and road.connection.minutes is None]
    if unpriced and travel.charged_on_move and travel.default_minutes is None:
        first, *others = unpriced
        yield Fault(
            f"the way from `{first.origin}` to `{first.connection.target}` has no `travel_minutes` and there is no "
            f"default, so play charges {counted(int(first.minutes or 0), 'minute')}",
            first.connection.span,
            help="give it `travel_minutes`, or set `default_travel_minutes`",
            related=tuple(Related(road.connection.span, "nor has this one") for road in others),
        )
    unsaid = [name for name in _IMPROVISATION_COSTS if name not in travel.improvisation_minutes]
    if unsaid and travel.improvisation_minutes:
        yield Fault(
            f"`improvisation_time` gives no minutes for {quoted(unsaid, 'or')}",
            travel.span,
            help="give all five, so that free text costs the time that you intend",
        )
