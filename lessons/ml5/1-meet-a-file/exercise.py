import csv

import numpy as np

from tinkerbook import Axis, Exercise, Histogram, Plot, data_path

exercise = Exercise()


def cells(text, name):
    return [row[name] for row in csv.DictReader(text.splitlines())]


@exercise.solution
def read_column(text, name):
    """Return a list of the numbers in one column, in order.

    text is a whole CSV file, whose first line names the columns.
    Leave out the missing values: an empty cell, NA, or the
    number -999. The column has at least one real number.
    """
    cells = [row[name] for row in csv.DictReader(text.splitlines())]
    numbers = [float(cell) for cell in cells if cell not in ("", "NA")]
    return [number for number in numbers if number != -999]


read_column.case("a clean column", text="day,low\n1,4.5\n2,6\n", name="low")
read_column.case("empty, and NA", text="day,low\n1,\n2,6\n3,NA", name="low")
read_column.case("two ways to write -999", text="low,day\n-999,1\n3,2\n-999.0,3\n", name="low")
read_column.case("zero and below are real", text="day,low\n1,0\n2,-3\n3,-1000\n", name="low")
read_column.case("a comma inside quotes", text='place,low\n"Seattle, WA",4\n', name="low")
read_column.case("near -999, but real", text="day,low\n1,-999.001\n2,-9990\n", name="low")
read_column.hint("`csv.DictReader(text.splitlines())` gives each row as a dict of strings.")
read_column.hint('Skip `""` and `"NA"` before you call `float`. Compare with −999 after it.')


@read_column.generate
def _(rng):
    names = [["low", "lowest", "rain"][i] for i in rng.permutation(3)]
    marks = ["", "NA", "-999", "-999.00", "0", "999", "7", "7", "-2.5", "1e-7"]
    rows = [[rng.choice(marks) for _ in names] for _ in range(rng.integer(0, 6))]
    rows.append(rng.uniform(-50, 50, 3).round(2).astype(str))
    return {"text": "\n".join(map(",".join, [names, *rows])), "name": rng.choice(names)}


read_column.mistake(
    "The sentinel -999 is still there. It is a missing value too.",
    lambda text, name: [float(c) for c in cells(text, name) if c not in ("", "NA")],
)
read_column.mistake(
    "The sentinel can also be written `-999.0`. Compare it as a number, not as text.",
    lambda text, name: [float(c) for c in cells(text, name) if c not in ("", "NA", "-999")],
)
read_column.mistake(
    "A real 0 was left out. In an `if`, Python treats the number 0 as false.",
    lambda right: [number for number in right if number],
)


@read_column.picture
def _(yours):
    lows = np.array(yours(data_path("november.csv").read_text(encoding="utf-8"), "low"), float)
    plot = Plot(
        Histogram(lows, 12, color="purple"),
        x=Axis("November's lows, as your function reads them"),
        y=Axis("rows", 0),
        aspect=2.4,
        alt=f"A histogram of {len(lows)} lows, from {lows.min()} to {lows.max()}.",
    )
    return [plot]


@exercise.solution
def summarise(values):
    """Return (smallest, median, largest) of one or more numbers.

    With an even count, the median is the mean of the middle two.
    """
    return np.min(values), np.median(values), np.max(values)


summarise.case("one storm", values=[2, 54, 0, 1, 3])
summarise.case("an even count", values=[9, 4, 6, 5])
summarise.case("all below zero", values=[-3, -8, -1])
summarise.case("one huge value", values=[3e12])
summarise.hint("NumPy has `np.min`, `np.median` and `np.max`.")


@summarise.generate
def _(rng):
    unit = rng.choice([1, 0.1, 1e-7, 1e5])
    return {"values": (rng.integers(-20, 20, rng.integer(1, 9)) * unit).round(8)}


summarise.mistake(
    "The middle number is the mean. Use the median, which one wild value hardly moves.",
    lambda values: (np.min(values), np.mean(values), np.max(values)),
)
summarise.mistake(
    "With an even count there are two middle values. Take their mean.",
    lambda values: (np.min(values), np.sort(values)[len(values) // 2], np.max(values)),
)


@exercise.solution(indices=True)
def duplicates(X):
    """Return a list of the numbers of rows that repeat an earlier one.

    Count rows from 0, and list them in order. A repeat equals
    the earlier row in every column.
    """
    rows = [tuple(row) for row in X]
    return [i for i, row in enumerate(rows) if row in rows[:i]]


duplicates.case("one repeat", X=[[1, 5], [2, 6], [2, 6]])
duplicates.case("far apart, three times", X=[[1, 5], [2, 6], [1, 5], [3, 7], [1, 5]])
duplicates.case("alike, but not equal", X=[[1, 5], [1, 6], [5, 1], [1, 5.0000001]])
duplicates.case("the same digits", X=[[1.5, 12], [1.51, 2], [1.5, 12]])
duplicates.case("only the last column differs", X=[[1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 7]])
duplicates.hint("`tuple(row)` can be compared with `==`, and kept in a set.")
duplicates.hint("Walk down the rows, and keep a set of those that you have seen.")


@duplicates.generate
def _(rng):
    shape = rng.integer(1, 9), rng.integer(1, 4)
    return {"X": rng.integers(-1, 2, shape) * rng.choice([1, 0.25])}


duplicates.mistake(
    "The first copy is listed too. It repeats no earlier row, so keep it.",
    lambda X: [i for i, row in enumerate(X) if (row == X).all(axis=1).sum() > 1],
)
duplicates.mistake(
    "You compare a row only with the one just before it. A copy can be far away.",
    lambda X: [i for i in range(1, len(X)) if (X[i] == X[i - 1]).all()],
)
duplicates.mistake(
    "On an array, `row in X` is true if any one cell matches. Turn the rows into tuples.",
    lambda X: [i for i, row in enumerate(X) if row in X[:i]],
)
