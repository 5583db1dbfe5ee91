"""Code that lacks a part of the exercise is offered that part's starter."""

from support.exercises import bench_of, verdicts

SOURCE = """
    POWER = 3

    @exercise.solution
    def cubes(x):
        '''Return the cubes.'''
        return np.power(x, POWER)

    cubes.case("two", x=[2])

    @exercise.solution
    class Stack:
        def push(self, item):
            self.top = item

        def peek(self):
            '''Return the newest item.'''
            return self.top

    @exercise.scenario("Stack.peek")
    def newest(item):
        stack = Stack()
        stack.push(item)
        return stack.peek()

    newest.case("one", item=1)
"""
OWN = "# Mine.\nclass Stack:\n  def push(self, it):\n    self.top = it\n\nmine = 1"


def test_the_missing_parts_are_added_around_the_students_lines(tmp_path):
    bench = bench_of(tmp_path, SOURCE)
    reply = bench.run(OWN)
    assert 'data-action="fix"' in reply["html"]
    lines = iter(reply["repaired"].split("\n"))
    assert all(line in lines for line in OWN.split("\n"))
    assert reply["repaired"].startswith("import numpy as np\n") and "POWER = 3" in reply["repaired"]
    assert "np.power" not in reply["repaired"] and reply["repaired"].count("def push") == 1
    again = bench.run(reply["repaired"])
    assert verdicts(again) == {"cubes": "unwritten", "Stack.peek": "unwritten"}
    assert again["repaired"] is None


def test_a_function_that_is_only_indented_too_far_is_not_added_again(tmp_path):
    code = "class Stack:\n  def peek(self): ...\n  def cubes(x): ..."
    assert bench_of(tmp_path, SOURCE).run(code)["repaired"] is None
