import numpy as np


def from_row_pulls(pulls, x):
    return -np.dot(pulls, x) / len(x), -sum(pulls) / len(x)


def right_absolute_loss__loop(y, predicted):
    return sum(max(a - b, b - a) for a, b in zip(y, predicted, strict=True)) / len(y)


def wrong_absolute_loss__median(y, predicted):
    return np.median(np.abs(y - predicted))


def wrong_absolute_loss__smoothed(y, predicted):
    return np.mean(np.sqrt((y - predicted) ** 2 + 1e-12))


def wrong_absolute_loss__rounded(y, predicted):
    return round(np.mean(np.abs(y - predicted)), 6)


def right_huber_loss__capped_part(y, predicted, delta):
    size = np.abs(y - predicted)
    capped = np.minimum(size, delta)
    return np.mean(capped * (size - capped / 2))


def right_huber_loss__square_less_the_excess(y, predicted, delta):
    r = y - predicted
    return np.mean(r**2 - np.maximum(np.abs(r) - delta, 0) ** 2) / 2


def wrong_huber_loss__skips_rows_at_delta(y, predicted, delta):
    size = np.abs(y - predicted)
    return np.mean((size < delta) * size**2 / 2 + (size > delta) * delta * (size - delta / 2))


def wrong_huber_loss__writes_into_whole_numbers(y, predicted, delta):
    size = np.abs(y - predicted)
    size[:] = np.where(size <= delta, size**2 / 2, delta * (size - delta / 2))
    return size.mean()


def wrong_huber_loss__smaller_piece(y, predicted, delta):
    size = np.abs(y - predicted)
    return np.mean(np.minimum(size**2 / 2, delta * (size - delta / 2)))


def right_absolute_gradient__comparisons(x, y, w, b):
    return from_row_pulls([int(r > 0) - int(r < 0) for r in y - b - w * x], x)


def wrong_absolute_gradient__pull_of_1_on_the_line(x, y, w, b):
    return from_row_pulls(np.where(y >= w * x + b, 1, -1), x)


def wrong_absolute_gradient__padded_divisor(x, y, w, b):
    r = y - w * x - b
    return from_row_pulls(r / (np.abs(r) + 1e-12), x)


def wrong_absolute_gradient__leaves_out_rows_on_the_line(x, y, w, b):
    r = y - w * x - b
    return from_row_pulls(np.sign(r[r != 0]), x[r != 0]) if r.any() else (0, 0)


def right_huber_gradient__loop(x, y, w, b, delta):
    return from_row_pulls([max(-delta, min(delta, r)) for r in y - w * x - b], x)


def wrong_huber_gradient__writes_into_whole_numbers(x, y, w, b, delta):
    r = y - w * x - b
    r[r > delta], r[r < -delta] = delta, -delta
    return from_row_pulls(r, x)


def wrong_huber_gradient__skips_rows_at_delta(x, y, w, b, delta):
    r = y - w * x - b
    return from_row_pulls((abs(r) < delta) * r + (abs(r) > delta) * delta * np.sign(r), x)


def wrong_absolute_gradient__close_counts_as_zero(x, y, w, b):
    r = y - (w * x + b)
    pull = np.where(np.isclose(r, 0), 0, np.sign(r))
    return -np.mean(pull * x), -np.mean(pull)
