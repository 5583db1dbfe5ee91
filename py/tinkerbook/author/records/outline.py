"""A course's outline: its lessons and their steps. Progress is counted against it."""

from pydantic import BaseModel, Field


class Step(BaseModel):
    """A task, an exercise or a question, with its wording as plain text."""

    id: str
    text: str
    optional: bool = False
    formerly: list[str] = []


class LessonOutline(BaseModel):
    id: str
    number: str
    title: str
    is_review: bool = False
    """A chapter's review, which is not counted among the lessons."""
    formerly: list[str] = []
    tasks: list[Step] = []
    exercises: list[Step] = []
    questions: list[Step] = []

    @property
    def chapter(self) -> str:
        return self.id.partition("/")[0]

    @property
    def addresses(self) -> list[str]:
        """The lesson's current address, then its former ones."""
        return [self.id, *self.formerly]

    @property
    def required(self) -> dict[str, list[str]]:
        """The ids that finish the lesson, by the section of a saved record that has them."""
        sections = {"tasks": self.tasks, "exercises": self.exercises, "questions": self.questions}
        return {
            section: [step.id for step in steps if not step.optional]
            for section, steps in sections.items()
        }


class Outline(BaseModel):
    title: str
    language: str = Field(pattern=r"^[a-z]{2,3}$")
    lessons: list[LessonOutline]
    is_partial: bool = False
    """Built with `--only`, so a lesson that it lacks may still be in the course."""
    words: dict[str, str] = {}
    """The course's own words for the class report."""

    def as_json(self) -> bytes:
        return self.model_dump_json().encode()
