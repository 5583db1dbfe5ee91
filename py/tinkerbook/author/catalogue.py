"""The catalogue of interface words: a folder per language, a file per area."""

import tomllib

from .places import PACKAGE

WORDS = PACKAGE / "words"

# The areas that TypeScript reads. Only these are written into each page.
SHELL_AREAS = ("shell", "editor", "progress", "search")


def languages() -> list[str]:
    return sorted(folder.name for folder in WORDS.iterdir() if folder.is_dir())


def load_words(language: str) -> dict[str, str]:
    """Words by `area.key`."""
    return {
        f"{file.stem}.{key}": text
        for file in sorted((WORDS / language).glob("*.toml"))
        for key, text in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }
