"""Writes that either happen whole or not at all."""

import contextlib
import errno
import os
import stat
import sys
from pathlib import Path


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Keeps owner and permissions, and writes through a link. `durable` waits until the disk has it. Raises OSError."""
    old = path.stat() if path.exists() else None
    if old and not stat.S_ISREG(old.st_mode):
        path.write_bytes(data)  # A pipe or a device is written to, never replaced.
        return
    # An administrator may write to anything, but the mode still says what the writer wants.
    if old and not (old.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))
    try:
        _replace(Path(os.path.realpath(path)), data, old, durable)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _replace(target: Path, data: bytes, old: os.stat_result | None, durable: bool) -> None:
    if not target.parent.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".storylint-{os.urandom(6).hex()}.tmp")
    try:
        with scratch.open("xb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if old:
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.chown(scratch, old.st_uid, old.st_gid)
            scratch.chmod(stat.S_IMODE(old.st_mode))
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
