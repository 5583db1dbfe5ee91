from dataclasses import dataclass

import numpy as np

import tinkerbook as tb
from tinkerbook import Floats, NotYet, near, require, show

FILE = tb.read_csv("november.csv")
NAMES = ["day", "rain", "low", "high"]
RAW = list(zip(*map(FILE.text, NAMES), strict=True))
DAY, RAIN, LOW, HIGH = map(FILE.numbers, NAMES)
ROWS = np.arange(len(DAY))
COLUMNS = {
    "low": ("low, °C", LOW),
    "high": ("high, °C", HIGH),
    "rain": ("rain, mm", RAIN),
    "spread": ("high − low, °C", HIGH - LOW),
    "step": ("days since the row before", np.diff(DAY, prepend=0)),
}
CODE, FAHRENHEIT, STORM = int(LOW.argmin()), int(HIGH.argmax()), int(RAIN.argmax())
SWAPPED, COPY = int((HIGH - LOW).argmin()), int(np.diff(DAY).argmin()) + 1
COPIES = frozenset({COPY - 1, COPY})
FAULTY = COPIES | {CODE, FAHRENHEIT, SWAPPED}
KNOWN_LOWS = np.delete(LOW, CODE)


@dataclass(frozen=True)
class Audit:
    column: str = tb.choice(
        "Look at",
        {"low": "low", "high": "high", "rain": "rain", "spread": "high − low", "step": "day step"},
    )
    celsius: float | None = tb.answer("The high in °C")
    aside: frozenset[int] = tb.picks(len(ROWS))


def padded_axis(label: str, values: Floats) -> tb.Axis:
    room = max(0.12 * float(np.ptp(values)), 0.5)
    return tb.Axis(label, values.min() - room, values.max() + room)


def raw_rows(s: Audit, values: Floats) -> tb.Table:
    """The rows that are set aside, and those at both ends of the column."""
    order = [row for row in np.argsort(values, kind="stable").tolist() if row not in s.aside]
    shown = sorted({*order[:1], *order[-1:], *s.aside})
    rows = [
        [tb.Cell(f"row {row}", picks="aside", key=row, picked=row in s.aside), *RAW[row]]
        for row in shown
    ]
    return tb.Table(["Set aside", *NAMES], rows, title="Lowest, highest and set aside")


def view(s: Audit) -> list[tb.Part]:
    label, values = COLUMNS[s.column]
    kept = np.delete(values, sorted(s.aside))
    if not len(kept):
        return [tb.Note("Every row is set aside. Bring some back."), raw_rows(s, values)]
    axis = padded_axis(label, kept)
    extent = f"{len(kept)} rows, with {label} from {show(kept.min())} to {show(kept.max())}."
    by_row = tb.Plot(
        tb.Points(values, ROWS, color="blue", picks="aside", picked=s.aside),
        x=axis,
        y=tb.Axis("row", -2, len(ROWS) + 1),
        aspect=2.3,
        alt=extent,
    )
    histogram = tb.Plot(
        tb.Histogram(kept, 16, color="blue"),
        x=axis,
        y=tb.Axis("rows", 0),
        aspect=1.7,
        alt=f"A histogram of {extent}",
    )
    return [
        by_row,
        tb.Row(raw_rows(s, values), histogram),
        tb.Readout("Mean", kept.mean(), decimals=1),
        tb.Readout("Median", np.median(kept), decimals=1),
    ]


lab = tb.Lab(Audit, view)

SEARCH = [
    tb.Set(column="low", aside={CODE}),
    tb.Set(column="high", aside={CODE, FAHRENHEIT}),
    tb.Set(column="spread", aside={CODE, FAHRENHEIT, SWAPPED}),
    tb.Set(column="step", aside={CODE, FAHRENHEIT, SWAPPED, COPY}),
]


def has_found(s: Audit, rows: set[int] | frozenset[int], note: str) -> bool | NotYet:
    require(STORM not in s.aside, f"Row {STORM} is a real storm: unusual, but true. Bring it back.")
    sound = sorted(s.aside - FAULTY)
    if sound:
        return NotYet(f"Row {sound[0]} has no error. Bring it back.")
    return bool(s.aside & rows) or NotYet(note)


@lab.task(
    "Set aside the row whose low is a sentinel value, which means “not measured”.",
    hint="Look at the lows. Which one could no thermometer show?",
    solution=SEARCH[:1],
)
def find_the_code(s: Audit) -> bool | NotYet:
    return has_found(s, {CODE}, f"With that row, the mean low is {show(LOW.mean(), 1)} °C.")


@lab.task(
    "One high is in Fahrenheit. Set it aside, and type it in Celsius: $(F - 32) / 1.8$.",
    hint="Look at the highs. The table shows the row as it is written in the file.",
    solution=[tb.Set(column="high", aside={FAHRENHEIT}, celsius=8.9)],
)
def convert_the_unit(s: Audit) -> bool | NotYet:
    found = has_found(s, {FAHRENHEIT}, "The row in Fahrenheit is still among the others.")
    if found is not True:
        return found
    if s.celsius is None:
        return NotYet("That is the row. Now convert its high.")
    high = HIGH[FAHRENHEIT]
    slips = {
        high: "That is still in Fahrenheit. Subtract 32, and divide by 1.8.",
        high - 32: "You have subtracted 32. Now divide by 1.8.",
        high / 1.8: "Subtract 32 before you divide.",
        high / 1.8 - 32: "Subtract 32 first, and divide afterwards.",
        (high - 32) * 1.8: "Divide by 1.8 instead of multiplying.",
    }
    for slip, advice in slips.items():
        require(not near(s.celsius, slip, 0.15), advice)
    return near(s.celsius, (high - 32) / 1.8, 0.15) or NotYet(
        f"It is not {show(s.celsius)} °C. Put F = {show(high)} into the formula."
    )


@lab.task(
    "Find a row whose values each look possible, but cannot be true together.",
    hint="What must be true of a day's high and its low? Set the larger errors aside first.",
    solution=SEARCH[:3],
)
def find_the_swap(s: Audit) -> bool | NotYet:
    return has_found(s, {SWAPPED}, "No single column shows it. Compare two.")


@lab.task(
    "Find the last error. Set aside all four faulty rows, and no others.",
    hint=f"November has 30 days, and the file has {len(ROWS)} rows. Look at the day step.",
    solution=SEARCH,
)
def clean_the_file(s: Audit) -> bool | NotYet:
    require(not s.aside >= COPIES, "That day did happen once. Keep one of its two rows.")
    found = len(s.aside & FAULTY)
    return has_found(s, FAULTY if found == 4 else set(), f"You have found {found} of the 4.")


lab.ask(
    "mean_without_the_code",
    "Another file has 10 lows, with a mean of −93.2. One of them is the sentinel −999. What is the "
    "mean of the real lows?",
    hint="Turn the mean into a sum, and take the sentinel out of that sum.",
    label="The real mean is",
    start={"aside": frozenset({CODE})},
    answer=(10 * -93.2 + 999) / 9,
    tolerance=0.05,
    mistakes={(10 * -93.2 + 999) / 10: "That counts the gap as a 0. Only 9 lows are real."},
    otherwise="Not yet. The 10 values add up to 10 × −93.2.",
)


def a_file_with_codes(rng: tb.Seeded) -> dict[str, int]:
    return {"rows": rng.choice([20, 50, 100, 200]), "usual": rng.integer(4, 20)}
