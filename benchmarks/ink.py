"""Times `storylint check` on an ink story against inkjs compiling it: `python benchmarks/ink.py ENTRY_FILE`.

Any further arguments are conditions, and `storylint ask` is timed on each against that check.
Each is a fresh process, measured in CPU time, in turns. inkjs must be installed where Node finds it.
"""

import json
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median

DRIVER = Path(__file__).parent.parent / "tests" / "ink" / "driver.mjs"
ROUNDS = 9


def cpu_seconds(command, given=""):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    finished = subprocess.run(command, input=given, capture_output=True, text=True)
    if not finished.stdout or finished.returncode > 1:
        sys.exit(finished.stderr)
    return spent() - before


def main(entry, *conditions):
    storylint = [sys.executable, "-m", "storylint"]
    runs = [
        ([*storylint, "check", "--no-cache", entry],),
        (["node", DRIVER], json.dumps({"open": entry})),
        *(([*storylint, "ask", entry, condition],) for condition in conditions),
    ]
    rounds = [[cpu_seconds(*run) for run in runs] for _ in range(ROUNDS)]
    ours, theirs, *questions = map(median, zip(*rounds, strict=True))
    print(f"storylint check {ours:.2f} s, inkjs compile {theirs:.2f} s: {ours / theirs:.1f} times as long")
    for condition, seconds in zip(conditions, questions, strict=True):
        print(f"ask {condition!r} {seconds:.2f} s: {seconds / ours:.2f} of the check")


if __name__ == "__main__":
    main(*sys.argv[1:])
