"""Fuzzes the readers, guided by coverage: `python -m tools.fuzz_readers FOLDER -max_total_time=600`. Needs atheris.

An input is two bytes that pick a file of some rule's sample, then the bytes to put in that file's place. FOLDER keeps
the inputs worth keeping, and starts with the samples themselves.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["storylint"]):
    import storylint.formats.kleene.reader.kleene
    import storylint.manuscript.reader
    from storylint.engine.run import Request, Run
    from tests.samples import RULES, sample


def main(scratch: Path) -> None:
    seeds, files = Path(sys.argv[1]), []
    seeds.mkdir(exist_ok=True)
    for id, rule in RULES.items():
        for index, (name, data) in enumerate(sample(rule, "Fails").items()):
            path = scratch / id / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            if index < 3 or not name.endswith(".md"):
                (seeds / f"seed-{len(files)}").write_bytes(len(files).to_bytes(2) + data)
                files.append((scratch / id, path, data))

    def read(data: bytes) -> None:
        story, path, original = files[int.from_bytes(data[:2]) % len(files)]
        path.write_bytes(data[2:])
        try:
            run = Run(Request((story,)))
            for _, analysis in run.stories():
                assert all(chapter.scenes is not None for chapter in getattr(analysis, "chapters", ()))
            assert not run.report.failures, run.report.failures
        except storylint.StorylintError:
            pass
        finally:
            path.write_bytes(original)

    atheris.Setup(sys.argv, read)
    atheris.Fuzz()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
