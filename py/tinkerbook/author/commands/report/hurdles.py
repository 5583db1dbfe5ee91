"""Count which steps and mistakes gave the most students trouble."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...records.outline import LessonOutline, Step
from .records import UNKNOWN
from .students import LessonWork

MANY_RUNS = 5


@dataclass
class Hurdle:
    lesson: LessonOutline
    text: str
    held_up: int = 0
    reached: int = 0
    # How many students showed each sign of trouble, by the key of its words.
    signs: Counter[str] = field(default_factory=Counter)


# The signs that a student had trouble with a step, or None if they never reached it.
Signs = dict[str, bool] | None


def _came_before(helps: Iterable[int | None], successes: Iterable[int | None]) -> bool:
    """Help that a student looks at after succeeding is no sign of trouble."""
    first = min((time for time in successes if time is not None), default=math.inf)
    return any(time is not None and time <= first for time in helps)


def task_signs(work: LessonWork, step: Step) -> Signs:
    copies, done = work.task(step.id), work.is_done("tasks", step.id)
    undone = [id for id in work.lesson.required["tasks"] if not work.is_done("tasks", id)]
    stopped_here = work.used_a_lab and undone[:1] == [step.id]
    if not copies and not stopped_here:
        return None
    ticks = [task.done_at for task in copies]
    return {
        "report.not_done": not done,
        "report.hinted": _came_before((task.hinted_at for task in copies), ticks),
        "report.shown": _came_before((task.shown_at for task in copies), ticks),
        "report.retried": any(task.attempts > 1 for task in copies),
    }


def exercise_signs(work: LessonWork, step: Step) -> Signs:
    if not (copies := work.exercise(step.id)):
        return None
    done, passes = work.is_done("exercises", step.id), [each.passed_at for each in copies]
    hints = [time for each in copies for time in each.hint_times]
    looks = [each.solution_seen_at for each in copies]
    runs = [each.attempts_to_pass or each.attempts for each in copies]
    if done and not hints:
        # Format 1 did not record when the solution was seen. Without hints only a pass reveals it,
        # so this student saw it after passing.
        looks = [time for time in looks if time != UNKNOWN]
    return {
        "report.not_done": not done,
        "report.hinted": _came_before(hints, passes),
        "report.shown": _came_before(looks, passes),
        "report.many_runs": max(runs) > MANY_RUNS,
    }


def question_signs(work: LessonWork, step: Step) -> Signs:
    if not (answers := work.answers(step.id)):
        return None
    return {
        "report.wrong_first": not answers[0].first_right,
        "report.not_done": not work.is_done("questions", step.id),
    }


def signs_in(work: LessonWork) -> Iterator[tuple[str, Step, Signs]]:
    lesson = work.lesson
    yield from (("tasks", step, task_signs(work, step)) for step in lesson.tasks)
    yield from (("exercises", step, exercise_signs(work, step)) for step in lesson.exercises)
    yield from (("questions", step, question_signs(work, step)) for step in lesson.questions)


class Hurdles:
    """Totals for the class, added one student at a time so that no one's work stays in memory."""

    def __init__(self) -> None:
        self._steps: dict[tuple[str, str, str], Hurdle] = {}
        self._mistakes: Counter[tuple[str, str, str]] = Counter()

    def count(self, work: LessonWork) -> None:
        lesson = work.lesson
        for section, step, signs in signs_in(work):
            key = lesson.id, section, step.id
            hurdle = self._steps.setdefault(key, Hurdle(lesson, step.text))
            if signs:
                hurdle.reached += 1
                hurdle.held_up += any(signs.values())
                hurdle.signs.update(sign for sign, seen in signs.items() if seen)
        for step in lesson.exercises:
            met = {
                text for each in work.exercise(step.id) for text, n in each.mistakes.items() if n
            }
            self._mistakes.update((lesson.id, step.id, text) for text in met)

    def worst_steps(self) -> list[Hurdle]:
        return _worst(self._steps.values())

    def worst_mistakes(self) -> list[Hurdle]:
        def hurdle(lesson: str, exercise: str, text: str, count: int) -> Hurdle:
            step = self._steps[lesson, "exercises", exercise]
            return Hurdle(step.lesson, text.replace("`", ""), count, step.reached)

        return _worst(hurdle(*key, count) for key, count in sorted(self._mistakes.items()))


def _worst(hurdles: Iterable[Hurdle], count: int = 10) -> list[Hurdle]:
    real = [hurdle for hurdle in hurdles if hurdle.held_up]
    return sorted(real, key=lambda hurdle: (-hurdle.held_up, hurdle.reached))[:count]
