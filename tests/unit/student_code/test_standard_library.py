"""What the browser's trimmed Python says about itself."""

import pytest

from support.cells import CODE_COURSE
from support.sites import built
from tinkerbook.author.runtime.host import Host


@pytest.fixture(scope="module")
def shown():
    def run(code):
        reply = host.ask({"op": "run", "exercise": None, "code": code})
        return host.output + reply["advice"]

    with Host() as host:
        next(iter(built(CODE_COURSE, "code/basics").lessons.values())).mount(host)
        yield run


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import random; help(random.choice)", "Choose a random element"),
        ("import random; help(random)", "Choose a random element"),
        ("help('json.dumps')", "to a JSON formatted"),
        ("from collections import Counter; help(Counter)", "List the n most common"),
        ("import tinkerbook; help(tinkerbook.Seeded)", "The same seed gives the same numbers"),
        ("import tinkerbook; help(tinkerbook.Run)", "Return a `Plot` of the loss curve"),
        ("import tinkerbook; help(tinkerbook)", "Draw a bar from `base`"),
        ("import tinkerbook; print(tinkerbook.Histogram.__doc__)", "fall in each bin"),
        ("import numpy as np; help(np.add)", "Add arguments element-wise"),
        ("import numpy as np; help(np.dtype)", "Create a data type object"),
        ("import numpy as np; print(np.clip.__doc__)", "clipped_array : ndarray"),
        ("import turtle", "There is no turtle here"),
        ("from tkinter import ttk", "There is no tkinter here"),
        ("import curses", "There is no curses here"),
    ],
)
def test_help_describes_and_a_missing_module_is_explained(shown, code, words):
    assert words in shown(code)
