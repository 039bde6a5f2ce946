"""storylint as a real process, on the terminals and pipes that people have."""

import json
import os
import select
import signal
import subprocess
import sys

import pytest

from tests.stories import SOUND, TYPO

CALL = [sys.executable, "-m", "storylint"]
KOREAN = TYPO.replace("homecomming", "집으로")
WAITING_RULE = """
    import sys
    from storylint.plugin import *

    @rule("waiting")
    def waiting(story: ScenarioAnalysis):
        print("started", flush=True)
        sys.stdin.read()
        yield from ()
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and pseudo-terminals")


def run(*arguments, **environment):
    return subprocess.run([*CALL, *arguments], capture_output=True, env={**os.environ, **environment})


def test_the_c_locale_gives_the_same_output(write):
    write({"이야기.yaml": KOREAN})
    plain = run("check", LC_ALL="C", PYTHONCOERCECLOCALE="0", PYTHONUTF8="0")
    assert plain.stdout == run("check").stdout
    assert "이야기.yaml:11:22" in plain.stdout.decode()


def test_a_legacy_console_gets_escapes_and_whole_json(write):
    write({"s.yaml": KOREAN})
    assert rb"\uc9d1" in run("check", PYTHONIOENCODING="cp437").stdout
    assert "집으로" in str(json.loads(run("check", "--format", "json", PYTHONIOENCODING="cp437").stdout))


def test_graphs_and_patches_are_utf8_on_a_legacy_console(write):
    path = write({"s.yaml": TYPO.replace("Jump aboard", "上船").replace("Last Ferry", "渡口")}) / "s.yaml"
    assert "渡口" in run("graph", "s.yaml", "--format=dot", PYTHONIOENCODING="cp936").stdout.decode()
    subprocess.run(["git", "apply"], input=run("check", "--diff", PYTHONIOENCODING="cp936").stdout, check=True)
    assert "上船\n          next_node: homecoming\n" in path.read_text()


def test_every_run_prints_the_same(repository, cli):
    """This process has another seed for its hashes."""
    arguments = ("check", repository / "scenarios", "--format", "json", "--no-cache")
    printed = run(*arguments, PYTHONHASHSEED="1").stdout
    assert printed == cli(*arguments).stdout_bytes
    assert "error" not in json.loads(printed)


@posix_only
def test_a_closed_pipe_ends_quietly(write):
    write({"s.yaml": TYPO})
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*CALL, "check"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@posix_only
def test_ctrl_c_ends_quietly(write):
    write({"s.yaml": SOUND, "mine/waiting.py": WAITING_RULE})
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A test run in the background inherits a SIGINT that is ignored.
    listen = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen([*CALL, "check", "--rules-dir", "mine"], preexec_fn=listen, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        # Python notices a signal that comes just before a read only when the read ends, so the input is closed.
        assert (process.communicate()[1], process.returncode) == (b"", 130)


@posix_only
def test_a_long_run_shows_progress_on_a_terminal(write):
    write({"s.yaml": SOUND, "mine/waiting.py": WAITING_RULE})
    screen, terminal = os.openpty()
    call = [*CALL, "check", "--rules-dir", "mine"]
    with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"waiting s.yaml (1/1)" not in shown:
            assert select.select([screen], [], [], 60)[0] and len(shown) < 50_000, shown[-200:]
            shown += os.read(screen, 1000)
        assert b"checking" not in process.communicate()[0]
    os.close(screen)
