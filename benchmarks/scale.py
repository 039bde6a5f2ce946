"""Ten times the input, for each format and command: `python -m benchmarks.scale [FORMAT...]`."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random

from benchmarks import prover_scale, twine_speed
from benchmarks.serials import write_serial
from benchmarks.timing import STORYLINT, Row, run
from tests.novelists.documents import word
from tests.twine.stories import twee

COMMANDS = ("check", "analyze", "analyze --format json --no-witnesses")
_WHO = ("Odile", "Marten", "the porter", "she", "he", "Captain Reeve", "the old woman", "Tamsin")
_DID = ("lifted", "dropped", "watched", "hid", "counted", "opened", "feared", "carried", "forgot", "mended", "sold")
_WHICH = ("green", "broken", "heavy", "last", "stolen", "quiet", "narrow", "wet", "second", "burnt", "borrowed")
_WHAT = ("lantern", "ledger", "key", "map", "letter", "knife", "kettle", "rope", "ticket", "basket", "coat", "bell")
_WHERE = ("quay", "stairs", "market", "chapel", "bridge", "cellar", "orchard", "gate", "mill", "attic", "harbour")


def _sentence(random: Random) -> str:
    pick = random.choice
    deed = f"{pick(_WHO)} {pick(_DID)} the {pick(_WHICH)} {pick(_WHAT)} by the {pick(_WHICH)} {pick(_WHERE)}"
    return f"“I know that {deed},” said {pick(_WHO)}." if random.random() < 0.3 else f"{deed[0].upper()}{deed[1:]}."


def _word(folder: Path, chapters: int) -> None:
    random, paragraphs = Random(3), []
    for number in range(1, chapters + 1):
        paragraphs.append(f'<w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Chapter {number}</w:t></w:r>')
        texts = (" ".join(_sentence(random) for _ in range(random.randint(2, 8))) for _ in range(50))
        paragraphs += (f"<w:r><w:t>{text}</w:t></w:r>" for text in texts)
    (folder / "novel.docx").write_bytes(word(*paragraphs))


def _kleene(folder: Path, nodes: int) -> None:
    (folder / "story.yaml").write_text(prover_scale.generate(nodes, prover_scale.SHAPES["chapters"]))


def _ink(folder: Path, knots: int) -> None:
    random, keys = Random(1), [f"key{number}" for number in range(20)]
    lines = ["VAR gold = 0", *(f"VAR {key} = false" for key in keys), "-> room0"]
    for room in range(knots):
        near, next_but_one, far = (f"room{min(room + step, knots)}" for step in (1, 2, random.randint(3, 9)))
        effect = f"{random.choice(keys)} = true" if room % 4 else "gold += 1"
        test = random.choice(keys) if room % 3 else f"gold >= {room // 12}"
        lines += [f"=== room{room} ===", _sentence(random), f"~ {effect}", f"* [Go on] -> {near}"]
        lines += [f"* [Hurry] -> {next_but_one}", f"* {{{test}}} [Take the short way] -> {far}"]
    (folder / "story.ink").write_text("\n".join([*lines, f"=== room{knots} ===", "You arrive.", "-> END", ""]), "utf-8")


def _twine(folder: Path, passages: int) -> None:
    rooms = twine_speed.corridor(twine_speed.FORMATS["SugarCube"], passages)
    (folder / "story.twee").write_text(twee("SugarCube", rooms))


FORMATS: dict[str, tuple[Callable[[Path, int], object], int, str]] = {
    "manuscript": (write_serial, 100, "chapters"),
    "word": (_word, 20, "chapters"),
    "kleene": (_kleene, 200, "nodes"),
    "ink": (_ink, 200, "knots"),
    "twine": (_twine, 200, "passages"),
}
"""Each with its smaller size."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", metavar="FORMAT", help=f"any of {', '.join(FORMATS)}; by default all")
    parser.add_argument("--size", type=int, help="the smaller size, in place of each format's own")
    arguments = parser.parse_args()
    for name in arguments.formats or FORMATS:
        write, size, unit = FORMATS[name]
        size = arguments.size or size
        with tempfile.TemporaryDirectory() as scratch:
            small, large = Path(scratch, "small"), Path(scratch, "large")
            for folder, count in (small, size), (large, 10 * size):
                (folder / ".git").mkdir(parents=True)
                write(folder, count)
            for command in COMMANDS:
                # The first run only fills the caches of the system and of Python.
                _, peer, ours = (run(STORYLINT, *command.split(), "--no-cache", each) for each in (small, small, large))
                print(Row(f"{name}, {10 * size:,} {unit} : {size:,}", ours, peer, 12, command), flush=True)


if __name__ == "__main__":
    main()
