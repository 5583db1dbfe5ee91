"""Read text files and TOML settings, allowing for the quirks of editors and operating systems."""

import difflib
import json
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from ..faults import CourseError, Fault, Faults
from .spaces import with_plain_markdown_spaces, with_plain_toml_spaces

MAX_TEXT_BYTES = 5_000_000
_FRONT_MATTER = re.compile(r"\s*\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$", re.DOTALL | re.MULTILINE)
_WAYS_TO_WRITE = {
    "string_type": 'Write text in quotes: {key} = "…".',
    "string_too_short": "Give it some text.",
    "string_pattern_mismatch": "Use only letters, digits and hyphens.",
    "list_type": 'Write a list: {key} = ["…"].',
    "dict_type": "Write a table: {key} = {{ name = … }}.",
}


class Settings(BaseModel):
    """A field's `description` is the remedy for a value that it refuses."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


Model = TypeVar("Model", bound=Settings)


def fault(file: Path, line: int, message: str) -> CourseError:
    return CourseError([Fault(file, line, message)])


def is_hidden(path: Path) -> bool:
    """Whether to ignore a file: a hidden one, a draft, or an editor's backup."""
    name = path.name
    return name.startswith((".", "_", "#", "~")) or name.endswith(("~", ".bak", ".orig", ".swp"))


def composed(name: str) -> str:
    """macOS stores é as e plus an accent; editors type it as one character."""
    return unicodedata.normalize("NFC", name)


def is_file_name(text: str) -> bool:
    return "\0" not in text and len(text.encode(errors="replace")) < 250


def on_disk(folder: Path, written: str) -> Path:
    """The path that an author means, whichever way its accents are stored."""
    for part in Path(written).parts:
        names = {composed(path.name): path for path in folder.glob("*")}
        folder = names.get(composed(part), folder / part)
    return folder


def read_text(file: Path, most_bytes: int = MAX_TEXT_BYTES) -> str:
    if file.stat().st_size > most_bytes:
        limit = most_bytes // 10**6
        raise fault(file, 1, f"This file is over the limit of {limit} MB. Make it smaller.")
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        kind = "CSV UTF-8" if file.suffix.lower() == ".csv" else "UTF-8"
        raise fault(file, line, f"This file is not in UTF-8. Save it again as {kind}.") from None


def suggestion(name: str, known: Iterable[str]) -> str:
    options = list(known)
    if close := _closest(name, options):
        return f"Did you mean {close!r}?"
    return f"Use one of: {', '.join(options)}." if options else "Remove it."


def misnamed(wanted: Path) -> str | None:
    """The remedy for a missing file that was saved as Lab.py, or by Notepad as lab.py.txt."""
    for file in sorted(wanted.parent.glob("*")):
        if file.name.lower().removesuffix(".txt") == wanted.name.lower():
            return f"Rename {file.name} to {wanted.name}."
    return None


def _closest(name: str, options: Iterable[str]) -> str | None:
    folded = {option.lower(): option for option in options}
    return next(map(folded.get, difflib.get_close_matches(name.lower(), folded, n=1)), None)


def quoted(text: str) -> str:
    """As a TOML string."""
    return json.dumps(text, ensure_ascii=False)


def read_toml(toml: str, file: Path, first_line: int = 1) -> dict[str, Any]:
    try:
        return tomllib.loads(with_plain_toml_spaces(toml))
    except tomllib.TOMLDecodeError as error:
        lines = toml.rstrip().split("\n")
        place = re.search(r" \(at (?:line (\d+))?.*\)", str(error))
        line = min(int(place[1]) if place and place[1] else len(lines), len(lines)) - 1
        cause = str(error)[: place.start() if place else None]
        if "overwrite" in cause or "twice" in cause:
            cause, remedy = "This is set twice", "Keep one."
        elif re.search("=[^\"']*[“”‘’]", lines[line]):
            remedy = 'Use straight quotes, as in key = "text".'
        elif "\\" in lines[line]:
            remedy = "Put 'single quotes' around text that has a backslash."
        else:
            remedy = 'Write each setting as key = "text", key = ["a", "b"] or key = { a = 1 }.'
        raise fault(file, first_line + line, f"{cause}. {remedy}") from None


def read_settings(
    model: type[Model], toml: str, file: Path, faults: Faults, first_line: int = 1
) -> Model:
    """A setting with a fault takes its default, so that the rest can still be checked."""
    try:
        values = read_toml(toml, file, first_line)
        return model.model_validate(values)
    except CourseError as error:
        faults.extend(error.faults)
        return blank(model)
    except ValidationError as error:
        problems = {str(problem["loc"][0]): problem for problem in error.errors()}
        meant = [_closest(key, model.model_fields) for key in values.keys() - model.model_fields]
        for key, problem in problems.items():
            if not (problem["type"] == "missing" and key in meant):
                faults.add(file, first_line + line_of(key, toml), _explain(model, key, problem))
        return blank(model, **{key: values[key] for key in values.keys() - problems})


def blank(model: type[Model], /, **values: Any) -> Model:
    required = {name: "" for name, field in model.model_fields.items() if field.is_required()}
    return model.model_construct(None, **required | values)


def _explain(model: type[Settings], key: str, problem: Mapping[str, Any]) -> str:
    if problem["type"] == "extra_forbidden":
        return f"{key!r} is not a setting here. {suggestion(key, model.model_fields)}"
    if problem["type"] == "missing":
        return f'The setting {key!r} is missing. Add {key} = "…".'
    kind = "list_type" if len(problem["loc"]) > 1 else problem["type"]
    remedy = model.model_fields[key].description or _WAYS_TO_WRITE[kind].format(key=key)
    return f"The setting {key!r} cannot be {problem['input']!r}. {remedy}"


def line_of(dotted_key: str, toml: str) -> int:
    """How many lines come before the one that sets a key, such as `title` or `colors.accent`."""
    place = 0
    for part in dotted_key.split("."):
        pattern = rf"""(?:^|[.{{,\[])[ \t"']*{re.escape(part)}(?=["' \t]*[=.\]])"""
        if found := re.compile(pattern, re.MULTILINE).search(toml, place):
            place = found.end()
    return toml[:place].count("\n")


def read_document(model: type[Model], file: Path, faults: Faults) -> tuple[Model, str]:
    """A Markdown file's front matter, and its body with the line numbers that it has on disk."""
    text = with_plain_markdown_spaces(read_text(file))
    match = _FRONT_MATTER.match(text)
    if not match:
        cause = "is not closed" if text.lstrip().startswith("+++") else "is missing"
        remedy = 'Start the file with three lines: +++, then title = "…", then +++.'
        faults.add(file, 1, f"The front matter {cause}. {remedy}")
        return blank(model), text
    first_line = text[: match.start(1)].count("\n") + 1
    settings = read_settings(model, match[1], file, faults, first_line)
    return settings, "\n" * match[0].count("\n") + text[match.end() :]
