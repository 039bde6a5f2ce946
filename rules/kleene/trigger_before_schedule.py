from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, rule


@rule("trigger-before-schedule", Severity.WARNING)
def trigger_before_schedule(story: ScenarioAnalysis) -> Iterator[Fault]:
    """An event is triggered at a point that no route reaches after scheduling it.

    `trigger_event` fires only an event that is waiting, so here it does nothing, and the event does not count as
    having happened.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: board
              text: Board
              consequence:
                - {type: trigger_event, event_id: tide}
              next_node: deck
      deck:
        narrative: The wind rises.
        choice:
          options:
            - id: sail
              text: Sail
              consequence:
                - {type: schedule_event, event_id: tide, delay: {amount: 1, unit: hours}, consequences: []}
              next_node: home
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
            - id: board
              text: Board
              consequence:
                - {type: schedule_event, event_id: tide, delay: {amount: 1, unit: hours}, consequences: []}
              next_node: deck
      deck:
        narrative: The wind rises.
        choice:
          options:
            - id: sail
              text: Sail
              consequence:
                - {type: trigger_event, event_id: tide}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    for trigger, bookings in story.structure.early_triggers():
        yield Fault(
            f"`{trigger.event}` cannot have been scheduled yet, so triggering it here does nothing",
            trigger.span,
            "schedule it first, or write its consequences here",
            tuple(Related(booking.span, "scheduled here") for booking in bookings),
        )
