import numpy as np


def right_stump__row_by_row(x, y):
    t = best_threshold(x, y)
    return [y[(x > t) == (value > t)].mean() for value in x]


def wrong_stump__sorted(x, y):
    t = best_threshold(x, y)
    return [y[(x > t) == (value > t)].mean() for value in sorted(x)]


def right_boost__keeps_the_residuals(x, y, rate, rounds):
    residuals = y - y.mean()
    for _ in range(rounds):
        residuals -= rate * stump(x, residuals)
    return y - residuals


def wrong_boost__one_number_for_no_rounds(x, y, rate, rounds):
    predicted = y.mean()
    for _ in range(rounds):
        predicted = predicted + rate * stump(x, y - predicted)
    return predicted


def right_best_round__sums(stages, y):
    errors = [sum((stage - y) ** 2) for stage in stages]
    return errors.index(min(errors))


def wrong_best_round__first_rise(stages, y):
    errors = np.append(((stages - y) ** 2).mean(axis=1), np.inf)
    return np.argmax(np.diff(errors) >= 0)


def wrong_best_round__starts_from_a_thousand(stages, y):
    return np.argmin(np.minimum(((stages - y) ** 2).mean(axis=1), 1000))


def wrong_stump__keeps_the_type_of_y(x, y):
    left, predicted = x <= best_threshold(x, y), np.zeros_like(y)
    predicted[left], predicted[~left] = y[left].mean(), y[~left].mean()
    return predicted


def wrong_boost__keeps_the_type_of_y(x, y, rate, rounds):
    predicted = np.full_like(y, y.mean())
    for _ in range(rounds):
        predicted = predicted + rate * stump(x, y - predicted)
    return predicted


def wrong_stump__zeros_count_as_the_other_side(x, y):
    left = x <= best_threshold(x, y)
    return np.where(left, *((y * side).sum() / (y * side != 0).sum() for side in (left, ~left)))


def wrong_boost__stops_when_it_is_close(x, y, rate, rounds):
    predicted = np.full(len(y), y.mean())
    for _ in range(rounds):
        if not np.allclose(predicted, y):
            predicted += rate * stump(x, y - predicted)
    return predicted


def wrong_best_round__close_errors_tie(stages, y):
    errors = ((stages - y) ** 2).mean(axis=1)
    return np.isclose(errors, errors.min()).argmax()


def wrong_best_round__best_starts_at_a_trillion(stages, y):
    return np.minimum(((stages - y) ** 2).mean(axis=1), 1e12).argmin()


def wrong_boost__five_rounds_at_most(x, y, rate, rounds):
    predicted = np.full(len(y), y.mean())
    for _ in range(min(rounds, 5)):
        predicted = predicted + rate * stump(x, y - predicted)
    return predicted
