"""Write a built site into a folder."""

from pathlib import Path

from ..faults import SetupError
from ..records.compiled import Files

MARKER = "made-by-tinkerbook.txt"
_MARKER_TEXT = b"Tinkerbook made this folder, and each build replaces what is in it.\n"


def write_site(files: Files, out: Path) -> None:
    """Only files that differ are written, and pages go last, so none names a missing file."""
    if out.is_file() or (any(out.glob("*")) and not (out / MARKER).is_file()):
        raise SetupError(
            f"{out} holds files that Tinkerbook did not put there: move them, or choose another "
            "folder with --out."
        )
    try:
        _replace_contents({MARKER: _MARKER_TEXT} | files, out)
    except OSError as error:
        raise SetupError(
            f"Could not write {error.filename or out} ({error.strerror}): put that right, or "
            "choose another folder with --out."
        ) from None


def _replace_contents(files: Files, out: Path) -> None:
    for address in sorted(files, key=lambda address: address.endswith((".html", "sw.js"))):
        content, target = files[address], out / address
        data = content if isinstance(content, bytes) else content.read_bytes()
        if not (target.is_file() and target.read_bytes() == data):
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = target.with_name(f"{target.name}.draft")
            draft.write_bytes(data)
            draft.replace(target)
    for path in sorted(out.rglob("*"), reverse=True):
        if path.relative_to(out).parts[0] == ".git":
            continue  # The folder may be a git checkout to publish from, so its history must stay.
        if path.is_dir() and not path.is_symlink():
            if not any(path.iterdir()):
                path.rmdir()
        elif path.relative_to(out).as_posix() not in files:
            path.unlink()
