import textwrap

import pytest

from storylint.engine.run import Request, Run

PREAMBLE = "from storylint.plugin import *\n"


@pytest.fixture
def check_with(write, tmp_path):
    """Checks files with only the rules in `code`."""

    def check_with(code, files, **request):
        folder = tmp_path / f"rules{len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        (folder / "mine.py").write_text(PREAMBLE + textwrap.dedent(code))
        plain = Request((write(files),), rule_folders=(folder,))
        mine = tuple(id for id, rule in Run(plain).registry.rules.items() if "local" in rule.check.__module__)
        return Run(Request(plain.paths, **{"select": mine, **request}, rule_folders=(folder,))).check()

    return check_with
