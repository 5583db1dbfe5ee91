"""The paths of the installed package and of the user's cache, and how a cache entry is made."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parents[2]
SHELL = PACKAGE / "author" / "shell"


def digest(*parts: bytes | str) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return hashed.hexdigest()[:16]


def cache_folder() -> Path:
    return user_cache_path("tinkerbook", ensure_exists=True)


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """A folder in the user's cache, filled by `make` once. It appears whole or not at all."""
    folder = cache_folder() / name
    if not folder.exists():
        draft = Path(tempfile.mkdtemp(dir=folder.parent, prefix="draft-"))
        try:
            make(draft)
            draft.rename(folder)
        except OSError:
            if not folder.exists():  # Otherwise another build got there first.
                raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return folder
