from collections.abc import Iterator

from storylint.plugin import Fault, Kind, ScenarioAnalysis, Severity, causes, rule


@rule("event-never-scheduled", Severity.ERROR)
def event_never_scheduled(story: ScenarioAnalysis) -> Iterator[Fault]:
    """An event is tested, triggered or cancelled, but no play schedules it.

    Only a scheduled event can fire: `trigger_event` does nothing to one that is not waiting. It is an error where a
    way needs the event to have fired, and otherwise a warning.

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
                - {type: advance_time, amount: 1, unit: hours}
              next_node: deck
      deck:
        narrative: The wind rises.
        choice:
          options:
            - id: sail
              text: Sail
              precondition: {type: event_triggered, event_id: tide}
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
                - {type: advance_time, amount: 1, unit: hours}
              next_node: deck
      deck:
        narrative: The wind rises.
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
    structure = story.structure
    for gap in structure.gaps(Kind.EVENT):
        name = gap.variable.name
        help = "queue it with `schedule_event`, or under `scheduled_events`"
        if gap.self_locked:
            message = f"the event `{name}` has to fire before it can be scheduled"
            help = "schedule it somewhere that a player can reach without it"
        elif gap.sources:
            message, help = (
                f"the event `{name}` is scheduled only where no player can come",
                "open a way to where that happens",
            )
        elif gap.needs:
            message = f"the event `{name}` is waited for but never scheduled"
        elif gap.other_tests:
            message = f"the event `{name}` is never scheduled, so this test of it changes nothing"
        else:
            message = f"the event `{name}` is never scheduled, so triggering or cancelling it does nothing"
        yield Fault(
            message + structure.stakes(causes.never_true(gap.variable)),
            gap.uses[0],
            gap.hint or help,
            gap.related,
            subject=name,
            severity=None if gap.needs else Severity.WARNING,
            explains=gap.explains,
            because=gap.because,
        )
