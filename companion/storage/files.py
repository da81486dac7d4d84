"""Files in the data folder: written whole, and for their owner alone."""

import stat
from contextlib import suppress
from pathlib import Path

from boltons.fileutils import atomic_save


def write_whole(path: Path, data: bytes) -> None:
    """A pulled plug leaves the old file or the new one."""
    try:
        with atomic_save(str(path), overwrite_part=True, file_perms=0o600) as file:
            assert file
            file.write(data)
    finally:
        # boltons leaves this behind if it is the last flush that finds the disk full.
        with suppress(OSError):
            path.with_name(f"{path.name}.part").unlink()


def make_private_folder(folder: Path) -> None:
    """One that exists is closed to other users too, unless it is a shared one such as /tmp."""
    folder.mkdir(parents=True, exist_ok=True)
    if not folder.stat().st_mode & stat.S_ISVTX:
        with suppress(PermissionError):  # A USB stick's file system has no owners.
            folder.chmod(0o700)
