"""Test a course's labs, exercises and snippets, under the same Pyodide that students get."""

import time
from pathlib import Path
from typing import Any

from ...core.exercise.function import TIME_LIMIT
from ...core.messages import Json
from ...core.messages.authoring import ExerciseProof, LabProof
from ..faults import Faults
from ..records.blocks import ExerciseBlock, LabBlock, QuestionBlock, SnippetBlock
from ..records.compiled import Site
from ..runtime.host import Host, Request
from .giveaways import giveaways
from .twin_options import twin_options

_PROOF_SECONDS = 120


def check_site(site: Site, host: Host) -> None:
    """Raises CourseError with every fault, and adds to the course's warnings."""
    prover = _Prover(site.course.root, host)
    proven_snippets = set()
    questions: list[QuestionBlock] = []
    for lesson, compiled in site.lessons.items():
        for source, line, message in compiled.loose_ends:
            prover.faults.add(Path(source), line, message)
        compiled.mount(host)
        for lab in compiled.labs:
            prover.lab(lab)
        for exercise in compiled.exercises:
            prover.exercise(exercise, lesson.file.with_name(f"{exercise['id']}.py"))
        for snippet in compiled.snippets:
            same = (snippet["code"], *compiled.wheels, *compiled.data.items())
            if same not in proven_snippets and not snippet["cell"]:
                proven_snippets.add(same)
                prover.snippet(snippet)
        prover.cells([snippet for snippet in compiled.snippets if snippet["cell"]])
        questions += compiled.predictions + compiled.questions
    # Two labs in one file can report the same warning, so drop the duplicates.
    about_labs = dict.fromkeys(prover.warnings)
    site.course.warnings += [*about_labs, *giveaways(questions), *twin_options(questions)]
    prover.faults.raise_if_any()


class _Prover:
    def __init__(self, root: Path, host: Host) -> None:
        self.faults, self.warnings = Faults(), Faults()
        self._root, self._host = root, host

    def _ask(self, request: Request, file: Path, line: int) -> Any:
        reply = self._host.ask(request, time_limit=_PROOF_SECONDS)
        return self.faults.unless_failed(reply, self._root, file, line)

    def lab(self, block: LabBlock) -> None:
        place = Path(block["file"]), block["line"]
        proof: LabProof | None = self._ask({"op": "check_lab", "lab": block["id"]}, *place)
        for error in proof["errors"] if proof else ():
            self.faults.add_python_error(error, self._root, *place)
        for warning in proof["doubts"] if proof else ():
            self.warnings.add_python_error(warning, self._root, *place)

    def exercise(self, block: ExerciseBlock, file: Path) -> None:
        request: Request = {"op": "check_exercise", "file": block["id"]}
        started = time.monotonic()
        proof: ExerciseProof | None = self._ask(request, file, 1)
        for fault in proof["faults"] if proof else ():
            self.faults.add(file, fault["line"], fault["message"])
        # The proof includes a run of the solution, so the solution needs timing by itself only if
        # the whole proof went over the time limit.
        if proof and time.monotonic() - started > block["time_limit"]:
            self._solution_in_time(block, file)

    def _solution_in_time(self, block: ExerciseBlock, file: Path) -> None:
        request: Request = {"op": "run", "exercise": block["id"], "code": block["solution"]}
        reply = self._host.ask(request, time_limit=block["time_limit"])
        # A reply has no status if the time ran out before the solution was reached.
        if reply.get("status", "stopped") == "stopped" and not reply.get("held"):
            message = (
                f"The solution is stopped after {block['time_limit']:g} seconds, as a student's "
                "would be. Give it less to do, or raise the exercise's time_limit."
            )
            self.faults.add(file, 1, message)

    def snippet(self, block: SnippetBlock) -> None:
        request: Request = {"op": "run", "exercise": None, "code": block["code"]}
        self._judge(block, self._host.ask(request, time_limit=TIME_LIMIT))

    def cells(self, blocks: list[SnippetBlock]) -> None:
        """Run the cells in order, and report the first that fails without being allowed to."""
        codes, place = [block["code"] for block in blocks], 0
        if codes:
            self._host.ask({"op": "import_ahead", "cells": codes})
        while place < len(codes):
            request: Request = {
                "op": "run",
                "exercise": None,
                "code": codes[place],
                "above": codes[:place],
            }
            reply = self._host.ask(request, time_limit=TIME_LIMIT)
            if "behind" in reply:
                place -= 1
            elif reply.get("status") == "passed":
                place += 1
            elif blocks[place]["may_fail"] and codes[place]:
                codes[place] = ""  # The page puts an empty cell in its place, too.
            else:
                return self._judge(blocks[place], reply)
        return None

    def _judge(self, block: SnippetBlock, reply: Json) -> None:
        if reply.get("status") != "passed":
            unplaced = {"line": 0, "message": reply.get("advice") or "Python crashed"}
            mark: Json = next(iter(reply.get("marks", [])), unplaced)
            cause = mark["message"].rstrip(".")
            kind, word = ("cell", "cell") if block["cell"] else ("snippet", "run")
            message = (
                f"This {kind} stops here: {cause}. Correct it, or drop `{word}` to only show it."
            )
            self.faults.add(Path(block["file"]), block["line"] + mark["line"], message)
