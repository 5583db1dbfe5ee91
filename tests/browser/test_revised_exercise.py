"""A teacher adds a function to an exercise that a student has passed."""

from playwright.sync_api import expect

from support.authoring import FRONT, course
from support.cells import Cell
from support.deploys import EXERCISE, PROSE
from support.sites import built

CUBE = '''

@exercise.solution
def cube(x):
    """x to the power 3."""
    return x**3


cube.case("two", x=2)
'''
OWN = "def double(x): return x + x  # Mine."


def test_the_pass_stands_and_the_new_starter_joins_the_students_code(student, server, tmp_path):
    def publish(name, exercise):
        files = {"c/1-a/lesson.md": FRONT + PROSE, "c/1-a/exercise.py": exercise}
        server.sites["/"] = dict(built(course(tmp_path / name, files)).files)
        return Cell(student.open(f"{server.origin}/c/a/").page)

    assert publish("first", EXERCISE).run(OWN) == "passed"
    cell = publish("second", EXERCISE + CUBE)
    standing = cell.root.locator(".standing")
    expect(standing).to_contain_text("You passed an earlier version")
    expect(cell.results).to_contain_text("cube is new since you passed")
    expect(cell.root.locator(".run-status")).to_contain_text("The exercise has changed")

    cell.button("Add what is missing to my code").click()
    expect(cell.editor).to_contain_text("x to the power 3.")
    cell.finished()
    assert cell.code.startswith(f"{OWN}\n\n\ndef cube(x):")
    assert cell.run(f"{OWN}\ncube = lambda x: x * x * x") == "passed"
    expect(standing).to_have_text("You have passed this exercise.")
