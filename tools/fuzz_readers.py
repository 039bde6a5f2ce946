"""Fuzzes one reader, guided by coverage: `python -m tools.fuzz_readers TARGET FOLDER -max_total_time=600`.

Needs atheris. FOLDER keeps the inputs worth keeping, and under `finds` one for each place at which the reader crashed
or hung. To run an input again, add its path to the command.
"""

import hashlib
import random
import re
import shutil
import signal
import sys
import tempfile
import traceback
from pathlib import Path

import atheris

HANG_SECONDS = 5
"""Of processor time, for an input of a few thousand bytes."""
TOKEN = re.compile(rb"\w+|\s+|<<|>>|->|\[\[|\]\]|[\x80-\xff]+|.", re.DOTALL)
ELEMENT = re.compile(rb"<[\w:]+[^<>]*/>|<([\w:]+)[^<>]*>.*?</\1>", re.DOTALL)
VALUE = re.compile(rb'(?<==")[^"<>]*(?=")|(?<=>)[^<>]+(?=</)')
LINE = re.compile(rb"(?m)^.*\n")
ODD_VALUES = [
    each.encode() for each in ("", "0", "-1", "9" * 30, "9" * 5000, "1e999", "0.5", "²", "٣", "İ", "😀", "\r")
]


class Hang(BaseException):
    """No reader catches it."""


def hang(*_):
    raise Hang


def mutator(seeds):
    """Most changes of a byte only break the syntax, so half the time a whole piece is swapped for one of its kind."""

    def mutate(data, max_size, seed):
        dice = random.Random(seed)
        piece, other = dice.choice((TOKEN, TOKEN, LINE, ELEMENT, VALUE)), dice.choice((data, dice.choice(seeds)))
        old = piece.search(data, dice.randrange(len(data) + 1))
        new = piece.search(other, dice.randrange(len(other) + 1))
        if not (old and new) or dice.random() < 0.3:
            return atheris.Mutate(data, max_size)
        put = dice.choice(
            (new[0], new[0], old[0] + new[0], b"", dice.choice(ODD_VALUES), old[0] * dice.randint(2, 300))
        )
        return (data[: old.start()] + put + data[old.end() :])[:max_size]

    return mutate


def main(target, kept, story):
    seeds = list(target.seeds())
    (kept / "inputs").mkdir(parents=True, exist_ok=True)
    (kept / "finds").mkdir(exist_ok=True)
    for number, seed in enumerate(seeds):
        (kept / "inputs" / f"seed-{number}").write_bytes(seed)

    def read(data):
        shutil.rmtree(story, ignore_errors=True)
        story.mkdir(parents=True)
        target.read(story, data)

    def attempt(data):
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
        try:
            read(data)
        except (Exception, Hang) as error:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            where = sorted({(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)[-3:]})
            find = kept / "finds" / f"{type(error).__name__}-{hashlib.sha1(repr(where).encode()).hexdigest()[:8]}"
            if not find.exists() or len(data) < find.stat().st_size:
                find.write_bytes(data)
                find.with_suffix(".txt").write_text(traceback.format_exc(-30), errors="backslashreplace")
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    signal.signal(signal.SIGVTALRM, hang)
    again = [each for each in sys.argv[3:] if not each.startswith("-")]
    for path in again:
        read(Path(path).read_bytes())
    if not again:
        for seed in seeds:
            read(seed)
        arguments = [sys.argv[0], str(kept / "inputs"), "-max_len=12000", "-print_final_stats=1", *sys.argv[3:]]
        atheris.Setup(arguments, attempt, custom_mutator=mutator(seeds))
        atheris.Fuzz()


if __name__ == "__main__":
    # Readers are imported on first use, so the hook stays on.
    with atheris.instrument_imports(include=["storylint"]), tempfile.TemporaryDirectory() as folder:
        from tests.fuzzing.targets import TARGETS

        main(TARGETS[sys.argv[1]], Path(sys.argv[2]), Path(folder) / "far" / "down" / "story")
