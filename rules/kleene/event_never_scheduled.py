from collections.abc import Iterator

from storylint.plugin import Fault, Kind, ScenarioAnalysis, Severity, causes, rule

_SUPPLY_IT = "queue it with `schedule_event`, or under `scheduled_events`"
_WORDING = {
    "self-locked": (
        "has to fire before it can be scheduled",
        "schedule it somewhere that a player can reach without it",
    ),
    "out of reach": ("is scheduled only where no player can come", "open a way to where that happens"),
    "needed": ("is waited for but never scheduled", _SUPPLY_IT),
    "tested": ("is never scheduled, so this test of it changes nothing", _SUPPLY_IT),
    "removed": ("is never scheduled, so triggering or cancelling it does nothing", _SUPPLY_IT),
}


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
    for gap in story.structure.gaps(Kind.EVENT):
        fault, help = _WORDING[gap.case]
        stakes = story.structure.stakes(causes.never_true(gap.variable))
        yield gap.fault(f"the event `{gap.variable.name}` {fault}{stakes}", help)
