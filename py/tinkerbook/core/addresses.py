"""Turn the names of a course's folders into the addresses of its lessons."""

import re
import unicodedata
from pathlib import Path


def slugify(name: str) -> str:
    """A name in lower case with hyphens. Accents are dropped, since file systems differ on them."""
    plain = [c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)]
    return re.sub(r"[\W_]+", "-", "".join(plain).lower()).strip("-")


def numbered(folder: Path, place: int) -> tuple[int, str]:
    """A lesson's number and slug. Without a number in its folder's name, its place counts."""
    name = slugify(folder.name)
    match = re.fullmatch(r"(\d+)-(.+)", name)
    return (int(match[1]), match[2]) if match else (place, name)


def exercise_at(root: Path, address: str) -> Path | None:
    """The exercise.py of the lesson at an address such as "basics/waves"."""
    for file in sorted(root.glob("[!_.]*/[!_.]*/exercise.py")):
        if f"{slugify(file.parent.parent.name)}/{numbered(file.parent, 0)[1]}" == address:
            return file
    return None
