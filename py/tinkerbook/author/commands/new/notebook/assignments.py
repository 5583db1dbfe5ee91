"""Remove the solutions, hidden tests and mark schemes from an nbgrader or Otter assignment.

Markers are read more loosely than those tools read them. Where one is misplaced or has no partner,
more is withheld and never less.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from .belongings import Belongings
from .cells import Cell
from .syntax import parsed_past_magics

_LEFT_OUT = {
    "SOLUTION": "A solution is left out, and the student has a gap to fill.",
    "HIDDEN TESTS": "Hidden tests are left out.",
    "TESTS": "Otter's tests are left out.",
    "MARK SCHEME": "A mark scheme is left out.",
    "IGNORE": "What Otter ignores is left out.",
    "PLUGIN": "An Otter plugin is left out.",
    "FOR TEACHERS": "What is tagged for teachers is left out.",
}
_REGIONS = r"(SOLUTION|HIDDEN[ _-]?TEST|MARK[ _-]?SCHEME)S?\b"
# A marker in capitals counts anywhere but in `code`. In lower case it needs a line to itself.
_BOUNDARY = re.compile(
    rf"\b(BEGIN|END)[\s_-]*{_REGIONS}|(?i:^\W*[#=]\W*(BEGIN|END)[\s_-]*{_REGIONS}\W*$)"
)
# Other courses' ways to mark a solution, each a comment with a line to itself.
_OWN_BOUNDARY = re.compile(
    r"\s*#\W*(?:(?P<edge>BEGIN|START|END)[ _-]*(?:OF[ _])?(?:(?:YOUR|STUDENT|MY)[ _])?"
    r"(?:ANSWER|SOLUTION|CODE[ _]HERE|(?<=YOUR[ _])CODE|(?<=STUDENT[ _])CODE)"
    r"(?:[ _]HERE)?\b\W*(?:\(.*)?"
    r"|(?:YOUR )?(?:ANSWER|SOLUTION|(?<=YOUR )CODE) (?P<last>BEGIN|START|END)S?(?: HERE)?\W*"
    r"|<(?P<slash>/?)SOL(?:UTION)?>\W*)$",
    re.IGNORECASE,
)
# Some courses mark only a solution's end, and start it with one of these. The surer one is first.
_INVITATIONS = (
    re.compile(r"\s*#.*\bYOUR (?:CODE|ANSWER|SOLUTION) (?:GOES )?(?:HERE|BELOW)", re.IGNORECASE),
    re.compile(r"\s*#\W*TO ?DO\b", re.IGNORECASE),
)
# Those courses keep their markers in the students' version too, around placeholder lines like
# these.
_UNFILLED = re.compile(
    r"\s*(?:(?:[^#=]+=|return)?\s*(?:None|\.\.\.|_{3,}|pass)|raise NotImplementedError.*)?\s*(#.*)?"
)
_ONLY_A_MARKER = re.compile(r"\W*(BEGIN|END)[ _-]*\w+( TESTS| SCHEME)?\W*", re.IGNORECASE)
# Outside an Otter assignment, these are ordinary comments.
_OTTER_BOUNDARY = re.compile(
    r"#\s*(BEGIN|END)\s*(TESTS|IGNORE|PLUGIN)(?: EXPORT)?\s*$", re.IGNORECASE
)
_REASONS = {"SEED": "IGNORE", "AUTOTEST": "HIDDEN TESTS"}
_OTTER_FENCE = re.compile(
    r"^ *```(?:otter *\n|\n?(?=\s*BEGIN (?:QUESTION|ASSIGNMENT)))(.*?)^ *``` *$",
    re.MULTILINE | re.DOTALL,
)
_SETTINGS = re.compile(
    r"\s*(?:#+\s*)?(?:(?P<edge>BEGIN|END)\s+(?P<block>QUESTION|PROMPT|ASSIGNMENT)"
    r"|ASSIGNMENT\s+CONFIG) *(?:\n(?:[\w-]+:|[ #-]|$).*)*\s*",
    re.IGNORECASE | re.MULTILINE,
)
_TEST_CELL = re.compile(
    r"\s*(?:(?i:##\s*(?:hidden\s*)?test\s*##|#+\s*hidden\s*tests?\b)|#+\s*(?:TEST|HIDDEN)\s*$)"
    r"|(?s:.*?)#\s*BEGIN TEST CONFIG",
    re.MULTILINE,
)
_HIDDEN_TEST_CELL = re.compile(
    r"\s*(##\s*hidden\s*test\s*##|#+\s*hidden\s*tests?\b)", re.IGNORECASE
)
_IGNORED_CELL = re.compile(r"\s*#+\s*ignore\s*#*\s*$", re.IGNORECASE | re.MULTILINE)
_DROPPED_LINE = re.compile(
    r"#\s*(SOLUTION NO PROMPT|(BEGIN|END) PROMPT)\s*$"
    r"|^\s*###\s*(HASHED\s+)?AUTOTEST|(?i:^\s*##\s*solution\s*##\s*$)"
)
_IGNORED_LINE = re.compile(r"#\s*(SEED|IGNORE)\s*$")
_SOLUTION_LINE = re.compile(r"#+\s*SOLUTION\b.*")
_LOOSE_SOLUTION_LINE = re.compile(r"#+\s*(SOLUTION\b.*|(?i:solution)\s*$)")
_OPENING = re.compile(
    r"(?:return|yield|if|elif|while) |for .+? in |[\w.,()* ]+(?:\[.*?\])*(?::[^=]+)?"
    r"\s*[-+*/]?=(?!=) ?"
)
_WRITTEN_SOLUTION = re.compile(
    r"^.*?(\*\*|__|<strong>|<b>)\s*solution\s*:?\s*(\*\*|__|</strong>|</b>)",
    re.IGNORECASE | re.MULTILINE,
)
_LOADED_SOLUTION = re.compile(r"\s*#\s*(%load\s.*sol|to_remove\b)", re.IGNORECASE)
_SOLUTION_TAGS = {"solution", "solutions", "answer", "otter-assign-solution-cell"}
_TEST_TAGS = {"hidden-test", "hidden-tests"}
_TEACHER_TAG = re.compile(r"(?:teacher|instructor)s?(?:[ -](?:only|notes?))?")
_OTTER = re.compile(
    r"BEGIN (QUESTION|ASSIGNMENT|TEST CONFIG)|(?i:#\s*(begin question|assignment config))"
    r"|#\s*(SOLUTION\b|BEGIN (TESTS|IGNORE|PLUGIN))"
)


class Assignment:
    def __init__(self, belongings: Belongings, words: Mapping[str, str]) -> None:
        self._belongings = belongings
        self._code_gap = f"...  # {words['notebook.your_code']}"
        self._prose_gap = f"*{words['notebook.your_answer']}*"
        self._is_otter = False
        self._open: list[str] = []
        """The regions that have begun and not ended."""
        self._has_prompt = False
        """Whether the question has its own words to stand where a written solution was."""

    def for_students(self, cells: list[Cell]) -> list[Cell]:
        self._is_otter = any(_OTTER.search(cell.source) for cell in cells)
        parts = [part for cell in cells for part in _split_at_fences(_with_usual_marks(cell))]
        kept = []
        for place, cell in enumerate(parts):
            self._belongings.cell = cell.number
            source = self._student_source(cell, parts[place + 1 :])
            if source == cell.source:
                kept.append(cell)
            elif source.strip():
                kept.append(replace(cell, source=source, outputs=()))
        return kept

    def module_for_students(self, code: str) -> str:
        module = _with_usual_marks(Cell(0, "code", code))
        return self._without_marked_lines(self._without_regions(module, []))

    def _student_source(self, cell: Cell, below: list[Cell]) -> str:
        if settings := _SETTINGS.fullmatch(cell.source):
            block = (settings["block"] or "").upper()
            self._has_prompt = block == "PROMPT"
            if block == "QUESTION":
                self._open.clear()
            return ""
        edges = list(filter(None, map(self._boundary, cell.source.split("\n"))))
        if len(edges) == 1 and (cell.kind == "raw" or _ONLY_A_MARKER.fullmatch(cell.source)):
            self._cross(*edges[0])
            return ""
        if region := self._whole_cell_region(cell):
            self._say(region)
            self._cross_all(edges, below)
            return ""
        # Otter puts code with its own markers inside a solution block. Only the marked lines go.
        is_answer = "SOLUTION" in self._open or _is_solution(cell)
        source = self._without_regions(cell, below)
        if cell.kind == "code":
            source = self._without_marked_lines(source)
        is_marked = source != cell.source and re.search("(?i)solution", cell.source)
        if is_answer and not is_marked and "otter-include" not in cell.tags:
            return self._gap(cell)
        if self._is_otter and cell.kind != "code" and (label := _WRITTEN_SOLUTION.search(source)):
            return source[: label.start()] + self._gap(cell)
        return source

    def _whole_cell_region(self, cell: Cell) -> str | None:
        if any(map(_TEACHER_TAG.fullmatch, cell.tags)):
            return "FOR TEACHERS"
        if cell.tags & _TEST_TAGS or (cell.kind == "code" and _HIDDEN_TEST_CELL.match(cell.source)):
            return "HIDDEN TESTS"
        if self._is_otter and _IGNORED_CELL.match(cell.source):
            return "IGNORE"
        if self._is_otter and cell.kind == "code" and _TEST_CELL.match(cell.source):
            return "TESTS"
        return next((region for region in self._open if region != "SOLUTION"), None)

    def _cross(self, begins: bool, region: str) -> None:
        if begins:
            self._open.append(region)
        elif region in self._open:
            self._open.remove(region)

    def _cross_all(self, edges: list[tuple[bool, str]], below: list[Cell]) -> None:
        for begins, region in edges:
            if not begins or self._ends_in(below, region):
                self._cross(begins, region)

    def _without_regions(self, cell: Cell, below: list[Cell]) -> str:
        kept: list[str] = []
        inside: list[str] = []
        for line in cell.source.split("\n"):
            if not (edge := self._boundary(line)):
                kept += [] if inside else [line]
                continue
            begins, region = edge
            is_first = not inside
            if not begins and region in inside:
                inside.remove(region)
                continue
            if not begins:
                # It began in a cell above, or its beginning is misspelt.
                self._cross(begins, region)
                kept, line = [], ""
            elif not re.search(rf"\bEND[\s_-]*{_REGIONS}", line):
                inside.append(region)
            self._say(region)
            if region == "SOLUTION" and is_first and "NO PROMPT" not in line:
                kept.append(_indent(line) + self._gap(cell))
        self._cross_all([(True, region) for region in inside], below)
        return "\n".join(kept)

    def _without_marked_lines(self, code: str) -> str:
        lines: list[str | None] = list(code.split("\n"))
        solution_line = _LOOSE_SOLUTION_LINE if self._is_otter else _SOLUTION_LINE
        spans = list(_simple_statements(code))
        for number, line in enumerate(code.split("\n")):
            # A mark at either end of a statement of several lines is meant for all of it.
            first, last = next((span for span in spans if number in span), (number, number))
            if _DROPPED_LINE.search(line) or (self._is_otter and _IGNORED_LINE.search(line)):
                lines[first : last + 1] = [None] * (last + 1 - first)
                if reason := re.search("SOLUTION|SEED|IGNORE|AUTOTEST", line):
                    self._say(_REASONS.get(reason[0], reason[0]))
            elif (mark := solution_line.search(line)) and lines[number] is not None:
                self._say("SOLUTION")
                if not (written := line[: mark.start()].strip()):
                    lines[number:] = [_indent(line) + self._code_gap]
                    break
                gap = _blanked(lines[first] or "", written[-1] if first == last else "")
                lines[first : last + 1] = [gap, *[None] * (last - first)]
        return "\n".join(line for line in lines if line is not None)

    def _boundary(self, line: str) -> tuple[bool, str] | None:
        """Whether the line begins a region or ends one, and the region's name."""
        line = re.sub("`[^`]+`", "", line)
        if not (
            found := _BOUNDARY.search(line) or (self._is_otter and _OTTER_BOUNDARY.search(line))
        ):
            return None
        edge, name = (each.upper() for each in found.groups() if each)
        return edge == "BEGIN", next(region for region in _LEFT_OUT if region[:4] == name[:4])

    def _ends_in(self, cells: list[Cell], region: str) -> bool:
        """Whether the next marker of this region is an end."""
        edges = (self._boundary(line) for cell in cells for line in cell.source.split("\n"))
        return next((not edge[0] for edge in edges if edge and edge[1] == region), False)

    def _gap(self, cell: Cell) -> str:
        self._say("SOLUTION")
        if cell.kind == "code":
            return self._code_gap
        had_prompt, self._has_prompt = self._has_prompt, self._is_otter
        return "" if had_prompt or cell.kind == "raw" else f"\n{self._prose_gap}\n"

    def _say(self, region: str) -> None:
        self._belongings.remark(_LEFT_OUT[region])


def _with_usual_marks(cell: Cell) -> Cell:
    """Rewrite a course's own pairs of markers as nbgrader's, where they enclose a solution."""
    lines, start, after_last_end = cell.source.split("\n"), None, 0
    for place, line in enumerate(lines if cell.kind == "code" else ()):
        if _BOUNDARY.search(line) and start is None:
            after_last_end = place + 1
        elif not (mark := _OWN_BOUNDARY.match(line)):
            continue
        elif (mark["edge"] or mark["last"] or "").upper() != "END" and not mark["slash"]:
            start = place if start is None else start
        else:
            first = _unmarked_start(lines, range(after_last_end, place)) if start is None else start
            if not all(map(_UNFILLED.fullmatch, lines[first:place])):
                lines[first] = f"{_indent(lines[first])}# BEGIN SOLUTION"
                lines[place] = "# END SOLUTION"
            start, after_last_end = None, place + 1
    return replace(cell, source="\n".join(lines))


def _unmarked_start(lines: list[str], places: range) -> int:
    """Where an answer with only its end marked begins: at the first code after its invitation."""
    invited = (place for each in _INVITATIONS for place in places if each.match(lines[place]))
    after = range(next(invited, places.start), places.stop)
    return next((place for place in after if lines[place].split("#")[0].strip()), places.stop)


def _split_at_fences(cell: Cell) -> Iterator[Cell]:
    """Split Otter's fenced settings out of a Markdown cell, as the raw cells they stand for."""
    pieces = _OTTER_FENCE.split(cell.source) if cell.kind == "markdown" else [cell.source]
    for place, piece in enumerate(pieces):
        yield replace(cell, source=piece, kind="raw" if place % 2 else cell.kind)


def _is_solution(cell: Cell) -> bool:
    """Whether a whole cell is a solution. nbgrader's placeholder for the student is not one."""
    if re.search(r"YOUR CODE HERE\s+raise NotImplementedError\S*\s*$", cell.source, re.MULTILINE):
        return False
    is_loaded = cell.kind == "code" and _LOADED_SOLUTION.match(cell.source)
    return bool(cell.setting("nbgrader", "solution") or cell.tags & _SOLUTION_TAGS or is_loaded)


def _simple_statements(code: str) -> Iterator[tuple[int, int]]:
    """The places of the first and last lines of each statement that holds no others."""
    for node in ast.walk(parsed_past_magics(code) or ast.Module([], [])):
        is_prompt = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.stmt) and not (hasattr(node, "body") or is_prompt):
            yield node.lineno - 1, (node.end_lineno or node.lineno) - 1


def _blanked(line: str, ending: str) -> str:
    """`y = x * x` becomes `y = ...`, and `if x > 0:` becomes `if ...:`."""
    opening = _OPENING.match(line.strip())
    kept = opening[0] if opening and opening[0].count("(") == opening[0].count(")") else ""
    is_header = kept.startswith(("if ", "elif ", "while ", "for "))
    if ending == ":" and not is_header:
        return _LOOSE_SOLUTION_LINE.sub("", line).rstrip()
    return f"{_indent(line)}{kept}...{':' if is_header else ending * (ending == ',')}"


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
