"""Options that come out the same once their values are computed."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ..faults import Fault
from ..reading.questions import TYPED_FORMS
from ..records.blocks import QuestionBlock


def twin_options(questions: list[QuestionBlock]) -> Iterator[Fault]:
    """In a typed question that is a fault, which the question's own proof reports."""
    for question in questions:
        if question["form"] in TYPED_FORMS:
            continue
        for text, count in Counter(option["text"] for option in question["options"]).items():
            if text and count > 1:
                message = (
                    f"Two of this question's options both read “{text}”. Choose numbers that keep "
                    "them apart, or remove one."
                )
                yield Fault(Path(question["file"]), question["line"], message)
