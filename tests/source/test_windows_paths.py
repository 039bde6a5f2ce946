import os
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from storylint.source.sqlite import database_uri
from tests.stories import TYPO


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\attic\tales\index.db", "file:////attic/tales/index.db"),
        (r"C:\My #1\index.db", "file:///C:/My%20%231/index.db"),
    ],
)
def test_a_database_uri_names_no_host(path, uri):
    assert database_uri(PureWindowsPath(path)) == uri


@pytest.mark.skipif(os.name != "posix", reason="only there does a path with two leading slashes name a local file")
def test_sqlite_accepts_the_uri_of_a_share(tmp_path):
    with closing(sqlite3.connect(database_uri(PureWindowsPath(f"/{tmp_path}/index.db")), uri=True)):
        assert (tmp_path / "index.db").exists()


def test_a_baseline_may_lie_on_another_drive(write, cli, tmp_path, monkeypatch):
    def relpath(path, start=".", same_drive=os.path.relpath):
        if ("drive_d" in Path(path).parts) != ("drive_d" in Path(start).parts):
            raise ValueError("path is on mount 'C:', start on mount 'D:'")
        return same_drive(path, start)

    write({"s.yaml": TYPO})
    monkeypatch.setattr(os.path, "relpath", relpath)
    baseline = tmp_path / "drive_d" / "known.json"
    assert cli("check", "--write-baseline", "--baseline", baseline).exit_code == 0
    assert cli("check", "--baseline", baseline).exit_code == 0
