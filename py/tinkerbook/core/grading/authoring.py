"""What the build asks about an exercise: how it looks on the page, and whether it is sound."""

import ast
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from ..exercise.exercise import Exercise
from ..exercise.imported_names import earlier_lessons
from ..exercise.source import definition, find, first_line
from ..exercise.starter import solution, starter
from ..faults import LessonError
from ..lesson import Lesson
from ..results.values import is_frame, leaves, plain
from ..runner.cells import modules_in
from ..runner.errors import diagnose
from ..runner.program import Program
from .cases import Suite
from .feedback import advice
from .grade import Grader, Verdict, project_to_train
from .loading import prepared, sealed
from .written_calls import call_source

if TYPE_CHECKING:
    from ..messages.authoring import ExerciseDescription, ExerciseProof, ExerciseRequest

Fault = tuple[int, str]

_NO_DOCSTRING = "{} has no docstring, so the starter won't say what to write. Add one."


def describe(lesson: Lesson, request: "ExerciseRequest") -> "ExerciseDescription":
    exercise, suites = prepared(lesson, request["file"])
    functions = exercise.functions.values()
    return {
        "starter": starter(exercise, _opening(suites)),
        "solution": solution(exercise, _opening(suites)),
        "time_limit": exercise.time_limit,
        "functions": list(exercise.functions),
        "hints": [{"function": f.name, "text": text} for f in functions for text in f.hints],
        "builds_on": earlier_lessons(exercise),
        "downloads": bool(exercise.foundations or exercise.on_a_laptop),
        "trains": any(each.trains for each in functions),
    }


def _opening(suites: list[Suite]) -> str:
    """A script starts with the variables of its first case."""
    scripts = (suite for suite in suites if suite.function.is_script and suite.cases)
    return next((call_source(each.function, each.cases[0].arguments) for each in scripts), "")


def check(lesson: Lesson, request: "ExerciseRequest") -> "ExerciseProof":
    exercise, suites = prepared(lesson, request["file"])
    with sealed(lesson, exercise):
        faults = [each for suite in suites for each in (*_in_parts(suite), *_in_mistakes(suite))]
        faults += _as_a_student(exercise, suites)
    faults += _in_written(exercise)
    faults += _on_a_laptop(exercise)
    return {"faults": [{"line": line, "message": text} for line, text in sorted(set(faults))]}


def _in_written(exercise: Exercise) -> Iterator[Fault]:
    for function in exercise.left_to_scenarios:
        if function.cases or function.pictures or function.hints or function.mistakes:
            yield (
                function.line,
                f"A scenario grades {function.name}, so no student would see its own cases, hints, "
                "mistakes or pictures. Give them to the scenario, or put a case above that.",
            )
        for rule in function.rules:
            yield rule.line, f"A scenario grades {function.name}. Give this rule to the scenario."
    targets = {target for each in exercise.functions.values() for target in each.targets}
    for name, code in exercise.written.items():
        nodes = {each: node for each in targets if (node := find([definition(code)], each))}
        if not nodes:
            remedy = f'Add @exercise.scenario("{name}.METHOD"), or mark it with @exercise.given.'
            yield definition(code).lineno, f"Nothing grades {name}. {remedy}"
        for target, node in nodes.items():
            if not ast.get_docstring(node):
                yield first_line(node), _NO_DOCSTRING.format(target)


def _on_a_laptop(exercise: Exercise) -> Iterator[Fault]:
    if main := exercise.on_a_laptop:
        from ..exercise.one_file import one_file

        imported = modules_in(ast.parse(one_file(exercise, {}, solution(exercise))))
        if "tinkerbook" in {module.partition(".")[0] for module in imported}:
            yield (
                main.__code__.co_firstlineno,
                "The downloaded program would import tinkerbook, which a laptop lacks. Use plain "
                "NumPy here, in the starter and in the lessons that it builds on.",
            )


def _in_parts(suite: Suite) -> Iterator[Fault]:
    function = suite.function
    name, line = function.solution.__name__, function.line
    if function.is_script and not function.solution.__doc__:
        yield line, _NO_DOCSTRING.format(name)
    if not function.named_cases():
        yield line, f'{name} has no named case. Add one with {name}.case("...", ...).'
    if function.scoring:
        return
    if not (function.has_one_outcome or any(case.name is None for case in suite.cases)):
        yield line, f"{name} could be passed by copying the shown answers. Add @{name}.generate."
    if function.raises and not any(case.expects_error for case in suite.cases):
        yield line, f"{name} raises nothing in any case. Add a case in which it does."
    for case in suite.cases:
        values = (x for x in leaves(case.expected) if not is_frame(x))
        floats = [x for x in values if np.asarray(x).dtype.kind == "f"]
        if plain(case.expected) is None or any(np.isnan(x).any() for x in floats):
            yield (
                case.line,
                f"{name} returns None or nan for this case. Change one or the other. To grade "
                "what it prints, give it prints=True.",
            )


def _in_mistakes(suite: Suite) -> Iterator[Fault]:
    for mistake, trials in suite.mistakes:
        line = mistake.line
        match = suite.recognise(trials)
        if typo := next((t.error for t in trials if isinstance(t.error, NameError)), None):
            yield line, f"This mistake raises NameError: {typo}. Correct the name."
        elif match is None:
            yield line, "This mistake passes every case. Add a case on which it is wrong."
        elif match[0].message != mistake.message:
            other = match[0].line
            yield (
                line,
                f"This mistake gives the same results as the one on line {other}, so its "
                "message would never show. Add a case that tells them apart, or merge them.",
            )


def _graded(code: str, exercise: Exercise, suites: list[Suite]) -> tuple[Program, list[Verdict]]:
    program = Program(code)
    grader = Grader(program, suites)
    with program.running(), program.output.recording(aloud=False):
        if exercise.foundations:
            from ..exercise.earlier import install

            install(exercise, {}, program)
        grader.execute()
        verdicts = grader.grade()
        if project := project_to_train(verdicts):
            from .training import Training

            trained = Training(project, program).advance()
            verdicts = [trained if trained and v.suite is project else v for v in verdicts]
        grader.draw(verdicts)
    return program, verdicts


def _as_a_student(exercise: Exercise, suites: list[Suite]) -> Iterator[Fault]:
    program, verdicts = _graded(solution(exercise, _opening(suites)), exercise, suites)
    for verdict in verdicts:
        if verdict.breaches:
            for rule in (each.rule for each in verdict.breaches):
                verb = "never calls" if rule.is_required else "calls"
                yield (
                    rule.line,
                    f"The solution of {verdict.name} breaks this rule, since it {verb} "
                    f"{' or '.join(rule.names)}. Change the solution or the rule.",
                )
        elif verdict.state == "failed":
            yield (
                verdict.suite.function.line,
                f"{verdict.name} fails when typed into the editor. {' '.join(advice(verdict))} "
                "Mark any helper it calls with @exercise.given, and keep it free of randomness.",
            )
        elif verdict.state == "passed":
            yield from _in_calls(program, verdict.suite)
            for picture, error in verdict.undrawn:
                yield (
                    picture.__code__.co_firstlineno,
                    f"This picture can't be drawn: {type(error).__name__}: {error}. "
                    "It must return a list of view parts.",
                )
    for verdict in _graded(starter(exercise, _opening(suites)), exercise, suites)[1]:
        names = {target.partition(".")[0] for target in verdict.suite.function.targets}
        is_given = not (verdict.suite.function.is_script or names & exercise.written.keys())
        if verdict.state in ("passed", "waiting") and not is_given:
            yield (
                verdict.suite.function.line,
                f"The starter already passes {verdict.name}. Leave a `...` in its skeleton.",
            )


def _in_calls(program: Program, suite: Suite) -> Iterator[Fault]:
    from ..exercise.observed import at_console

    function = suite.function
    for case in () if function.scoring else suite.cases:
        try:
            console = at_console(case.typed or (), program)
            with program.running(), program.output.recording(aloud=False), console:
                program.execute_beside(call_source(function, case.arguments))
        except LessonError as error:
            yield case.line, str(error)
        except PermissionError:
            continue  # It reads a file that judges a project, which only the exercise may ask for.
        except Exception as error:
            if case.expects_error and case.expected.accepts(error):
                continue
            yield (
                case.line,
                f"A student could not copy and run this case: {diagnose(error).last_line}. Use "
                "arrays, numbers, text, containers of those, and functions that stand alone.",
            )
