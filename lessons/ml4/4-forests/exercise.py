import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Seeded

exercise = Exercise()


@exercise.solution
def bootstrap(X, y, drawn):
    """Return (X_sample, y_sample, unseen) for one tree.

    drawn holds the row numbers that were drawn, with repeats. The
    sample has those rows, in that order. unseen has a boolean for
    each row of X: True if it was never drawn.
    """
    unseen = np.ones(len(y), dtype=bool)
    unseen[drawn] = False
    return X[drawn], y[drawn], unseen


FOUR = {"X": [[10], [20], [30], [40]], "y": [0, 1, 1, 0]}
bootstrap.case("one row three times", **FOUR, drawn=[2, 0, 2, 2])
bootstrap.case("every row once", **FOUR, drawn=[3, 2, 1, 0])
bootstrap.case("fewer draws than rows", **FOUR, drawn=[1, 0])
bootstrap.case("two equal rows", X=[[10], [10], [20]], y=[1, 1, 0], drawn=[0, 0, 2])
bootstrap.hint("`X[drawn]` takes the rows in that order, with their repeats.")
bootstrap.hint("Start from `np.ones(len(y), dtype=bool)`, and set the drawn places to `False`.")


@bootstrap.generate
def _(rng):
    rows = rng.integer(1, 8)
    return {
        "X": rng.normal(0, 5, (rows, rng.integer(1, 4))).round(rng.choice([0, 1, 7])),
        "y": rng.integers(0, 2, rows),
        "drawn": rng.integers(0, rows, rows),
    }


bootstrap.mistake(
    "Your mask marks the rows that were drawn. Mark the others.",
    lambda right: (*right[:2], ~right[2]),
)
bootstrap.mistake(
    "The repeats are lost. A row that is drawn twice is in the sample twice.",
    lambda X, y, drawn: bootstrap(X, y, np.unique(drawn)),
)
bootstrap.mistake(
    "Take the same rows of `y` as of `X`, so that each row keeps its label.",
    lambda right, y: (right[0], y, right[2]),
)
bootstrap.mistake(
    "`unseen` needs a boolean for each row of `X`, however many rows were drawn.",
    lambda right, drawn: (*right[:2], ~np.isin(np.arange(len(drawn)), drawn)),
)


@exercise.solution
def vote(predictions):
    """Return the most common prediction for each example.

    predictions has a row for each tree and a column for each
    example, and holds 0s and 1s. Return integers. A tie gives 0.
    """
    return (predictions.mean(axis=0) > 0.5).astype(int)


vote.case("three trees, two examples", predictions=[[1, 0], [1, 1], [0, 0]])
vote.case("a tie", predictions=[[1, 1, 0], [0, 1, 0]])
vote.case("one tree", predictions=[[0, 1, 1]])
vote.generate(
    lambda rng: {"predictions": rng.integers(0, 2, (rng.integer(1, 9), rng.integer(1, 6)))}
)
vote.hint("The mean of a column is the share of the trees that say 1.")
vote.hint("Compare the shares with 0.5, and use `.astype(int)`.")
vote.mistake(
    "That votes across the examples. The trees are the rows, so use `axis=0`.",
    lambda predictions: vote(predictions.T),
)
vote.mistake("A tie should give 0: use `>`.", lambda predictions: 1 - vote(1 - predictions))
vote.mistake(
    "Those are the shares of the vote. Turn each into 0 or 1.",
    lambda predictions: predictions.mean(axis=0),
)


@vote.picture
def _(yours):
    # The right label is always 0, so each 1 is a mistake.
    chance = Seeded(1).uniform(0, 1, (41, 300))
    sizes = np.arange(1, 42, 4)
    errors = [
        [100 * np.mean(yours(table[:size].astype(int))) for size in sizes]
        for table in (chance < 0.3, np.tile(chance[0] < 0.3, (41, 1)))
    ]
    plot = Plot(
        Line(sizes, errors[1], color="grey", dashed=True, name="the same mistakes"),
        Line(sizes, errors[0], color="purple", name="independent mistakes"),
        x=Axis("trees, each wrong about 30% of the time"),
        y=Axis("your vote's error, %", 0),
        aspect=2,
        alt=f"With 41 independent trees, your vote's error is {errors[0][-1]:.0f}%.",
    )
    return [plot]


@exercise.solution
def oob_error(predictions, unseen, y):
    """Return the share of examples whose out-of-bag vote is wrong.

    predictions is as in vote. unseen has the same shape: True where
    that tree never saw that example. Only those trees vote on it.
    Leave out any example that has no voters. At least one has some.
    """
    wrong = []
    for i in range(len(y)):
        votes = predictions[unseen[:, i], i]
        if len(votes) > 0:
            wrong.append((votes.mean() > 0.5) != y[i])
    return np.mean(wrong)


oob_error.case(
    "outvoted by trees that saw it",
    predictions=[[1, 0], [1, 0], [0, 0]],
    unseen=[[False, True], [False, False], [True, False]],
    y=[1, 0],
)
oob_error.case(
    "an example with no voters", predictions=[[1, 1, 0]], unseen=[[True, False, False]], y=[0, 1, 0]
)
oob_error.case("a tie", predictions=[[1], [0]], unseen=[[True], [True]], y=[0])
oob_error.hint("For example `i`, the votes are `predictions[unseen[:, i], i]`.")
oob_error.hint("Keep a list with `True` for each wrong vote, and skip examples with no votes.")


@oob_error.generate
def _(rng):
    shape = rng.integer(1, 7), rng.integer(2, 8)
    unseen = rng.uniform(0, 1, shape) < 0.4
    unseen[0, rng.integer(0, shape[1])] = True
    y = rng.integers(0, 2, shape[1])
    return {"predictions": rng.integers(0, 2, shape), "unseen": unseen, "y": y}


oob_error.mistake(
    "Every tree is voting, so that is the training error. Use only the `unseen` trees.",
    lambda predictions, y: np.mean(vote(predictions) != y),
)
oob_error.mistake("That is the accuracy. Return the share that is wrong.", lambda right: 1 - right)
oob_error.mistake(
    "Divide by the number of examples that have voters, not by all of them.",
    lambda right, unseen: right * unseen.any(axis=0).mean(),
)
oob_error.mistake(
    "An example with no voters is counted as a vote for 0. Leave it out.",
    lambda predictions, unseen, y: np.mean(
        (2 * (predictions * unseen).sum(axis=0) > unseen.sum(axis=0)) != y
    ),
)
