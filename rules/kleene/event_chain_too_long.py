from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, rule


@rule("event-chain-too-long", Severity.WARNING)
def event_chain_too_long(story: ScenarioAnalysis) -> Iterator[Fault]:
    """Events set each other off more than ten deep.

    An event sets off another by triggering it, or by scheduling it with no delay. Play stops such a chain after
    ten.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_world:
      scheduled_events:
        - {event_id: bell_1, trigger_at: 60, consequences: [{type: trigger_event, event_id: bell_2}]}
        - {event_id: bell_2, trigger_at: 120, consequences: [{type: trigger_event, event_id: bell_3}]}
        - {event_id: bell_3, trigger_at: 180, consequences: [{type: trigger_event, event_id: bell_4}]}
        - {event_id: bell_4, trigger_at: 240, consequences: [{type: trigger_event, event_id: bell_5}]}
        - {event_id: bell_5, trigger_at: 300, consequences: [{type: trigger_event, event_id: bell_6}]}
        - {event_id: bell_6, trigger_at: 360, consequences: [{type: trigger_event, event_id: bell_7}]}
        - {event_id: bell_7, trigger_at: 420, consequences: [{type: trigger_event, event_id: bell_8}]}
        - {event_id: bell_8, trigger_at: 480, consequences: [{type: trigger_event, event_id: bell_9}]}
        - {event_id: bell_9, trigger_at: 540, consequences: [{type: trigger_event, event_id: bell_10}]}
        - {event_id: bell_10, trigger_at: 600, consequences: [{type: trigger_event, event_id: bell_11}]}
        - {event_id: bell_11, trigger_at: 660, consequences: []}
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
      scheduled_events:
        - {event_id: bell_1, trigger_at: 60, consequences: [{type: trigger_event, event_id: bell_2}]}
        - {event_id: bell_2, trigger_at: 120, consequences: []}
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
    for first, *_, last in story.structure.long_event_chains():
        yield Fault(
            f"`{first.event}` sets off a chain of more than ten events, and play stops it before `{last.event}`",
            first.span,
            "join some of the events, or give one of them a delay",
            (Related(last.span, "the eleventh event"),),
        )
