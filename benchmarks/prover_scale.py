"""Times `storylint check` on generated scenarios with flags, items and counters.

python -m benchmarks.prover_scale                  # each shape at 500 and 5,000 nodes
python -m benchmarks.prover_scale --write big.yaml --nodes 5000 --shapes chapters
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from benchmarks.timing import cold
from storylint.engine.run import Request, Run

Block = dict[str, Any]
COUNTERS = ("nerve", "wit", "coin", "fame", "guilt", "health")


class Shape(NamedTuple):
    memory: int | None
    """How many nodes back a condition may look. None is any number."""
    names: int | None
    """How many flags there are, and as many items. None is a new one every four nodes."""
    returns: float
    """The share of options that lead back."""
    return_length: int


SHAPES = {
    "chapters": Shape(memory=40, names=None, returns=0.05, return_length=6),
    "long-memory": Shape(memory=None, names=None, returns=0.0, return_length=0),
    "few-names": Shape(memory=None, names=30, returns=0.0, return_length=0),
    "one-loop": Shape(memory=200, names=100, returns=0.15, return_length=60),
}


def generate(size: int, shape: Shape, seed: int = 1) -> str:
    """A long story of three options to a node. The first is open to all, except in one node of a hundred."""
    random = Random(seed)
    given: list[tuple[int, str, str]] = []

    def effect(position: int) -> Block:
        kind = random.choice(("flag", "item", "trait", "trait"))
        if kind == "trait":
            return {"type": "modify_trait", "trait": random.choice(COUNTERS), "delta": random.choice((-2, -1, 1, 1, 2))}
        if given and random.random() < 0.15:
            _, kind, name = random.choice(given[-20:])
            return {"type": "clear_flag" if kind == "flag" else "lose_item", kind: name}
        name = f"{kind}_{random.randrange(shape.names) if shape.names else position // 4}"
        given.append((position, kind, name))
        return {"type": "set_flag", kind: name, "value": True} if kind == "flag" else {"type": "gain_item", kind: name}

    def condition(position: int, depth: int = 0) -> Block:
        if not depth and random.random() < 0.25:
            parts = [condition(position, 1), condition(position, 1)]
            return {"type": random.choice(("all_of", "all_of", "any_of")), "conditions": parts}
        known = given if shape.memory is None else given[-shape.memory // 2 :]
        if not known or random.random() < 0.35:
            end = random.choice(("minimum", "minimum", "maximum"))
            return {"type": f"trait_{end}", "trait": random.choice(COUNTERS), end: random.randint(0, 15)}
        _, kind, name = random.choice(known)
        types = ("flag_set", "flag_not_set") if kind == "flag" else ("has_item", "missing_item")
        return {"type": types[random.random() < 0.2], kind: name}

    def option(position: int, number: int) -> Block:
        target = position + (random.randint(1, 5) if number else 1)
        if number and random.random() < shape.returns:
            target = max(0, position - random.randint(0, shape.return_length))
        block: Block = {"id": f"o{number}", "text": "Go on", "next_node": f"n{target}" if target < size else "end"}
        if random.random() < (0.45 if number else 0.01):
            block["precondition"] = condition(position)
        return block | {"consequence": [effect(position) for _ in range(random.choice((0, 0, 1, 1, 2)))]}

    lines = ["name: Generated", "start_node: n0"]
    lines += [f"initial_character: {json.dumps({'traits': dict.fromkeys(COUNTERS, 5)})}", "nodes:"]
    for position in range(size):
        lines += [f"  n{position}:", "    narrative: The road goes on.", "    choice:", "      options:"]
        lines += [f"        - {json.dumps(option(position, number))}" for number in range(3)]
    return "\n".join([*lines, "endings:", "  end: {type: victory, narrative: You arrive.}", ""])


def time_check(path: Path) -> str:
    """The CPU time and peak memory of a whole `storylint check`, with every rule."""
    cost = cold(path)()
    return f"{cost.cpu_seconds:6.2f} s {cost.mebibytes:5.0f} MiB"


def count_verdicts(path: Path) -> str:
    [(_, story)] = Run(Request((path,))).stories()
    verdicts = Counter(each[-1].verdict.value for each in (*story.proofs.places(), *story.proofs.options()))
    locks = story.proofs.soft_locks
    undecided = f"{verdicts['undecided'] / verdicts.total():.2%} of {verdicts.total():,} verdicts undecided"
    return f"{undecided}; {len(locks.found)} traps, {len(locks.unsettled)} nodes that may hold more"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--nodes", type=int, nargs="+", default=[500, 5000])
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--write", type=Path, help="write the first scenario to this file, and time nothing")
    parser.add_argument("--verdicts", action="store_true", help="count the verdicts instead")
    arguments = parser.parse_args()
    measure = count_verdicts if arguments.verdicts else time_check
    if arguments.write:
        arguments.write.write_text(generate(arguments.nodes[0], SHAPES[arguments.shapes[0]]))
    else:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "generated.yaml")
            for shape in arguments.shapes:
                for size in arguments.nodes:
                    path.write_text(generate(size, SHAPES[shape]))
                    print(f"{shape:12} {size:6} {measure(path)}", flush=True)


if __name__ == "__main__":
    main()
