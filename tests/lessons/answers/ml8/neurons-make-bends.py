import numpy as np


def right_relu__times_a_mask(z):
    return z * (z > 0)


def wrong_relu__capped(z):
    return np.clip(z, 0, 100)


def right_dense__neuron_by_neuron(X, W, b):
    return np.column_stack([X @ w + bias for w, bias in zip(W.T, b, strict=True)])


def wrong_dense__squeezed(X, W, b):
    return (X @ W + b).squeeze()


def wrong_two_layers__relu_on_the_inputs(X, W1, b1, W2, b2):
    return relu(relu(X) @ W1 + b1) @ W2 + b2


def right_output_weights__solves_the_equations(xs, ys):
    return np.linalg.solve(np.maximum(0, xs[1:, None] - xs[:-1]), ys[1:] - ys[0])


def wrong_output_weights__assumes_even_gaps(xs, ys):
    return np.diff(np.diff(ys) / (xs[1] - xs[0]), prepend=0)


def wrong_relu__close_counts_as_zero(z):
    return np.where(z > 1e-9, z, 0)


def wrong_output_weights__floor_under_the_widths(xs, ys):
    return np.diff(np.diff(ys) / np.maximum(np.diff(xs), 1e-9), prepend=0)


def wrong_output_weights__in_the_type_of_the_heights(xs, ys):
    return np.diff(np.diff(ys) / np.diff(xs), prepend=0).astype(ys.dtype)


def wrong_dense__in_the_type_of_the_rows(X, W, b):
    return (X @ W + b).astype(X.dtype)
