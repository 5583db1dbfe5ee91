"""A failure that no author foresaw is traced to its line, by an edit that makes it pass."""

import re
from html import unescape
from textwrap import dedent

import pytest

from support.exercises import bench_of

LISTS = '''
@exercise.solution(lists=True)
def largest(values, k):
    """Return the k largest values, the largest first."""
    return sorted(values, reverse=True)[:k]

largest.case("some", values=[3, 9, 1, 9], k=3)
largest.case("none", values=[], k=0)
largest.generate(lambda rng: {"values": rng.integers(-9, 9, 6).tolist(), "k": rng.integer(0, 6)})
largest.mistake("Those are the smallest.", lambda values, k: sorted(values)[:k])

@exercise.solution(lists=True)
def count_above(values, least):
    """Return how many values are more than least."""
    return sum(each > least for each in values)

count_above.case("a tie", values=[1, 5, 7], least=5)
count_above.case("empty", values=[], least=0)
count_above.generate(lambda rng: {"values": rng.integers(0, 9, 5).tolist(), "least": 4})
'''
ARRAYS = '''
@exercise.solution
def softmax(scores):
    """Turn each row of floats into chances."""
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)

softmax.case("two rows", scores=[[1.0, 2, 3], [0, 0, 1]])
softmax.generate(lambda rng: {"scores": rng.uniform(-3, 3, (rng.integer(2, 4), rng.integer(2, 4)))})

@exercise.solution
def loss(scores, labels):
    """Return the mean of minus the log of each label's chance, for float scores."""
    return -np.log(softmax(scores)[np.arange(len(labels)), labels]).mean()

loss.case("two rows", scores=[[1.0, 2, 3], [0, 0, 1]], labels=np.array([0, 2]))
loss.generate(lambda rng: {"scores": rng.uniform(-3, 3, (3, 3)), "labels": rng.integers(0, 3, 3)})
'''
CLASSES = '''
@exercise.solution
class Value:
    def __init__(self, data, rule=None):
        self.data, self.rule = data, rule

    def __mul__(self, other):
        """Return the product, with its rule."""
        return Value(self.data * other.data, lambda grad: (grad * other.data, grad * self.data))

@exercise.scenario("Value.__mul__")
def multiply(a, b, grad):
    out = Value(a) * Value(b)
    return out.data, out.rule(grad)

multiply.case("small", a=2, b=3, grad=10)
multiply.generate(lambda rng: {name: rng.integer(-9, 9) for name in ("a", "b", "grad")})
'''
SCRIPT = '''
@exercise.script
def stairs(height):
    """Print 1, 2, and so on up to height."""
    for step in range(1, height + 1):
        print(step)

stairs.case("three", height=3)
stairs.generate(lambda rng: {"height": rng.integer(1, 9)})
'''


@pytest.fixture(scope="module")
def benches(tmp_path_factory):
    sources = {"lists": LISTS, "arrays": ARRAYS, "classes": CLASSES, "script": SCRIPT}
    return {name: bench_of(tmp_path_factory.mktemp(name), text) for name, text in sources.items()}


def causes_of(bench, code, functions=None):
    code = dedent(code).lstrip("\n")
    functions = functions or bench.run(code)["unexplained"]
    request = {"exercise": "exercise", "code": code, "earlier": {}, "functions": functions}
    return bench.ask("find_causes", **request, seconds=600)["causes"]


def marked(code):
    """The line and slip of each comment, as in `# tie`."""
    lines = enumerate(dedent(code).lstrip("\n").split("\n"), 1)
    return [(number, found[1]) for number, line in lines if (found := re.search(r"# (\w+)$", line))]


def rows(cause, element):
    found = re.findall(rf"<{element}>.*?</span> (.*?)\n</{element}>", cause["html"], re.DOTALL)
    return [unescape(each) for each in found]


COUNTING = """
def count_above(values, least):
    count = 0
    for each in values:
        if each > least:
            count += 1
    return count
"""
SLIPS = {
    "lists": [
        COUNTING.replace("> least:", ">= least:  # tie"),
        COUNTING.replace("count += 1", "count = 1  # overwrites"),
        COUNTING.replace("    return count", "        return count  # returns_early"),
        COUNTING.replace("    return count", "    print(count)  # prints"),
        COUNTING.replace("each > least:", "eahc > least:  # undefined"),
        COUNTING.replace("in values:", "in values[1:]:  # off_by_one"),
        """
        def count_above(values, least):
            größer = [1 for zähler in values if zähler >= least]  # tie
            return len(größer)
        """,
        """
        def largest(values, k):
            ordered = values.sort(reverse=True)  # result_is_none
            return ordered[:k]
        """,
        """
        def largest(values, k):
            found = []
            for _ in range(k):
                found += max(values)  # item_for_list
                values.remove(max(values))
            return found
        """,
        """
        def best(values):
            return min(values)  # function

        def largest(values, k):
            found = []
            while len(found) < k:
                found.insert(len(found), best(values))
                values.remove(max(values))
            return found
        """,
        """
        found = []
        def largest(values, k):
            for each in sorted(values)[::-1][:k]:
                found.append(each)  # kept_between_calls
            return found
        """,
    ],
    "arrays": [
        """
        import numpy as np
        def softmax(z):
            e = np.exp(z)
            return e / e.sum(axis=1)  # keepdims
        """,
        """
        import numpy as np
        def softmax(z):
            e = np.exp(z)
            return e / e.sum(axis=0, keepdims=True)  # axis
        def loss(z, y):
            p = softmax(z)
            return -np.sum(np.log([p[i, k] for i, k in enumerate(y)]))  # function
        """,
    ],
    "classes": [
        """
        class Value:
            def __init__(self, data, rule=None):
                self.data, self.rule = data, rule

            def __mul__(self, b):
                def back(g):
                    return g * b.data, g * b.data  # variable
                return Value(self.data * b.data, back)
        """,
    ],
    "script": [
        """
        height = 3
        for n in range(1, height):  # off_by_one
            print(n)
        """,
    ],
}


@pytest.mark.parametrize(("name", "code"), [(k, code) for k in SLIPS for code in SLIPS[k]])
def test_a_slip_is_named_at_its_line(benches, name, code):
    found = causes_of(benches[name], code)
    assert [(each["line"], each["slip"]) for each in found] == marked(code)


def test_the_edit_is_kept_for_the_hint_and_has_no_needless_brackets(benches):
    [cause] = causes_of(benches["lists"], COUNTING.replace("> least", "> least - 1"))
    told, _, _ = cause["html"].partition("<details>")
    assert "least - 1" in told and "each &gt; least:" not in told
    assert rows(cause, "del") == ["        if each > least - 1:"]
    assert rows(cause, "ins") == ["        if each > least:"]


def test_two_slips_are_mended_together(benches):
    code = COUNTING.replace(">", ">=").replace("count = 0", "count = 1")
    [cause] = causes_of(benches["lists"], code)
    assert "after 2 small changes" in cause["html"]
    assert rows(cause, "ins") == ["    count = 0", "        if each > least:"]


def test_a_named_mistake_and_an_unwritten_function_need_no_search(benches):
    code = "def largest(values, k):\n    return sorted(values)[:k]\ndef count_above(v, least): ..."
    assert benches["lists"].run(code)["unexplained"] == []


def test_code_that_loops_for_ever_has_a_cause_too(benches):
    code = """
    def largest(values, k):
        found = []
        while k > 0:
            found.append(max(values))
            values.append(values.pop(values.index(max(values))) - 99)
        k -= 1  # not_indented
        return found
    """
    [cause] = causes_of(benches["lists"], code, ["largest"])
    assert [(cause["line"], cause["slip"])] == marked(code)


def test_an_error_in_an_experiment_is_traced_and_the_experiment_is_not_run_again(benches, capfd):
    code = COUNTING.replace("    count = 0\n", "") + "print('hi')\ncount_above([9], 1)"
    functions = benches["lists"].run(code)["unexplained"]
    capfd.readouterr()
    [cause] = causes_of(benches["lists"], code, functions)
    assert (cause["line"], cause["slip"]) == (4, "no_first_value")
    assert capfd.readouterr().out == ""


def test_a_wrong_plan_is_not_mended_by_pasting_in_the_solution(benches):
    code = """
    def largest(values, k):
        found = []
        for each in values:
            if each > k:
                found.append(each)
        return found
    """
    assert causes_of(benches["lists"], code) == []


def test_a_function_that_is_right_is_not_blamed_for_one_that_it_calls(benches):
    code = """
    import numpy as np
    def softmax(z):
        return np.exp(-z) / np.exp(-z).sum(1)[:, None]
    def loss(z, y):
        return -np.mean(np.log(softmax(z)[range(len(y)), y]))
    """
    found = causes_of(benches["arrays"], code, ["softmax", "loss"])
    assert [(each["function"], each["line"]) for each in found] == [("softmax", 3)]


def test_the_students_text_stays_text(benches):
    code = COUNTING.replace("> least", ">= least + 0 * len('<img>`')")
    [cause] = causes_of(benches["lists"], code)
    assert "<img" not in cause["html"] and "&lt;img&gt;" in cause["html"]
