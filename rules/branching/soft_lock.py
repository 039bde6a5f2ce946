from collections.abc import Iterator

from storylint.plugin import BranchingAnalysis, Fault, Related, Severity, Unchecked, quoted, rule


@rule("soft-lock", Severity.ERROR, needs_proofs=True)
def soft_lock(story: BranchingAnalysis) -> Iterator[Fault | Unchecked]:
    """A player can get into a state from which no ending can be reached.

    It may be a node with every option shut, a loop with no exit, or a door whose key was given away long before.
    Each trap is one finding, with a playthrough in which the point of no return is marked. It is a warning where
    free text could still get the player out. A broken link or a node without options has its own finding instead.
    In ink and Twine, a story in which no end can be reached is taken to go on for ever by design. In Twine, what
    may well be an ending gets only a note.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    initial_character:
      inventory: [ticket]
    nodes:
      quay:
        narrative: A stranger offers to buy your ticket.
        choice:
          options:
            - id: sell
              text: Sell it
              consequence:
                - {type: lose_item, item: ticket}
              next_node: gangway
            - {id: keep, text: Keep it, next_node: gangway}
      gangway:
        narrative: The purser holds out a hand.
        choice:
          options:
            - id: board
              text: Board
              precondition: {type: has_item, item: ticket}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    initial_character:
      inventory: [ticket]
    nodes:
      quay:
        narrative: A stranger offers to buy your ticket.
        choice:
          options:
            - id: sell
              text: Sell it
              consequence:
                - {type: lose_item, item: ticket}
              next_node: gangway
            - {id: keep, text: Keep it, next_node: gangway}
      gangway:
        narrative: The purser holds out a hand.
        choice:
          options:
            - id: board
              text: Board
              precondition: {type: has_item, item: ticket}
              next_node: home
            - {id: stay, text: Turn back, next_node: ashore}
    endings:
      home: {type: victory, narrative: You sail home.}
      ashore: {type: unchanged, narrative: You watch it go.}
    ```
    """
    if story.unfollowed:
        yield Unchecked(story.unfollowed)
        return
    words = story.words
    for lock in story.verdicts.soft_locks.found:
        name, option = lock.place.name, f"{'an' if words.option[0] in 'aeiou' else 'a'} {words.option}"
        player = " ".join(filter(None, (f"a player who reaches `{name}`", lock.state)))
        if not lock.has_options:
            message = f"{player} is offered no {words.option}, and can never finish"
            help = f"give `{name}` {option} that is open to every player"
        else:
            message = f"{player} can never finish"
            where = quoted((place.name for place in (lock.place, *lock.others)), "or")
            help = f"give {where} a way out" + (" that is open to every player" if lock.state else "")
        related = [
            Related(step.at, f"after `{step.option}` in `{step.node}`, no ending can be reached")
            for step in lock.witness
            if step.remark and step.at
        ]
        related += [Related(choice.at, f"`{choice.name}` is shut") for choice in lock.shut if choice.at]
        severity = Severity.NOTE if lock.may_be_ending else None if words.stuck is Severity.ERROR else words.stuck
        yield Fault(
            message + lock.finishing.caveats,
            lock.place.at or story.verdicts.home,
            ", or ".join(filter(None, (help, words.declare_ending))),
            tuple(related),
            subject=name,
            severity=severity if lock.finishing.is_certain else Severity.WARNING,
            because=lock.finishing.because,
            witness=lock.witness,
        )
