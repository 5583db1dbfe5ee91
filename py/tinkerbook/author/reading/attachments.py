"""The author's own images and downloads. A file is published only if something names it."""

from pathlib import Path

from ...core.addresses import slugify
from ..cache.folders import digest
from .files import fault, is_file_name, is_hidden, on_disk, suggestion

MAX_FILE_BYTES = 25_000_000
IMAGE_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif")


def find_file(written: str, root: Path, naming: Path, line: int) -> Path:
    """The file that `naming` refers to on `line`."""
    if written.startswith(("//", "data:")) or "://" in written:
        message = "A page loads nothing from other sites. Save the file in the course, and name it."
        raise fault(naming, line, message)
    if not is_file_name(written):
        raise fault(naming, line, "No file can have this name. Correct it.")
    path = on_disk(naming.parent, written)
    file = path.resolve()
    if not file.is_relative_to(root):
        raise fault(naming, line, f"{written!r} is outside the course's folder. Copy it in.")
    if any(part.startswith(".") for part in file.relative_to(root).parts):
        raise fault(naming, line, f"{written!r} is hidden, so it is never published. Rename it.")
    if not file.is_file():
        others = [each.name for each in sorted(path.parent.glob("*.*")) if not is_hidden(each)]
        alike = [name for name in others if not name.endswith((".md", ".py", ".toml"))]
        remedy = suggestion(path.name, alike) if alike else "Add it, or correct the name."
        raise fault(naming, line, f"The course has no file {written!r}. {remedy}")
    if file.stat().st_size > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // 10**6
        raise fault(naming, line, f"{file.name} is over the limit of {limit} MB. Make it smaller.")
    return file


def find_image(written: str, root: Path, naming: Path, line: int) -> Path:
    file = find_file(written, root, naming, line)
    if file.suffix.lower() not in IMAGE_SUFFIXES:
        message = f"Not every browser can show {file.name}. Save it as PNG, JPEG, WebP or SVG."
        raise fault(naming, line, message)
    return file


def address_of(file: Path, content: bytes | None = None) -> str:
    """The file's address in the site, which includes a hash of its content."""
    hashed = digest(file.read_bytes() if content is None else content)
    stem = slugify(file.stem).encode("ascii", "ignore").decode() or "file"
    return f"assets/{stem}-{hashed}.{slugify(file.suffix)}"
