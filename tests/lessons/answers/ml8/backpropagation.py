import numpy as np


def right_numeric_gradient__nudges_in_place(f, x, e=0.001):
    slopes = []
    for i in range(len(x)):
        x[i] += e
        up = f(x)
        x[i] -= 2 * e
        slopes.append((up - f(x)) / (2 * e))
        x[i] += e
    return slopes


def wrong_numeric_gradient__never_puts_back(f, x, e=0.001):
    slopes = []
    for i in range(len(x)):
        x[i] += e
        up = f(x)
        x[i] -= 2 * e
        slopes.append((up - f(x)) / (2 * e))
    return slopes


def wrong_numeric_gradient__own_nudge(f, x, e=0.001):
    return [(f(x + d) - f(x - d)) / 2e-5 for d in 1e-5 * np.eye(len(x))]


def wrong_times_backward__divides_the_product(a, b, grad):
    return grad * a * b / a, grad * a * b / b


def right_relu_backward__times_a_boolean(z, grad):
    return grad * (z > 0)


def wrong_relu_backward__sign(z, grad):
    return grad * np.sign(z)


def right_backprop__one_formula(w, x, y):
    twice, on = 2 * (max(w * x, 0) + x - y), w * x > 0
    return twice * on * x, twice * (on * w + 1)


def wrong_backprop__gates_on_the_weight(w, x, y):
    twice, on = 2 * (max(w * x, 0) + x - y), w > 0
    return twice * on * x, twice * (on * w + 1)


def wrong_numeric_gradient__finds_its_place_by_value(f, x, e=0.001):
    return [(f(x + e * (x == each)) - f(x - e * (x == each))) / (2 * e) for each in x]


def wrong_numeric_gradient__skips_zeros(f, x, e=0.001):
    return [(f(x + d) - f(x - d)) / (2 * e) for d in e * np.diag(x != 0)]


def right_numeric_gradient__nudges_a_copy(f, x, e=0.001):
    slopes = np.zeros_like(x)
    for i in range(len(x)):
        up, down = x.copy(), x.copy()
        up[i], down[i] = x[i] + e, x[i] - e
        slopes[i] = (f(up) - f(down)) / (2 * e)
    return slopes


def wrong_relu_backward__close_counts_as_zero(z, grad):
    return grad if z > 1e-12 else 0.0


def wrong_backprop__close_counts_as_zero(w, x, y):
    grad, is_open = 2 * (max(0, w * x) + x - y), w * x > 1e-12
    return grad * is_open * x, grad * (is_open * w + 1)
