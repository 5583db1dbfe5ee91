import numpy as np


def right_init_layer__a_power(noise):
    return [noise * len(noise) ** -0.5, [0] * noise.shape[1]]


def wrong_init_layer__one_bias(noise):
    return noise / np.sqrt(len(noise)), 0


def right_forward__recursive(X, Ws, bs):
    Z = X @ Ws[0] + bs[0]
    return forward(np.maximum(Z, 0), Ws[1:], bs[1:]) if Ws[1:] else Z


def wrong_forward__relu_before_every_layer(X, Ws, bs):
    for W, b in zip(Ws, bs, strict=True):
        X = relu(X) @ W + b
    return X


def right_count_parameters__dot_product(sizes):
    return np.dot(sizes[:-1], sizes[1:]) + sum(sizes[1:])


def wrong_count_parameters__multiplies_all(sizes):
    return np.prod(sizes) + sum(sizes[1:])


def wrong_forward__in_the_type_of_the_rows(X, Ws, bs):
    out = X
    for i, (W, b) in enumerate(zip(Ws, bs, strict=True)):
        out = dense(relu(out) if i else out, W, b)
    return out.astype(X.dtype)
