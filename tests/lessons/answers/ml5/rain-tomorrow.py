import numpy as np


def counted(days):
    """The share of wet tomorrows, by today's rain and the half of the year."""
    past = np.loadtxt("seattle.csv", delimiter=",", skiprows=1)
    old, new = (2 * (t[:, 3] > 0) + (abs(t[:, 1] - 7) < 2.5) for t in (past[:-1], days))
    return np.array([np.mean(past[1:, 3][old == kind] > 0) for kind in range(4)])[new]


def wrong_wet_tomorrow__ignores_drizzle(rain):
    return rain[1:] > 0.1


def wrong_baseline__counts_the_last_day(past_rain, rain):
    today, tomorrow = past_rain > 0, np.append(past_rain[1:] > 0, False)
    return np.where(rain > 0, tomorrow[today].mean(), tomorrow[~today].mean())


def right_forecast__by_counting(days):
    return counted(days)


def wrong_forecast__reads_tomorrow(days):
    return np.append(days[1:, 3] > 0, 0.5)


def wrong_forecast__a_little_of_tomorrow(days):
    return 0.95 * counted(days) + 0.05 * (np.roll(days[:, 3], -1) > 0)


def wrong_forecast__centred_on_the_whole_year(days):
    return counted(days) - counted(days).mean() + np.mean(days[:, 3] > 0)


def wrong_forecast__scaled_by_the_wettest_day(days):
    return 0.95 * counted(days) + 0.05 * days[:, 3] / days[:, 3].max()


def wrong_forecast__reads_tomorrow_until_april(days):
    return np.where(days[:, 1] < 4, np.append(days[1:, 3] > 0, 0.5), counted(days))


def wrong_forecast__the_baseline(days):
    return np.where(days[:, 3] > 0, 0.68, 0.25)


def wrong_forecast__the_features_of_the_starter(days):
    past = np.loadtxt("seattle.csv", delimiter=",", skiprows=1)
    return logistic_chances(past[:-1, 4:], past[1:, 3] > 0, days[:, 4:])
