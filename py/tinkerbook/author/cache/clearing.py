"""Keep the user's cache from growing as the engine is upgraded and courses come and go."""

import contextlib
import os
import shutil
import time
from collections.abc import Iterable
from pathlib import Path

from .folders import cache_folder

KEPT_DAYS = 30
# These hold many small entries. Every other folder is one entry.
_FOLDERS_OF_ENTRIES = ("lessons", "templates")


def mark_used(paths: Iterable[Path]) -> None:
    """Renew the cache entries that hold these paths, so that no other build clears them."""
    cache = cache_folder()
    for name in {path.relative_to(cache).parts[0] for path in paths if cache in path.parents}:
        with contextlib.suppress(OSError):
            os.utime(cache / name)


def clear_unused() -> None:
    """Delete old entries. Other courses and versions share the cache, so only age shows disuse."""
    cache, oldest = cache_folder(), time.time() - KEPT_DAYS * 24 * 60 * 60
    folders = [each for each in cache.iterdir() if each.name not in _FOLDERS_OF_ENTRIES]
    for entry in [
        *folders,
        *(file for name in _FOLDERS_OF_ENTRIES for file in (cache / name).glob("*")),
    ]:
        with contextlib.suppress(OSError):  # Another build got there first.
            if entry.stat().st_mtime >= oldest:
                continue
            if entry.is_dir():
                # Moved first, because a half-deleted entry would pass for a whole one.
                shutil.rmtree(entry.rename(cache / f"discarded-{os.getpid()}-{time.time_ns()}"))
            else:
                entry.unlink()
