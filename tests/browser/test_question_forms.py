"""Every form of question that Python defines works from its Markdown to its saved answer."""

from typing import get_args

from playwright.sync_api import expect

from support.authoring import FRONT, course
from support.sites import built, compiled
from tinkerbook.core.messages.questions import QuestionForm

OPTIONS = "- [x] 2\n  > Yes.\n- [ ] 3\n  > No."
# What follows the question's id, and its options.
EXAMPLES = {
    "choice": ("", OPTIONS),
    "multiple": ("multiple", OPTIONS),
    "order": ("order", "1. a\n   > A.\n2. b\n   > B.\n3. c\n   > C."),
    "number": ("tolerance=0.1", OPTIONS),
    "text": ("text", OPTIONS),
}


def test_each_form_can_be_answered_and_is_still_answered_on_return(tmp_path, student, server):
    forms = list(get_args(QuestionForm))
    assert sorted(EXAMPLES) == sorted(forms), "Add an example of each form above."
    blocks = [":::: question {} {}\nWhich?\n\n{}\n::::".format(f, *EXAMPLES[f]) for f in forms]
    site = built(course(tmp_path, {"c/1-a/lesson.md": FRONT + "\n\n".join(blocks) + "\n"}))
    questions = compiled(site, "c/a").questions
    assert [question["form"] for question in questions] == forms

    server.sites["/forms/"] = dict(site.files)
    student.open(f"{server.origin}/forms/c/a/")
    for question in questions:
        student.answer_rightly(question)
    student.page.reload()
    for form in forms:
        expect(student.ready().question(form)).to_have_attribute("data-result", "right")
        expect(student.question(form).locator("[data-explains]:visible").first).to_be_visible()
