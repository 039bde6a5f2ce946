"""Times whole processes beside their peers, and prints ratios: `python -m benchmarks.speed CORPUS [WORK...]`.

Needs `check-jsonschema`, `vale` and `inkjs-compiler` on PATH, and the first release's program as `--release`.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from benchmarks.editor import edit_to_findings
from benchmarks.serials import write_serial
from benchmarks.timing import STORYLINT, Cost, Row, cold, in_turns, run

SCENARIO = Path(__file__).parent.parent / "scenarios/sound/lost_property.yaml"
NOVELS = ("treasure-island", "cranford", "hound-of-the-baskervilles", "necromancers-apprentice")
VALE_RULE = (
    "extends: existence\nmessage: \"'%s' is a filler\"\nlevel: warning\ntokens: [very, really, suddenly, quite]\n"
)


class Bench(NamedTuple):
    corpus: Path
    release: str
    scratch: Path
    rounds: int


def in_the_editor(name: str, story: Path, edited: Path, rounds: int) -> Row:
    with edit_to_findings(story, edited) as edit:
        return Row(f"editor, {name} : cold", *in_turns(lambda: Cost(edit()), cold(story), rounds), 0.2)


def scenario(bench: Bench) -> Iterator[Row]:
    yabba = bench.corpus / "scenarios/the_yabba.yaml"
    peer = "check-jsonschema", "--schemafile", bench.corpus / "kleene-schema.json", yabba
    yield Row("the_yabba.yaml : check-jsonschema", *in_turns(cold(yabba), lambda: run(*peer), bench.rounds), 0.6)


def ink(bench: Bench) -> Iterator[Row]:
    [entry] = shutil.copytree(bench.corpus / "ink/intercept", bench.scratch / "intercept").rglob("*.ink")
    peer = "inkjs-compiler", "-o", bench.scratch / "compiled.json", entry
    yield Row("The Intercept : inkjs", *in_turns(cold(entry), lambda: run(*peer, statuses=(0,)), bench.rounds), 6)
    costs = in_turns(lambda: run(STORYLINT, "check", entry), cold(entry), bench.rounds)
    yield Row("The Intercept, with the cache : cold", *costs, 0.3)


def against_release(bench: Bench, folder: Path, *statuses: int) -> tuple[Cost, Cost]:
    def check(program: str) -> Cost:
        return run(program, "check", "--no-cache", folder=folder, statuses=statuses)

    return in_turns(lambda: check(STORYLINT), lambda: check(bench.release), bench.rounds)


def no_story(bench: Bench) -> Iterator[Row]:
    (folder := bench.scratch / "project").mkdir()
    yield Row("an empty folder : the release", *against_release(bench, folder, 2), 0.4)
    (folder / "README.md").write_text("# Tool\n\nRun `main.py`.\n")
    (folder / "main.py").write_text("print('hello')\n")
    yield Row("a README and a script : the release", *against_release(bench, folder, 2), 0.4)


def many_files(bench: Bench) -> Iterator[Row]:
    alone, among, labels = (bench.scratch / name for name in ("alone", "among", "labels"))
    for top, suffixes in (among, (".py", ".js", ".png", ".json", ".c")), (labels, (".txt",)):
        for number in range(50_000):
            folder = top / f"src/package{number // 1000}/module{number // 20 % 50}"
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"file{number}{suffixes[number % len(suffixes)]}").write_text("1\n")
    alone.mkdir()
    for folder in alone, among, labels:
        shutil.copy(SCENARIO, folder / "story.yaml")
        for command in "init", "add .":
            subprocess.run(["git", *command.split()], cwd=folder, check=True, capture_output=True)
    yield Row("among 50,000 files of code : the release", *against_release(bench, among, 0, 1), 0.25)
    yield Row("among 50,000 tiny texts : the release", *against_release(bench, labels, 0, 1), 0.25)
    with edit_to_findings(among, among / "story.yaml") as ours, edit_to_findings(alone, alone / "story.yaml") as peer:
        costs = in_turns(lambda: Cost(ours()), lambda: Cost(peer()), 4 * bench.rounds)
    yield Row("editor, among the code : without it", *costs, 1)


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


def novels(bench: Bench) -> Iterator[Row]:
    corpus, _, scratch, rounds = bench
    chapters = write_book(corpus, scratch / "book")
    (scratch / "styles/Words").mkdir(parents=True)
    (scratch / "styles/Words/Filler.yml").write_text(VALE_RULE)
    (scratch / ".vale.ini").write_text("StylesPath = styles\n[*.md]\nBasedOnStyles = Words\n")
    sides = cold(scratch / "book"), lambda: run("vale", "--output=line", "book", folder=scratch)
    yield Row("four novels : Vale", *in_turns(*sides, rounds), 2, f"{len(chapters)} chapters")
    yield in_the_editor("four novels", scratch / "book", chapters[40], rounds)
    # Only a genre's quotas make a check search for beats.
    (scratch / "book/storylint.yaml").write_text("genre: thriller\n")
    yield Row("four novels with a genre : Vale", *in_turns(*sides, rounds), 2)


def serial(bench: Bench) -> Iterator[Row]:
    scratch, rounds = bench.scratch, 1
    edited = write_serial(scratch / "long", 2_000)[1_000]

    def after_an_edit() -> Cost:
        with edited.open("a", encoding="utf-8") as file:
            file.write("门外忽然有人敲了三下。\n")
        return run(STORYLINT, "check", scratch / "long")

    yield Row("2,000 chapters, after one edit : cold", *in_turns(after_an_edit, cold(scratch / "long"), rounds), 0.25)
    yield in_the_editor("2,000 chapters", scratch / "long", edited, rounds)


WORKS = {each.__name__.replace("_", "-"): each for each in (novels, scenario, ink, no_story, many_files, serial)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("works", nargs="*", metavar="WORK", help=f"any of {', '.join(WORKS)}; by default all")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--release", default="storylint-0.1.0", help="the program of the first release")
    arguments = parser.parse_intermixed_args()
    for name in arguments.works or WORKS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["STORYLINT_CACHE_DIR"] = f"{scratch}/cache"
            bench = Bench(arguments.corpus.resolve(), arguments.release, Path(scratch), arguments.rounds)
            for row in WORKS[name](bench):
                print(row, flush=True)


if __name__ == "__main__":
    main()
