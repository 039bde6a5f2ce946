from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, Unchecked, quoted, rule


@rule("event-rescheduled", Severity.WARNING, needs_proofs=True)
def event_rescheduled(story: ScenarioAnalysis) -> Iterator[Fault | Unchecked]:
    """An event can be scheduled again while it is still waiting.

    That does not move the event: it queues a second copy, and both fire.
    Scheduling that is guarded so as to happen once, or that follows `cancel_event`, is fine.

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
            - id: wait
              text: Wait
              consequence:
                - {type: schedule_event, event_id: tide, delay: {amount: 1, unit: hours}, consequences: []}
              next_node: quay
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
            - id: wait
              text: Wait
              consequence:
                - {type: cancel_event, event_id: tide}
                - {type: schedule_event, event_id: tide, delay: {amount: 1, unit: hours}, consequences: []}
              next_node: quay
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    found, unsettled = story.probes.reschedulings()
    if unsettled:
        yield Unchecked(f"there are too many routes to follow for {quoted(unsettled)}")
    for event, first, again in found:
        is_return = first is again
        how = f"each return to `{again.site}` schedules" if is_return else f"`{again.site}` can schedule"
        yield Fault(
            f"{how} `{event}` again while it is still waiting, so it will fire more than once",
            again.effect.span,
            "schedule it where play passes only once, or put `cancel_event` first to restart it",
            () if is_return else (Related(first.effect.span, "first scheduled here"),),
            subject=event,
        )
