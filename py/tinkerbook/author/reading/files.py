"""Text and settings, as teachers save them."""

import difflib
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from ..faults import CourseError, Fault

MAX_TEXT_BYTES = 5_000_000


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


Model = TypeVar("Model", bound=Settings)


def fault(file: Path, line: int, message: str) -> CourseError:
    return CourseError([Fault(file, line, message)])


def is_hidden(path: Path) -> bool:
    return path.name.startswith((".", "_", "#", "~"))


def read_text(file: Path) -> str:
    if file.stat().st_size > MAX_TEXT_BYTES:
        limit = MAX_TEXT_BYTES // 10**6
        raise fault(file, 1, f"This file is over the limit of {limit} MB. Make it smaller.")
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise fault(file, line, "This file is not in UTF-8. Save it again as UTF-8.") from None


def suggestion(name: str, known: Iterable[str]) -> str:
    options = list(known)
    if close := difflib.get_close_matches(name, options, n=1):
        return f"Did you mean {close[0]!r}?"
    return f"Use one of: {', '.join(options)}." if options else "Remove it."


def read_settings(model: type[Model], toml: str, file: Path, first_line: int = 1) -> Model:
    try:
        return model.model_validate(tomllib.loads(toml))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r" \(at (?:line (\d+))?.*\)", str(error))
        line = int(place[1]) - 1 if place and place[1] else 0
        cause = str(error)[: place.start() if place else None]
        remedy = """Write key = "text", with 'single quotes' around text that has a backslash."""
        raise fault(file, first_line + line, f"{cause}. {remedy}") from None
    except ValidationError as error:
        faults = []
        for problem in error.errors():
            key = str(problem["loc"][0])
            if problem["type"] == "extra_forbidden":
                message = f"{key!r} is not a setting here. {suggestion(key, model.model_fields)}"
            elif problem["type"] == "missing":
                message = f'The setting {key!r} is missing. Add {key} = "…".'
            else:
                message = f"The setting {key!r} cannot be {problem['input']!r}. {problem['msg']}."
            faults.append(Fault(file, first_line + line_of(key, toml), message))
        raise CourseError(faults) from None


def line_of(key: str, toml: str) -> int:
    """How many lines come before the one that sets `key`."""
    found = re.search(rf"^[ \t\[]*{re.escape(key)}\b", toml, re.MULTILINE)
    return toml[: found.start()].count("\n") if found else 0


def read_document(model: type[Model], file: Path) -> tuple[Model, str]:
    """A Markdown file's front matter, and its body with the line numbers that it has on disk."""
    text = read_text(file)
    match = re.match(r"\s*\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$", text, re.DOTALL | re.MULTILINE)
    if not match:
        raise fault(
            file, 1, 'The front matter is missing. Start with +++, then title = "…", then +++.'
        )
    settings = read_settings(model, match[1], file, text[: match.start(1)].count("\n") + 1)
    return settings, "\n" * match[0].count("\n") + text[match.end() :]
