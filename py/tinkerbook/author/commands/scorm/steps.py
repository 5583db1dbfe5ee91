"""List a SCORM package's steps, each with the short code that records it as done in the LMS."""

import base64
import hashlib
from collections import Counter
from typing import TypedDict

from ...faults import SetupError
from ...records.outline import Outline

# SCORM 1.2 stores 4,096 characters: one for the format, and five for each step done (lms/ticks.ts).
MOST_STEPS = 4095 // 5


class PackedStep(TypedDict):
    """As Step in lms/contract.ts."""

    lesson: str
    section: str
    id: str
    codes: list[str]
    required: bool


def steps_of(outline: Outline) -> list[PackedStep]:
    steps: list[PackedStep] = [
        {
            "lesson": lesson.id,
            "section": section,
            "id": step.id,
            "codes": [
                _code(f"{address} {section} {name}")
                for address in [lesson.id, *lesson.formerly]
                for name in [step.id, *step.formerly]
            ],
            "required": not step.optional,
        }
        for lesson in outline.lessons
        for section in lesson.required
        for step in getattr(lesson, section)
    ]
    if len(steps) > MOST_STEPS:
        raise SetupError(
            f"These lessons have {len(steps)} tasks, exercises and questions, and SCORM 1.2 has "
            f"room for {MOST_STEPS}: pack a chapter at a time, with --only."
        )
    uses = Counter(code for step in steps for code in set(step["codes"]))
    if twins := [f"{s['lesson']} {s['id']}" for s in steps if any(uses[c] > 1 for c in s["codes"])]:
        raise SetupError(
            f"The LMS could not tell {' from '.join(twins[:2])}: pack them apart, or give one "
            "of them another id."
        )
    return steps


def _code(name: str) -> str:
    """It depends on the ids alone, so ticks outlast a new version of the package."""
    return base64.urlsafe_b64encode(hashlib.sha256(name.encode()).digest()[:3]).decode()
