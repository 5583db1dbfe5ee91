"""The catalogue of interface words: a folder per language, a file per area."""

import tomllib
from functools import cache

from ..cache.folders import PACKAGE

WORDS = PACKAGE / "words"

# The areas that TypeScript reads. Only these are written into each page.
SHELL_AREAS = (
    "shell",
    "editor",
    "cells",
    "progress",
    "search",
    "offline",
    "lms.not_packed",
    "lms.outside",
    "lms.done_elsewhere",
    "question.moved",
    "packages.loading",
    "review",
    "revised",
)


def languages() -> list[str]:
    return sorted(folder.name for folder in WORDS.iterdir() if folder.is_dir())


def base_language(code: str) -> str:
    """es for es-MX."""
    return code.partition("-")[0]


def load_words(language: str) -> dict[str, str]:
    """Words by `area.key`. There are none for a language that is not shipped."""
    return dict(_shipped_words(base_language(language)))


@cache
def _shipped_words(language: str) -> dict[str, str]:
    return {
        f"{file.stem}.{key}": text
        for file in sorted((WORDS / language).glob("*.toml"))
        for key, text in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }
