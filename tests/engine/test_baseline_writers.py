import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import SoftFileLock

from storylint.engine import baseline
from storylint.engine.run import Request, Run
from tests.stories import TYPO


def test_writers_at_once_lose_no_entry(write):
    names = [f"tale{n}.yaml" for n in range(6)]
    folder = write(dict.fromkeys(names, TYPO))
    run = Run(Request((folder,), select=("broken-link",)))
    run.check()
    with ThreadPoolExecutor(len(names)) as pool:
        for found, hits in run.hits.items():
            pool.submit(baseline.write_baseline, folder / "known.json", {found.path: hits})
    assert [entry["story"] for entry in json.loads(Path("known.json").read_text())["findings"]] == names
    assert {path.name for path in folder.iterdir()} == {*names, "known.json"}


def test_a_writer_that_cannot_have_its_turn_says_so(write, cli, monkeypatch):
    monkeypatch.setattr(baseline, "_LOCK_SECONDS", 0)
    with SoftFileLock(write({"s.yaml": TYPO}) / ".storylint-baseline.json.lock"):
        result = cli("check", "--write-baseline")
    assert (result.exit_code, "another storylint is writing it" in result.stderr) == (2, True)
