import numpy as np


def slopes(x, y, line):
    errors = line[0] * x + line[1] - y
    return 2 * np.array([errors @ x, errors.sum()]) / len(x)


def right_gradient__from_means(x, y, w, b):
    dw = w * np.mean(x * x) + b * np.mean(x) - np.mean(x * y)
    return [2 * dw, 2 * (w * np.mean(x) + b - np.mean(y))]


def wrong_gradient__residuals_cut_to_whole_numbers(x, y, w, b):
    r = np.zeros_like(y)
    r[:] = y - w * x - b
    return -2 * np.mean(r * x), -2 * np.mean(r)


def wrong_gradient__clipped(x, y, w, b):
    return np.clip(slopes(x, y, (w, b)), -1000, 1000)


def right_step__as_an_array(x, y, w, b, rate):
    return np.array([w, b]) - rate * slopes(x, y, (w, b))


def wrong_step__rate_capped_at_1(x, y, w, b, rate):
    return np.array([w, b]) - min(rate, 1) * slopes(x, y, (w, b))


def right_descend__recursive(x, y, rate, steps):
    def after(count):
        if count == 0:
            return np.zeros(2)
        line = after(count - 1)
        return line - rate * slopes(x, y, line)

    return after(steps)


def right_descend__matrix_power(x, y, rate, steps):
    A = np.column_stack([x, np.ones(len(x)), -y])
    move = np.eye(3)
    move[:2] -= rate * 2 / len(x) * (A.T @ A)[:2]
    return np.linalg.matrix_power(move, steps)[:2, 2]


def wrong_descend__capped_at_100_steps(x, y, rate, steps):
    line = np.zeros(2)
    for _ in range(min(steps, 100)):
        line -= rate * slopes(x, y, line)
    return line


def wrong_descend__stops_at_a_small_gradient(x, y, rate, steps):
    line = np.zeros(2)
    for _ in range(steps):
        if np.abs(slopes(x, y, line)).max() > 1e-6:
            line -= rate * slopes(x, y, line)
    return line


def wrong_descend__stops_when_the_loss_rises(x, y, rate, steps):
    line = np.zeros(2)
    for _ in range(steps):
        new = line - rate * slopes(x, y, line)
        if np.sum((y - np.polyval(new, x)) ** 2) <= np.sum((y - np.polyval(line, x)) ** 2):
            line = new
    return line


def wrong_step__zeros_count_as_no_rows(x, y, w, b, rate):
    dw, db = gradient(x, y, w, b) if y.any() else (0, 0)
    return w - rate * dw, b - rate * db


def wrong_gradient__predictions_in_the_type_of_x(x, y, w, b):
    predicted = np.zeros_like(x)
    predicted[:] = w * x + b
    return -2 * np.mean((y - predicted) * x), -2 * np.mean(y - predicted)
