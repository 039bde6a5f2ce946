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
    by_moves = {tuple((move.choice, move.variant, move.index) for move in each.moves): each for each in playthroughs}
    beginnings = {moves[:length] for moves in by_moves for length in range(len(moves))}
    return [each for moves, each in by_moves.items() if moves not in beginnings]


def check(story, player, engine, walks):
    prover, read = story.verdicts.prover, story.story
    goals = [*story.outline.places, *story.verdicts.choices]
    prover.settle(goals)
    witnesses = [prover.witness(goal) for goal in goals if prover.verdict(goal) is Verdict.REACHABLE]
    certain = [each for each in witnesses if not each.needs_luck and not any(move.needs_luck for move in each.moves)]
    player.load(published(read.parsed, engine, read.scripts))
    plays = longest(certain)
    faults = [fault for each in plays if (fault := player.replay(read, each))]
    failed = len(faults)
    for seed in range(walks):
        player.wander(random.Random(seed), clicks=40)
    impossible = {place.name for place in story.outline.places if prover.verdict(place) is Verdict.IMPOSSIBLE}
    faults += (f"`{name}` is called impossible, and was shown" for name in sorted(impossible & player.shown))
    undecided = sum(prover.verdict(goal) is Verdict.UNDECIDED for goal in goals)
    print(
        f"{story.path}: {len(certain)} witnesses without chance, in {len(plays)} plays, of which {failed} failed; "
        f"{len(player.shown)} passages shown, {len(impossible)} impossible; {undecided} of {len(goals)} undecided",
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
            if not (engine := engine_for(story.story.parsed.format)):
                sys.exit(f"{story.story.parsed.format} is not among the story formats in TWINE_FORMATS")
            results.append(check(story, player, engine, arguments.walks))
    sys.exit(not (results and all(results)))


if __name__ == "__main__":
    main()
