"""Find a lesson's data files, and read CSV as spreadsheets save it."""

import csv
import io
import re
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import numpy as np

from .faults import LessonError
from .seeded import Floats

# A pattern for a number, for each decimal mark. The other mark or spaces may group its thousands.
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?=\{mark}?\d)([1-9]\d{{0,2}}([{other} '’]\d{{3}})+|\d*)(\{mark}\d*)?(e[+-]?\d+)?",
        re.IGNORECASE,
    )
    for mark, other in (".,", ",.")
}
# What R, pandas, spreadsheets, databases and people write where a number is missing.
_MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "?", ".", "-", "–", "—"}
_BROKEN: list[str] = []
SHARED_FOLDER = "data"


def data_path(name: str) -> Path:
    """Return the path of the data file called `name`.

    The file is looked for beside the code that calls this, and then in the course's `data/` folder.
    The path is also right under plain Python, where a model's tests run.
    """
    return _find(name, sys._getframe(1).f_globals.get("__file__"))


def _find(name: str, caller: str | None) -> Path:
    name = unicodedata.normalize("NFC", name)
    folder = Path(caller).parent if caller else Path()
    # The build links each file in beside its code. A test under plain Python has to look further.
    shared = [above / SHARED_FOLDER / name for above in folder.parents[:2]]
    return next(filter(Path.exists, [folder / name, *shared]), folder / name)


def read_csv(name: str, *, decimal: Literal[".", ","] | None = None) -> "Sheet":
    """Read the CSV file called `name`, and return a `Sheet` from which to take its columns.

    The file is found as `data_path` finds it, and its first row must name the columns. Give
    `decimal` as "." or "," only if the file leaves its decimal mark in doubt, as with 1,250.
    """
    file = _find(name, sys._getframe(1).f_globals.get("__file__"))
    return Sheet(name, file.read_text(encoding="utf-8-sig"), decimal)


class Sheet:
    """A sheet is the table that `read_csv` returns.

    It guesses nothing from the look of a column, so ask for the column's `numbers` or its `text`.
    """

    def __init__(self, name: str, text: str, decimal: str | None = None) -> None:
        self._name = name
        delimiter = max(",;\t", key=lambda each: _fit(self._split(text, each)))
        self._check_quotes(text, delimiter)
        rows = self._split(text, delimiter)
        if len(rows) < 2:
            raise LessonError(f"{name} has no data. Give it a row of names, then a row per item.")
        self.columns = rows.pop(min(rows))
        """This lists the names in the file's first row."""
        self._rows = rows
        for line, cells in rows.items():
            if len(cells) > len(self.columns):
                raise self._fault(
                    line,
                    "This row has more cells than the first. Start the file with the columns' "
                    f"names, and put quotes around any cell that holds {delimiter!r}.",
                )
        if re.fullmatch(r"(grand |sub)?total(s|es)?:?", rows[max(rows)][0], re.IGNORECASE):
            raise self._fault(max(rows), "This total would count as data. Delete the row.")
        self._marks = {decimal} if decimal else self._decimal_marks(delimiter)

    def text(self, column: str) -> list[str]:
        """Return the cells under the name `column`, as a list of strings."""
        wanted = _tidy(column).casefold()
        places = [i for i, name in enumerate(self.columns) if name == column] or [
            i for i, name in enumerate(self.columns) if name.casefold() == wanted
        ]
        if len(places) != 1:
            raise LessonError(
                f"The first row of {self._name} must name {column!r} once, but it has "
                f"{', '.join(map(repr, self.columns))}. Correct the name, or delete any title "
                "above the columns' names."
            )
        [place] = places
        return [cells[place] if place < len(cells) else "" for cells in self._rows.values()]

    def numbers(self, column: str, *, empty: float | None = None) -> Floats:
        """Return the cells under the name `column`, as an array of floats.

        A cell that is not a number stops the build, which names its line. So does a cell that is
        empty or holds a mark such as NA, unless `empty` gives the number to use for it.
        """
        cells = zip(self._rows, self.text(column), strict=True)
        return np.array([self._number(line, cell, column, empty) for line, cell in cells], float)

    def _number(self, line: int, cell: str, column: str, empty: float | None) -> float:
        is_missing = cell.casefold() in _MISSING
        if is_missing and empty is not None:
            return empty
        values = {_read(cell, mark) for mark in self._marks} - {None}
        if len(values) == 1:
            return values.pop() or 0.0
        if is_missing:
            state = repr(cell) if cell else "empty"
            problem = f"is {state}. Fill it in, or say what it stands for with empty=np.nan."
        elif values:
            problem = f'is {cell}, which has two readings. Add decimal="," or "." to read_csv.'
        else:
            problem = f"is {cell!r}, which is not a plain number. Correct it, or use .text()."
        raise self._fault(line, f"{column!r} {problem}")

    def _decimal_marks(self, delimiter: str) -> set[str]:
        """The decimal marks that the file could be using. A cell such as 0,5 settles it."""
        cells = {cell for row in self._rows.values() for cell in row}
        readable = [{mark for mark in _NUMBER if _read(cell, mark) is not None} for cell in cells]
        proven = {mark for marks in readable if len(marks) == 1 for mark in marks}
        has_commas = any("," in cell for cell, marks in zip(cells, readable, strict=True) if marks)
        return proven or ({"."} if delimiter == "," and not has_commas else set(_NUMBER))

    def _split(self, text: str, delimiter: str) -> dict[int, list[str]]:
        """Rows by line, less the empty rows and trailing cells that spreadsheets leave."""
        rows: dict[int, list[str]] = {}
        for line, row in _records(text, delimiter):
            cells = [_tidy(cell) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells and (rows or not cells[0].startswith("sep=")):
                rows[line] = cells
        return rows

    def _check_quotes(self, text: str, delimiter: str) -> None:
        """A stray quote swallows the rows after it. Two ditto marks look like one quoted cell."""
        for line, row in _records(re.sub(r'" +', '"', text), delimiter, strict=True):
            if row is _BROKEN or any(c[:1] == "\n" and delimiter in c for c in row):
                raise self._fault(
                    line,
                    "A quote opens a cell here, and does not close at that cell's end. Delete it, "
                    'or put quotes around the whole cell and write each one inside it as "".',
                )

    def _fault(self, line: int, message: str) -> LessonError:
        return LessonError(f"{self._name}, line {line}: {message}")


def _records(text: str, delimiter: str, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    """Each row with the line that it starts on, up to one that can't be read."""
    lines = io.StringIO(text, newline=None)
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict), 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        yield line, _BROKEN


def _fit(rows: dict[int, list[str]]) -> tuple[bool, int, int]:
    """How well a delimiter suits: it splits the first row, and the others to match."""
    widths = [len(cells) for cells in rows.values()] or [0]
    return widths[0] > 1, widths.count(widths[0]), widths[0]


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.replace("\0", " ").split()))


def _read(cell: str, mark: str) -> float | None:
    cell = cell.replace("−", "-")
    if not _NUMBER[mark].fullmatch(cell):
        return None
    return float(re.sub(rf"[^\d{mark}eE+-]", "", cell).replace(",", "."))
