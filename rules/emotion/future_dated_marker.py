from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Related, Severity, Unchecked, counted, rule


@rule("future-dated-marker", Severity.WARNING)
def future_dated_marker(story: ManuscriptAnalysis) -> Iterator[Fault | Unchecked]:
    """The state dates a relationship marker or a crack after the last episode.

    What has not been written cannot have happened: the date is a slip, the entry is a plan, or episodes are missing.
    A state that gives its own `episode` is also held to that.

    ## Fails
    ```json state.json
    {"emotional_state": {"relationship": {"markers_hit": ["First shared laugh (Ep 9)"]}}}
    ```
    ```markdown episode_{1..2}.md
    # Episode {n}

    Ines counts the fares twice.
    ```

    ## Passes
    ```json state.json
    {"emotional_state": {"relationship": {"markers_hit": ["First shared laugh (Ep 2)"]}}}
    ```
    ```markdown episode_{1..2}.md
    # Episode {n}

    Ines counts the fares twice.
    ```
    """
    emotion = story.emotion
    state = emotion.state
    if not state:
        return
    records = [*state.markers_hit, *(crack for character in state.characters for crack in character.cracks)]
    dated = [(record.episode, record) for record in records if record.episode is not None]
    if story.numbered and emotion.last_episode <= emotion.date_of(state):
        last, limit = emotion.last_episode, "the last episode is"
    elif state.episode is not None:
        last, limit = state.episode, "this state ends at episode"
    else:
        if dated:
            yield Unchecked("there are no episodes to hold the state's dates against")
        return
    if ahead := [(episode, record) for episode, record in dated if episode > last]:
        (episode, first), *others = ahead
        more = f", and {counted(len(others), 'more entry is', 'more entries are')} also past it" if others else ""
        yield Fault(
            f"`{first.text}` is dated episode {episode}, but {limit} {last}{more}",
            first.at,
            "correct the date, or leave the entry out until it is written",
            tuple(Related(record.at, f"dated episode {number}") for number, record in others),
            subject=first.text,
        )
