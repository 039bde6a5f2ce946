"""Writes that either happen whole or not at all."""

import os
import shutil
from pathlib import Path


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Keeps permissions, and writes through a link. `durable` waits until the disk has it. Raises OSError."""
    target = path.resolve()
    exists = target.exists()
    if exists and not os.access(target, os.W_OK):
        raise PermissionError(13, "the file is read-only", str(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".storylint-{os.urandom(6).hex()}.tmp")
    try:
        with scratch.open("xb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if exists:
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
