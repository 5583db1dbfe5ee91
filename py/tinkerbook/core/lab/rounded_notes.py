"""Warn an author of a task's note that rounds a number so that the goal seems to be met."""

from collections import defaultdict
from collections.abc import Iterator

from ..numbers import apart_from
from .notes import NUMBER, numbers_in, written_out
from .session import Session
from .tasks import NotYet, Task


class NoteWatcher:
    """Finds notes that format a number without `show`, and so can round it to the task's goal."""

    def __init__(self) -> None:
        self._notes: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(dict)

    def watch(self, session: Session, task: Task) -> None:
        with apart_from(()) as shown:
            verdict = session.verdict(task, session.state)
        if isinstance(verdict, NotYet):
            wording = NUMBER.sub("#", verdict.message)
            self._notes[task.id, wording][verdict.message] = written_out(verdict.message, shown)

    def warnings(self, tasks: dict[str, Task]) -> Iterator[tuple[Task, str]]:
        for (name, _), notes in self._notes.items():
            fixed = set.intersection(*map(set, notes.values()))
            measured = {number for numbers in notes.values() for number in numbers} - fixed
            goals = measured & {0, *fixed, *numbers_in(tasks[name].text)}
            if goals and not all(number.is_integer() for number in measured):
                note = next(note for note, numbers in notes.items() if goals & set(numbers))
                remedy = "Write its number with show(), which never rounds to a goal."
                yield tasks[name], f"The note “{note}” may read as if the goal were met. {remedy}"
