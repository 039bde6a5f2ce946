"""Replays storylint's witnesses in the real Harlowe and SugarCube, and plays at random to refute `impossible`.

    TWINE_FORMATS=path/to/story-formats python -m benchmarks.twine_replay STORY_OR_FOLDER...

Unlike storylint, this runs the stories' scripts, in a Chromium that is offline.
"""

import argparse
import random
import sys
from pathlib import Path

from storylint.engine.run import Request, Run
from storylint.prover.results import Verdict
from tests.html.browsing import chromium
from tests.twine.engines import Player, engine_for, published


def longest(playthroughs):
    """One that begins another is played with it."""
    by_moves = {
        (each.draws, *((move.choice, move.variant, move.index, move.draws) for move in each.moves)): each
        for each in playthroughs
    }
    beginnings = {moves[:length] for moves in by_moves for length in range(len(moves))}
    return [each for moves, each in by_moves.items() if moves not in beginnings]


def needs_luck(playthrough):
    return playthrough.needs_luck or any(move.needs_luck for move in playthrough.moves)


def check(story, player, engine, walks):
    prover, read = story.verdicts.prover, story.story
    places = [place for place in story.outline.places if place.kind == "node"]
    goals = [*places, *story.verdicts.choices]
    prover.settle(goals)
    witnesses = {goal: prover.witness(goal) for goal in goals if prover.verdict(goal) is Verdict.REACHABLE}
    certain = {goal: each for goal, each in witnesses.items() if not needs_luck(each)}
    traps = [trap.playthrough for trap in prover.soft_locks.found if not needs_luck(trap.playthrough)]
    impossible = {place.name for place in places if prover.verdict(place) is Verdict.IMPOSSIBLE}
    # A passage that is included, or left at once, is never the engine's current one when the player looks.
    player.load(published(read.parsed, engine, read.parsed.code, marked={place.name for place in places}))
    plays = longest([*certain.values(), *traps])
    faults = [fault for each in plays if (fault := player.replay(read, each))]
    failed = len(faults)
    missed = {place.name for place in places if place in certain} - player.shown
    faults += (f"`{name}` has a witness, and was not shown" for name in sorted(missed))
    for seed in range(walks):
        player.wander(random.Random(seed), clicks=40)
    faults += (f"`{name}` is called impossible, and was shown" for name in sorted(impossible & player.shown))
    undecided = sum(prover.verdict(goal) is Verdict.UNDECIDED for goal in goals)
    print(
        f"{story.path}: {len(certain) + len(traps)} witnesses without chance, in {len(plays)} plays, of which {failed} "
        f"failed; {len(player.shown)} passages shown, {len(impossible)} impossible; "
        f"{undecided} of {len(goals)} undecided",
        *dict.fromkeys(faults),
        sep="\n  ",
        flush=True,
    )
    return not faults


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--walks", type=int, default=5, help="how many times to play each story at random")
    arguments = parser.parse_args()
    results = []
    with chromium() as browser:
        player = Player(browser)
        for _, story in Run(Request(tuple(arguments.paths))).stories():
            if story.format != "twine" or not hasattr(story, "story") or story.unfollowed:
                continue
            if not (engine := engine_for(*story.story.parsed.format[:2])):
                sys.exit(f"{story.story.parsed.format} is not among the story formats in TWINE_FORMATS")
            results.append(check(story, player, engine, arguments.walks))
    sys.exit(not (results and all(results)))


if __name__ == "__main__":
    main()
