"""Find changes to the helper code that a starter provides, since they may cause a failure."""

import ast
from copy import deepcopy

from ..exercise.exercise import Exercise
from ..exercise.patching import patched
from ..exercise.source import Definition, find, source_of
from ..runner.program import Program
from ..words import say
from .grade import Verdict


def changed_parts(exercise: Exercise, code: list[ast.stmt]) -> list[str]:
    """The given functions, classes and methods that `code` has in another form."""
    graded = {target for each in exercise.functions.values() for target in each.targets}
    changed = []
    for name, original in exercise.definitions.items():
        given = ast.parse(source_of(original)).body
        parts = [name]
        if name in exercise.written:
            members = given[0].body if isinstance(given[0], ast.ClassDef) else []
            methods = (
                f"{name}.{each.name}" for each in members if isinstance(each, ast.FunctionDef)
            )
            parts = [each for each in dict.fromkeys(methods) if each not in graded]
        changed += [each for each in parts if _meaning(code, each) != _meaning(given, each)]
    return changed


def _meaning(code: list[ast.stmt], name: str) -> str | None:
    """Docstrings don't count, since an author may improve one after a student has saved it."""
    if not (node := deepcopy(find(code, name))):
        return None
    for each in ast.walk(node):
        if isinstance(each, Definition) and ast.get_docstring(each) is not None:
            del each.body[0]
    return ast.dump(node)


def blame_changes(exercise: Exercise, program: Program, verdicts: list[Verdict]) -> None:
    """Where a failing case passes once some given code is put back, the verdict says so."""
    failures = [(each, each.shown.case) for each in verdicts if each.shown]
    for part in changed_parts(exercise, program.tree.body):
        from ..exercise.scenario import right_version

        try:
            original = right_version(exercise, part, program.names, lambda: None)
        except Exception:  # The student has removed something that it needs.
            continue
        with patched(program.names, {part: original}), program.output.recording(aloud=False):
            for verdict, case in failures:
                suite = verdict.suite
                if suite.attempt(suite.function.theirs(program), case, program).passed:
                    verdict.mistake = None
                    verdict.notes.insert(0, say("training.given_at_fault", name=part))


def changes_to_suspect(exercise: Exercise, program: Program) -> list[str]:
    """List the changed helpers. A project is too slow to retrain with each one restored."""
    names = ", ".join(f"`{part}`" for part in changed_parts(exercise, program.tree.body))
    return [say("training.given_changed", names=names)] if names else []
