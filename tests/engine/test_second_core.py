import os
import sys
from contextlib import nullcontext
from itertools import chain

import pytest

from storylint.engine import second_core
from storylint.engine.registry import load_registry
from storylint.manuscript.tension.measure import Tension

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only on Linux is the process copied")


@pytest.fixture
def check(cli, repository, monkeypatch):
    """What is printed for an example, and how many chapters this process scanned for tension."""
    scan, scanned = Tension._scan, []
    monkeypatch.setattr(Tension, "_scan", lambda own, chapter: scanned.append(chapter) or scan(own, chapter))
    monkeypatch.setattr(second_core, "is_available", lambda: True)

    def check(least, *arguments):
        scanned.clear()
        monkeypatch.setattr(second_core, "LEAST_CHARACTERS", least)
        return cli("check", "--format=json", repository / "scenarios/faulty", *arguments).stdout, len(scanned)

    return check


def test_the_copy_measures_and_the_findings_are_the_same(check, monkeypatch, tmp_path):
    alone, scans = check(10**9, "--no-cache")
    assert scans
    monkeypatch.setenv("STORYLINT_CACHE_DIR", str(tmp_path))
    assert check(1) == (alone, 0)
    monkeypatch.delattr(os, "fork")
    assert check(1) == (alone, 0)


@pytest.mark.parametrize("by_the_copy", [True, False])
def test_the_findings_are_the_same_whichever_process_takes_the_spare_jobs(check, monkeypatch, by_the_copy):
    original = os.getpid()

    def jobs(count):
        yield from range(count) if (os.getpid() != original) == by_the_copy else ()

    alone, _ = check(10**9, "--no-cache")
    monkeypatch.setattr(second_core, "_queue", lambda count: nullcontext(jobs(count)))
    assert check(1, "--no-cache") == (alone, 0)


def test_each_job_is_handed_out_once_and_names_rules_that_exist():
    with second_core._queue(2) as jobs:
        assert (list(jobs), list(jobs)) == ([0, 1], [])
    for name in chain(second_core._OF_THE_COPY, *second_core._OF_EITHER):
        load_registry().check_name(name)


def test_a_copy_that_dies_or_cannot_be_made_costs_only_time(check, monkeypatch):
    def refuse():
        raise BlockingIOError

    alone = check(10**9, "--no-cache")
    monkeypatch.setattr(second_core.Cache, "measured", lambda _: os._exit(1))
    assert check(1, "--no-cache") == alone
    monkeypatch.setattr(os, "fork", refuse)
    assert check(1, "--no-cache") == alone
