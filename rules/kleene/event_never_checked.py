from collections.abc import Iterator

from storylint.plugin import Fault, Kind, ScenarioAnalysis, Severity, Variable, causes, rule


@rule("event-never-checked", Severity.NOTE)
def event_never_checked(story: ScenarioAnalysis) -> Iterator[Fault]:
    """An event changes nothing, and no condition tests it.

    Its firing makes no difference to play. An event with consequences of its own needs no test.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_world:
      scheduled_events: [{event_id: tide, trigger_at: 0, consequences: []}]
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
      scheduled_events: [{event_id: tide, trigger_at: 0, consequences: []}]
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: sail
              text: Sail
              precondition: {type: event_triggered, event_id: tide}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    for booking in story.structure.idle_events():
        yield Fault(
            f"the event `{booking.event}` changes nothing and is never tested",
            booking.span,
            "give it consequences, or test it with `event_triggered`",
            because=(causes.misspelt(Variable(Kind.EVENT, booking.event)),),
        )
