"""The stories in the rules' docstrings."""

import re
import sqlite3
from contextlib import closing

from storylint.engine.registry import load_registry

RULES = load_registry().rules
FENCE = re.compile(r"^(`{3,})(\w+) ([^\n]+)\n(.*?)^\1$", re.MULTILINE | re.DOTALL)


def sample(rule, heading):
    """`chapter_{1..6}.md` stands for six files, with `{n}` filled in. SQL stands for the database that it makes."""
    fails, _, passes = rule.documentation.partition("\n## Fails\n")[2].partition("\n## Passes\n")
    files = {}
    for _, language, name, body in FENCE.findall(fails if heading == "Fails" else passes):
        if numbers := re.search(r"\{(\d+)\.\.(\d+)\}", name):
            for n in range(int(numbers[1]), int(numbers[2]) + 1):
                files[name.replace(numbers[0], str(n).zfill(len(numbers[1])))] = body.replace("{n}", str(n)).encode()
        elif language == "sql":
            with closing(sqlite3.connect(":memory:")) as database:
                database.executescript(body)
                files[name] = database.serialize()
        else:
            files[name] = body.encode()
    assert files, f"{rule.id} has no sample under `## {heading}`"
    return files
