import numpy as np

from models.digits import split_digits
from tinkerbook import Exercise, Gallery

exercise = Exercise(time_limit=40)

assign, k_means = exercise.builds_on("ml7/k-means", "assign", "k_means")

POOL, POOL_DIGITS, SEALED, SEALED_DIGITS = split_digits()
FIVE = [[0, 0], [1, 1], [3, 1], [8, 4], [9, 7]]


def two_tables(rng):
    columns, unit = rng.integer(1, 6), rng.choice([1, 1, 0.25, 1e4])
    return [rng.integers(-4, 5, (rng.integer(1, 8), columns)) * unit for _ in range(2)]


@exercise.solution(indices=True)
def representatives(X, centres):
    """Return the number of the nearest row of X, for each centre.

    A tie goes to the lower number. Two centres may share a row.
    """
    return assign(centres, X)


representatives.case("two centres", X=FIVE, centres=[[9, 6], [1.5, 0.5]])
representatives.case("a tie, and a shared row", X=FIVE, centres=[[2, 1], [1, 2]])
representatives.case("nearly a tie", X=[[-1.000000001], [1]], centres=[[0]])
representatives.generate(lambda rng: dict(zip(("X", "centres"), two_tables(rng), strict=True)))
representatives.hint("`assign(A, B)` finds the nearest row of `B`, for each row of `A`.")
representatives.mistake(
    "That gives each row its nearest centre. Give each centre its nearest row.",
    lambda X, centres: assign(X, centres),
)
representatives.mistake("Return the rows' numbers, and not the rows.", lambda right, X: X[right])


@exercise.solution
def spread(labelled, labels, X):
    """Give each row of X the label of the nearest labelled row.

    labels has a whole number for each row of labelled. A tie goes
    to the earlier row of labelled.
    """
    return labels[assign(X, labelled)]


spread.case("two labels", labelled=[[1, 1], [9, 7]], labels=[7, 4], X=FIVE)
spread.case("a tie", labelled=[[0], [4], [9]], labels=[8, 3, 8], X=[[2], [5], [7]])
spread.case("nearly a tie", labelled=[[-1.000000001], [1]], labels=[8, 0], X=[[0]])
spread.hint("Find each row's nearest labelled row. Then use those numbers to index `labels`.")


@spread.generate
def _(rng):
    labelled, X = two_tables(rng)
    return {"labelled": labelled, "labels": rng.integers(0, 10, len(labelled)), "X": X}


spread.mistake(
    "Those are the numbers of the labelled rows. Look up their labels.",
    lambda labelled, X: assign(X, labelled),
)


@exercise.solution
def read_digits(pool, ask, X_new):
    """Return the digit of each row of X_new.

    pool and X_new have a row of 64 pixels for each image.
    ask(rows) returns the digits of those row numbers of pool.
    In all, you may ask about 30 different rows.
    """
    centres = k_means(pool, pool[:30], 10)
    chosen = representatives(pool, centres)
    return spread(pool[chosen], ask(chosen), X_new)


@exercise.scenario("read_digits")
def with_thirty_labels(pool, digits, X_new):
    asked = set()

    def ask(rows):
        rows = np.asarray(rows)
        wanted = asked.union(np.arange(len(pool))[rows].ravel().tolist())
        if len(wanted) > 30:
            raise ValueError(f"You asked for {len(wanted)} labels, and may have only 30.")
        asked.update(wanted)
        return digits[rows]

    return read_digits(pool, ask, X_new)


with_thirty_labels.case(
    "the sealed images", pool=POOL, digits=POOL_DIGITS, X_new=SEALED, truth=SEALED_DIGITS
)
with_thirty_labels.hint("Start `k_means` from 30 rows of the pool. Ten rounds are enough.")
with_thirty_labels.hint("Ask for the representatives' labels, and `spread` them to `X_new`.")
with_thirty_labels.mistake(
    "Those are the labels of the first 30 rows. Let clusters choose the rows.",
    lambda pool, digits, X_new: spread(pool[:30], digits[:30], X_new),
)


@with_thirty_labels.score("accuracy", beat=0.87, alone="X_new")
def _(result, truth):
    return np.mean(result == truth)


@with_thirty_labels.picture
def _(yours, result):
    wrong = np.flatnonzero(result != SEALED_DIGITS)[:12]
    gallery = Gallery(
        SEALED[wrong].reshape(-1, 8, 8),
        captions=[f"{SEALED_DIGITS[row]} as {result[row]:g}" for row in wrong],
        title="The first images that you read wrongly",
    )
    return [gallery]
