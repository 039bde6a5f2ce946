import os

import pytest

from storylint.source.writing import write_atomically


@pytest.mark.skipif(os.name != "posix", reason="needs a pipe")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"report")
        assert (reader.read(), pipe.is_fifo()) == (b"report", True)


@pytest.mark.skipif(os.name != "posix" or os.getuid() != 0, reason="only root may give a file away")
def test_a_file_keeps_its_owner(tmp_path):
    path = tmp_path / "s.yaml"
    path.touch()
    os.chown(path, 1234, 1234)
    write_atomically(path, b"new")
    assert (path.read_bytes(), path.stat().st_uid) == (b"new", 1234)
