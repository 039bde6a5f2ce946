"""Times `storylint check` on an ink story against inkjs compiling it: `python benchmarks/ink.py ENTRY_FILE`.

Each is a fresh process, measured in CPU time, in turns. inkjs must be installed where Node finds it.
"""

import json
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median

DRIVER = Path(__file__).parent.parent / "tests" / "ink" / "driver.mjs"
ROUNDS = 5


def cpu_seconds(command, given=""):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    finished = subprocess.run(command, input=given, capture_output=True, text=True)
    if not finished.stdout or finished.returncode > 1:
        sys.exit(finished.stderr)
    return spent() - before


def main(entry):
    check = [sys.executable, "-m", "storylint", "check", "--no-cache", entry]
    rounds = [(cpu_seconds(check), cpu_seconds(["node", DRIVER], json.dumps({"open": entry}))) for _ in range(ROUNDS)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    print(f"storylint check {ours:.2f} s, inkjs compile {theirs:.2f} s: {ours / theirs:.1f} times as long")


if __name__ == "__main__":
    main(sys.argv[1])
