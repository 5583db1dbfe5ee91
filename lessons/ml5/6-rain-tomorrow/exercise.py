import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, data_path

exercise = Exercise(time_limit=20)

MONTH = 1
RAIN = 3
LOW = 4
HIGH = 5
WIND = 6
SEALED = np.loadtxt(data_path("_sealed.csv"), delimiter=",", skiprows=1)
WET_NEXT = SEALED[1:, RAIN] > 0


@exercise.given
def logistic_chances(X, y, X_new):
    """Fit logistic regression to X and y. Give X_new's chances."""
    mean, std = X.mean(axis=0), X.std(axis=0) + 1e-12
    Z, Z_new = (X - mean) / std, (X_new - mean) / std
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(60):
        errors = 1 / (1 + np.exp(-(Z @ w + b))) - y
        w, b = w - Z.T @ errors / len(y), b - errors.mean()
    return 1 / (1 + np.exp(-(Z_new @ w + b)))


def some_rain(rng, days):
    return np.array([rng.choice([0, 0, 0, 0.01, 0.3, 1, 12.5]) for _ in range(days)], float)


@exercise.solution
def wet_tomorrow(rain):
    """Return a boolean for each day but the last: is the next wet?

    rain has the millimetres of two or more days in a row.
    A day is wet if its rain is above 0.
    """
    return rain[1:] > 0


wet_tomorrow.case("five days", rain=[0, 4.5, 0.3, 0, 0])
wet_tomorrow.generate(lambda rng: {"rain": some_rain(rng, rng.integer(2, 9))})
wet_tomorrow.hint("`rain[1:]` has tomorrow's rain for each day but the last.")
wet_tomorrow.mistake(
    "That says whether today is wet. Look one row later.", lambda rain: rain[:-1] > 0
)
wet_tomorrow.mistake(
    "The last day has no tomorrow in the file, so leave it out.", lambda rain: np.roll(rain, -1) > 0
)


@exercise.solution
def baseline(past_rain, rain):
    """Return the chance of a wet tomorrow for each entry of `rain`.

    For a wet day, it is the share of wet days in past_rain that
    were followed by a wet day. For a dry day, it is that share
    among the dry days. Don't count the last day of past_rain.
    The days before it include both kinds.
    """
    today, tomorrow = past_rain[:-1] > 0, wet_tomorrow(past_rain)
    return np.where(rain > 0, tomorrow[today].mean(), tomorrow[~today].mean())


baseline.case("a wet day and a dry one", past_rain=[0, 0, 2, 5, 1, 3, 0], rain=[0.3, 0])
baseline.hint("`past_rain[:-1] > 0` is a mask that lines up with `wet_tomorrow(past_rain)`.")
baseline.hint("Work out the two shares. Then `np.where(rain > 0, …, …)` picks one for each day.")


@baseline.generate
def _(rng):
    past = np.append(rng.choice([[0, 2], [0.3, 0]]), some_rain(rng, rng.integer(1, 10)))
    return {"past_rain": past, "rain": some_rain(rng, rng.integer(1, 6))}


baseline.mistake(
    "Give the two shares as chances, and not just 0 or 1.", lambda rain: (rain > 0) * 1.0
)
baseline.mistake(
    "For a dry day, that is the chance of staying dry. Give the chance of rain.",
    lambda right, rain: np.where(rain > 0, right, 1 - right),
)


@exercise.solution
def forecast(days):
    """Return the chance of rain tomorrow, for each row of days.

    days holds days in a row from 1 January 2015, with the columns
    of seattle.csv. Learn from that file. A forecast may use its
    own row and earlier ones, but no later row.
    """
    past = np.loadtxt("seattle.csv", delimiter=",", skiprows=1)

    def prepare(table):
        season = np.cos(2 * np.pi * (table[:, MONTH] - 1) / 12)
        return np.column_stack([table[:, RAIN] > 0, season])

    y = wet_tomorrow(past[:, RAIN])
    return logistic_chances(prepare(past)[:-1], y, prepare(days))


@forecast.skeleton
def _(days):
    past = ...  # Load seattle.csv.

    def prepare(table):
        # Columns: year, month, day, rain, low, high, wind.
        return table[:, [LOW, HIGH, WIND]]  # Improve these.

    X = prepare(past)[:-1]  # The last day has no tomorrow.
    y = ...
    return logistic_chances(X, y, prepare(days))


forecast.case("the sealed year", days=SEALED[:-1], truth=WET_NEXT)
forecast.hint('`np.loadtxt("seattle.csv", delimiter=",", skiprows=1)` loads the file as an array.')
forecast.hint("`y` is `wet_tomorrow(past[:, RAIN])`.")
forecast.hint("Change `prepare` to use the features that did best in the lab, with no leak.")


@forecast.score("Brier score", beat=0.195, lower=True, in_order="days")
def _(result, truth):
    return np.mean((np.asarray(result, float) - truth) ** 2)


forecast.mistake(
    "That is “same as today” with full certainty. Each miss then costs 1, so give chances.",
    lambda days: (days[:, RAIN] > 0) * 1.0,
)


@forecast.picture
def _(yours, result):
    months, rows = np.arange(1, 13), SEALED[:-1, MONTH]
    given = [np.mean(np.asarray(result, float)[rows == month]) for month in months]
    happened = [WET_NEXT[rows == month].mean() for month in months]
    plot = Plot(
        Line(months, happened, name="share of wet days", color="blue", faint=True, width=6),
        Line(months, given, name="your mean forecast", color="purple"),
        x=Axis("month of 2015", 1, 12),
        y=Axis("chance of rain", 0, 1),
        aspect=2.2,
        alt="Your mean forecast for each month of 2015, beside the share of days that were wet.",
    )
    return [plot]
