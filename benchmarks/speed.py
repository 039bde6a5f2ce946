"""Times whole processes beside their peers, and prints ratios: `python -m benchmarks.speed CORPUS [WORK...]`.

Needs `check-jsonschema` and `vale` on PATH. The two sides of a ratio take turns, and each counts by its median.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from benchmarks.editor import STORYLINT, edit_to_findings
from benchmarks.prover_scale import SHAPES, generate
from benchmarks.serials import write_serial

NOVELS = ("treasure-island", "cranford", "hound-of-the-baskervilles", "necromancers-apprentice")
VALE_RULE = (
    "extends: existence\nmessage: \"'%s' is a filler\"\nlevel: warning\ntokens: [very, really, suddenly, quite]\n"
)


class Cost(NamedTuple):
    seconds: float
    mebibytes: float = 0


class Row(NamedTuple):
    work: str
    ours: Cost
    peer: Cost
    target: float
    remark: str = ""


def run(*command: object, folder: Path | None = None) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen([str(word) for word in command], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{command} ended with status {process.returncode}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def cold(story: Path) -> Callable[[], Cost]:
    return lambda: run(STORYLINT, "check", "--no-cache", story)


def in_turns(ours: Callable[[], Cost], peer: Callable[[], Cost], rounds: int) -> tuple[Cost, Cost]:
    # The first round only fills the caches of the system and of Python.
    costs = [(ours(), peer()) for _ in range(rounds + 1)][1:]
    first, second = (
        Cost(statistics.median(cost.seconds for cost in side), max(cost.mebibytes for cost in side))
        for side in zip(*costs, strict=True)
    )
    return first, second


def in_the_editor(name: str, story: Path, edited: Path, rounds: int) -> Row:
    with edit_to_findings(story, edited) as edit:
        return Row(f"editor, {name} : cold", *in_turns(lambda: Cost(edit()), cold(story), rounds), 0.2)


def scenarios(corpus: Path, scratch: Path, rounds: int) -> Iterator[Row]:
    yabba = corpus / "scenarios/the_yabba.yaml"

    def peer() -> Cost:
        return run("check-jsonschema", "--schemafile", corpus / "kleene-schema.json", yabba)

    yield Row("the_yabba.yaml : check-jsonschema", *in_turns(cold(yabba), peer, rounds), 1.0)
    others = [path for path in sorted(yabba.parent.glob("*.yaml")) if "\nnodes:" in path.read_text(encoding="utf-8")]
    slowest = max(others, key=lambda path: cold(path)().seconds)
    yield Row("slowest scenario : the same", *in_turns(cold(slowest), peer, rounds), 3.0, slowest.name)


def write_book(corpus: Path, folder: Path) -> list[Path]:
    folder.mkdir()
    numbers = count(1)
    for novel in NOVELS:
        listing = subprocess.run(
            [STORYLINT, "analyze", "--only", "chapters", "--format", "json", corpus / "manuscripts" / novel],
            capture_output=True,
            check=True,
        )
        for chapter in json.loads(listing.stdout)["stories"][0]["chapters"]:
            shutil.copy(chapter["path"], folder / f"chapter_{next(numbers):03}.md")
    return sorted(folder.iterdir())


def novels(corpus: Path, scratch: Path, rounds: int) -> Iterator[Row]:
    chapters = write_book(corpus, scratch / "book")
    (scratch / "styles/Words").mkdir(parents=True)
    (scratch / "styles/Words/Filler.yml").write_text(VALE_RULE)
    (scratch / ".vale.ini").write_text("StylesPath = styles\n[*.md]\nBasedOnStyles = Words\n")
    costs = in_turns(cold(scratch / "book"), lambda: run("vale", "--output=line", "book", folder=scratch), rounds)
    yield Row("four novels : Vale", *costs, 3.0, f"{len(chapters)} chapters")
    yield in_the_editor("four novels", scratch / "book", chapters[40], rounds)


def serial(corpus: Path, scratch: Path, rounds: int) -> Iterator[Row]:
    write_serial(scratch / "short", 200)
    edited = write_serial(scratch / "long", 2_000)[1_000]

    def after_an_edit() -> Cost:
        with edited.open("a", encoding="utf-8") as file:
            file.write("门外忽然有人敲了三下。\n")
        return run(STORYLINT, "check", scratch / "long")

    yield Row("2,000 chapters : 200", *in_turns(cold(scratch / "long"), cold(scratch / "short"), rounds), 12.0)
    yield Row("after one edit : cold", *in_turns(after_an_edit, cold(scratch / "long"), rounds), 0.25)
    yield in_the_editor("2,000 chapters", scratch / "long", edited, rounds)


def nodes(corpus: Path, scratch: Path, rounds: int) -> Iterator[Row]:
    small, large = scratch / "small.yaml", scratch / "large.yaml"
    for name, shape in SHAPES.items():
        small.write_text(generate(500, shape), encoding="utf-8")
        large.write_text(generate(5_000, shape), encoding="utf-8")
        yield Row("5,000 nodes : 500", *in_turns(cold(large), cold(small), rounds), 15.0, name)
        if name == next(iter(SHAPES)):
            yield in_the_editor("5,000 nodes", large, large, rounds)


WORKS = {"scenarios": scenarios, "novels": novels, "serial": serial, "nodes": nodes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("works", nargs="*", metavar="WORK", help=f"any of {', '.join(WORKS)}; by default all")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    # An installed storylint has its bytecode; a checkout must be allowed to write it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for name in arguments.works or WORKS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["STORYLINT_CACHE_DIR"] = f"{scratch}/cache"
            for work, ours, peer, target, remark in WORKS[name](
                arguments.corpus.resolve(), Path(scratch), arguments.rounds
            ):
                memory = f", {ours.mebibytes:.0f} MiB" if ours.mebibytes else ""
                figures = f"{ours.seconds:.2f} s : {peer.seconds:.2f} s{memory}"
                print(
                    f"{work:36} {ours.seconds / peer.seconds:5.2f} x (target {target})  {figures}  {remark}", flush=True
                )


if __name__ == "__main__":
    main()
