"""What the report reads of a saved record. It mirrors site/src/progress/store/format.ts."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, model_validator
from pydantic.alias_generators import to_camel

Count = Annotated[int, Field(ge=0)]
# Milliseconds since 1970, up to the year 3000.
Time = Annotated[int, Field(ge=0, le=32_503_680_000_000)]
UNKNOWN = 0
"""Stands for a time that format 1 did not record."""


class Saved(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)

    @model_validator(mode="before")
    @classmethod
    def _in_todays_format(cls, fields: Any, info: ValidationInfo) -> Any:
        is_old = info.context == {"version": 1} and isinstance(fields, dict)
        return fields | cls._from_format_1(fields) if is_old else fields

    @staticmethod
    def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
        """The fields that have changed since."""
        return {}


def _when(happened: object) -> int | None:
    return UNKNOWN if happened else None


class Task(Saved):
    done_at: Time | None = None
    attempts: Count = 0
    hinted_at: Time | None = None
    shown_at: Time | None = None

    @staticmethod
    def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
        return {"hintedAt": _when(old.get("hinted")), "shownAt": _when(old.get("shown"))}


class Answer(Saved):
    first_right: bool
    first_at: Time
    done_at: Time | None = None

    @staticmethod
    def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
        return {"doneAt": _when(old.get("firstRight") or old.get("right"))}


class Exercise(Saved):
    passed_at: Time | None = None
    attempts: Count = 0
    attempts_to_pass: Count | None = None
    mistakes: dict[str, Count] = {}
    hints: dict[str, Time] = {}
    untimed_hints: Count = 0
    solution_seen_at: Time | None = None
    skipped: bool = False
    has_code: Annotated[bool, BeforeValidator(bool)] = Field(default=False, alias="code")

    @staticmethod
    def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
        return {
            "hints": {},
            "untimedHints": old.get("hints", 0),
            "solutionSeenAt": _when(old.get("solutionSeen")),
        }

    @property
    def hint_times(self) -> list[int]:
        return [*self.hints.values(), *[UNKNOWN] * bool(self.untimed_hints)]

    @property
    def is_tried(self) -> bool:
        """Reset leaves a record that holds only the history of the code."""
        return bool(self.model_dump(exclude_defaults=True))


class Record(Saved):
    labs: dict[str, object] = {}
    tasks: dict[str, Task]
    predictions: dict[str, object] = {}
    questions: dict[str, Answer]
    exercises: dict[str, Exercise]
    reviews: dict[str, dict[Time, bool]] = {}

    def moments(self) -> Iterator[tuple[str, int | None]]:
        """When each step was first done or answered. An import carries these over unchanged."""
        yield from ((id, task.done_at) for id, task in self.tasks.items())
        yield from ((id, answer.first_at) for id, answer in self.questions.items())
        yield from ((id, exercise.passed_at) for id, exercise in self.exercises.items())
        yield from ((id, time) for id, tries in self.reviews.items() for time in tries)
