"""Measures a lab on a phone: what is in sight together, and whether anything moves."""

from contextlib import contextmanager
from pathlib import Path

SCRIPT = Path(__file__).with_name("phone.js").read_text(encoding="utf-8")
# What a keyboard leaves of a screen of 640 px.
ABOVE_KEYBOARD = 340


def _calling(name):
    return f"(it, given) => {{ if (!window.phone) {{ {SCRIPT} }} return phone.{name}(it, given) }}"


REACH = _calling("reach")
_WATCH_THE_FIRST = f"([it]) => it ? ({_calling('watch')})(it) : 'absent'"


@contextmanager
def measured(control):
    """Around one move in a lab. The task, a figure and the control stay in sight, and still."""
    # `evaluate` waits for the control, which takes thrice the messages and is seldom needed.
    while (name := control.evaluate_all(_WATCH_THE_FIRST)) == "absent":
        control.wait_for(state="attached")
    yield
    if name:
        faults = control.page.evaluate("phone.report()")
        assert not faults, f"On a phone, using {name}: {faults}"


def survey(lab):
    """Each control of a lab can be in sight along with its task and a figure."""
    faults = lab.evaluate(_calling("survey"))
    assert not faults, f"On a phone, in {lab.get_attribute('id')}: {faults}"


def survey_task(task, record):
    """All that the task needs is in sight unscrolled, also with its hint or a keyboard open."""
    uses = sorted({event["name"] for event in record["events"] if "name" in event})
    faults = task.evaluate(_calling("surveyTask"), {"uses": uses, "aboveKeyboard": ABOVE_KEYBOARD})
    assert not faults, f"On a phone, in the task {record['id']}: {faults}"
