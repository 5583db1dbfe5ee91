"""Advice names a cause only when the real values show it, and else says only what is certain."""

# A case reads best on one line.
# ruff: noqa: E501

import sys

import pytest

from support.exercises import bench_for, bench_of, text_of

ARRAYS = "import numpy as np\nX, v = np.ones((3, 2)), np.ones(3)\n"
NODE = """\
class Node:
    def __init__(self, data=0, rule=None):
        self.data, self.rule = data, rule
    def __matmul__(self, other):
        return Node(self.data @ other.data)
"""
IN_PLACE = "makes its change in place and returns None, so call it on a line of its own."
PRODUCT = "In a matrix product, each row on the left must be as long as each column on the right."
CSV = (
    "DictReader was given the string text, so it takes each character for a line. "
    "Give it an open file, or the text’s .splitlines()."
)

# fmt: off
ADVICE = {
    "values = [2, 1]\nv = values.sort()\nv[0]": f"v is None here, so it has no items to take with [ ]. Line 2 sets it: v = values.sort(). .sort() {IN_PLACE} sorted(...) gives a new, sorted list.",
    "a = []\nfor n in (1, 2):\n    a = a.append(n)": f"a is None here, so it has nothing called append. Line 3 sets it: a = a.append(n). .append() {IN_PLACE}",
    "a = [1].reverse()\na = None\nlen(a)": "a is None here, so it has no length. Line 2 sets it: a = None.",
    "a = None\nif a:\n    a = [1].reverse()\nlen(a)": "a is None here, so it has no length.",
    "def f(rule=None):\n    rule(1)\nf()": "rule is None here, so it can’t be called.",
    NODE + "Node().data + 1\nn = Node()\nn.rule(1)": "n.rule is None here, so it can’t be called.",
    "def f(): 1\nf() + 1": "+ does not work between f() (None) and a whole number. f has no return with a value.",
    "def f(x):\n    if x: return 1\ny = f(0)\n-y": "y is None here, where a number is needed. Line 3 sets it: y = f(0). f has a path that ends without returning a value, and that gives None.",
    "d = {}\nn = d.get(1)\n1 in n": "n is None here, so in can’t look inside it. Line 2 sets it: n = d.get(1). .get gives None for a key that is missing.",
    "list(map(len, [1]))": "A value is a whole number here, so it has no length.",
    "x = 'outer'\n[x[0] for x in [1]]": "x is a whole number here, so it has no items to take with [ ].",
    "x = [1]\n[x[5] for x in [[1, 2]]]": "An index is out of range. With n items, the indices run from 0 to n − 1.",
    "s = [1]\nfor i in len(s): pass": "len(s) is a whole number here, so it has no items to go through. To count up to it, loop over range(len(s)).",
    "s = [1]\nrange(s)": "s is a list here, where a whole number is needed.",
    "s = [1]\ns[len(s) / 2]": "len(s) / 2 is a float here, but an index must be a whole number. / always gives a float; // and int() give whole numbers.",
    "len[1:]": "len is a function here, so it has no items to take with [ ]. A function gives its result only when it is called with brackets: len(...).",
    "sum = 0\nsum([1])": "sum is a whole number here, so it can’t be called. A variable has taken the name of Python’s own sum. Rename it.",
    "t = (1,)\nt[0] = 2": "t is a tuple here, so it has no items that can be changed.",
    "a, b = 1": "1 is a whole number here, so it can’t be shared among several names.",
    "a, b = [1]": "There are 2 names to fill, but the number of values is 1.",
    "s, n = [], 1\ns + n": "+ does not work between s (a list) and n (a whole number). To add one item to a list, use .append(...), or put the item in [ ].",
    "[1] * 0.5": "* repeats a list, a tuple or a string, so it needs a whole number, not a float.",
    "s = [1]\ns.mean()": "s is a list here, so it has nothing called mean.",
    "s = [1]\ns.apend(2)": "s has nothing called apend. Did you mean append?",
    "a, b = [None], [1]\na < b": "< does not work between None and a whole number.",
    "2.0 ^ 2": "^ does not work between a float and a whole number. In Python, ^ is not a power. Write x ** 2.",
    "s = []\ns[0]": "s is empty here, so it has no item at 0.",
    "s = [[1, 2]]\ni = 1\ns[0][i + 1]": "The index is 2 here, but s[0] has length 2, so its indices run from 0 to 1.",
    "s = []\nmax(s)": "max needs at least one item, and got none. s is empty.",
    "d = {'a': 1}\nd['b']": "d has no key 'b'. Its keys are 'a'.",
    "d = {}\nd['b'] += 1": "d has no key 'b'. This line needs its old value. .get(key, default) gives a default for a key that is new.",
    "set().pop()": "There is nothing to pop: it is empty.",
    "import csv\ntext = 'ab,c\\n1,2'\nfor row in csv.DictReader(text):\n    row['ab']": f"row has no key 'ab'. {CSV}",
    "from csv import DictReader\ndef f(text):\n    for row in list(DictReader(text)): row['ab']\nf('ab\\n1')": f"row has no key 'ab'. {CSV}",
    "import csv\ntext = 'ab\\n1'\n[row['ab'] for row in csv.DictReader(text)]": f"The key 'ab' was not found. {CSV}",
    "def f(s):\n    for i, x in enumerate(s): pass\n    return i\nf([])": "i is used before this function has given it a value. Only the loop on line 2 sets it, and that loop has not gone round once. s is empty.",
    "n = 0\ndef f(): n += 1\nf()": "n is used before this function has given it a value. A function that sets a name has its own variable of that name, and does not see the n outside it.",
    "list(sort)": "Nothing is called sort at this point. Check the spelling, and that it is given a value before it is used.",
    "sort([1])": "Nothing is called sort. Did you mean sorted?",
    "def f(): total = 1\ntotal": "Nothing is called total here. The total in f exists only inside that function.",
    "s = []\nsum(s) / len(s)": "This divides by zero. len(s) is 0 here.",
    "def f(a, b): pass\nf(1)": "The call of f gives no value for 'b'.",
    "[].append(1, 2)": "append can’t take the number of arguments that it got, which is 2.",
    "int('1.5')": "The text '1.5' can’t be read as a whole number.",
    "[1].index(2)": "The value that this line looks for is not among the items. in tells whether it is.",
    "import math\nmath.log(0)": "This function of math is not defined for the number that it got. A logarithm needs more than 0, and a square root needs 0 or more.",
    "raise KeyError('mine')": "This line raises KeyError. Its message is “'mine'”.",
    "assert 1 > 2": "The condition after assert is false.",
    "range(1, 2, 0)": "Python stopped with ValueError. Its message is “range() arg 3 must not be zero”.",
    "f(1) = 2": "What is on the left of = can’t be given a value. Only a name, an item or an attribute can.",
    "if 1: pass\nelse 2 > 1: pass": "else takes no condition. To test another one, write elif.",
    ARRAYS + "X @ v": f"{PRODUCT} Here the shapes are (3, 2) and (3,). The sizes would fit if X were transposed with .T.",
    ARRAYS + "X @ X": f"{PRODUCT} Here the shapes are (3, 2) and (3, 2).",
    ARRAYS + "(X + 1) @ v": f"{PRODUCT} Here they have 2 and 3 items.",
    ARRAYS + NODE + "Node(X) @ Node(v)": f"{PRODUCT} Here the shapes are (3, 2) and (3,).",
    ARRAYS + "X[0, 2]": "The index is 2 here, but axis 1 of the array has length 2. Indices count from 0.",
    ARRAYS + "np.array([None]) + 1": "+ does not work between None and a whole number.",
}
# fmt: on


def advice_on(code):
    return bench_for("margins").ask("run", exercise=None, code=code)["advice"].partition(": ")[2]


def test_each_error_gets_just_the_advice_that_its_values_support():
    assert {code: advice_on(code) for code in ADVICE} == ADVICE


@pytest.mark.parametrize("line", ["s.items[5]", "s[0][5]", "s.more()[5]", "s.itms", "{1: 2}[s]"])
def test_advice_runs_none_of_the_students_code(line):
    code = f"""
import sys
class Spy:
    def more(self, *_):
        sys.spied += 1
        return []
    items, __getitem__, __dir__ = property(more), more, more
    def __repr__(self): return "Spy"
sys.spied, s = 0, Spy()
try: {line}
finally: sys.spied = 0
"""
    assert advice_on(code)
    assert vars(sys).pop("spied") == 0


STACK = '''
@exercise.solution(lists=True)
def ordered(values):
    """Return the values in order."""
    return sorted(values)

ordered.case("some", values=[2, 1])

@exercise.solution(lists=True)
def least(values):
    """Return the least value."""
    secret = ordered(values)
    return secret[0]

least.case("some", values=[2, 1])
'''


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return bench_of(tmp_path_factory.mktemp("advice"), STACK)


def test_the_graders_code_is_in_no_traceback_and_no_advice(bench):
    """`least` is tried with the author's `ordered`, and the error comes from inside that."""
    reply = bench.run("def ordered(values): return 1\ndef least(values): return ordered(3)[0]")
    assert reply["traceback"] == (
        'Traceback (most recent call last):\n  File "<your code>", line 2, in least\n'
        "    def least(values): return ordered(3)[0]\nTypeError: 'int' object is not iterable"
    )
    assert "A value is a whole number here, so it has no items to go through." in text_of(reply)
    assert "sorted" not in text_of(reply)


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("return values.reverse()", f"Line 2 returns values.reverse(). .reverse() {IN_PLACE}"),
        ("v = values.reverse()\n    return v", f"Line 3 returns v. Line 2 sets it: v = values.reverse(). .reverse() {IN_PLACE}"),
        ("values.sort()", "ordered has no return with a value."),
        ("print(values)", "ordered has no return with a value. print shows a value, but does not return it."),
        ("for x in values:\n        if x > 5: return [x]", "ordered has a path that ends without returning a value, and that gives None."),
        ("return {}.get(1)", ""),
    ],
)  # fmt: skip
def test_a_result_of_none_is_explained_by_the_code_that_gave_it(bench, body, why):
    text = text_of(bench.run(f"def ordered(values):\n    {body}"))
    assert f"where a value is expected.{why}Smallest failing call" in text
