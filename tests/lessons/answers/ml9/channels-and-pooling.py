import numpy as np


def right_conv2d__broadcast_product(x, filters):
    return windows_of(x, len(filters.data)) @ filters.reshape(-1, filters.data.shape[-1])


def wrong_conv2d__transposed_filter(x, filters):
    columns = filters.swapaxes(0, 1).reshape(-1, filters.data.shape[-1])
    return windows_of(x, len(filters.data)) @ columns


def pooled(x, size, tie_axes):
    n, h, w, c = x.data.shape
    blocks = x.data.reshape(n, h // size, size, w // size, size, c)
    top = blocks.max(axis=4).max(axis=2)
    wins = blocks == top[:, :, None, :, None]
    shares = wins / np.maximum(wins.sum(axis=tie_axes, keepdims=True), 1)
    return Tensor(top, (x,), lambda g: ((shares * g[:, :, None, :, None]).reshape(n, h, w, c),))


def right_max_pool__one_axis_at_a_time(x, size):
    return pooled(x, size, (2, 4))


def wrong_max_pool__counts_ties_across_channels(x, size):
    return pooled(x, size, (2, 4, 5))


def right_conv2d__asks_the_tensor_for_its_shape(x, filters):
    k, _, channels, count = filters.shape
    return windows_of(x, k) @ filters.reshape(k * k * channels, count)


def pooled_by(find_winners, x, size):
    n, height, width, channels = x.data.shape
    blocks = x.data.reshape(n, height // size, size, width // size, size, channels)
    top = blocks.max(axis=(2, 4), keepdims=True)
    wins = find_winners(blocks, top)
    shares = wins / np.maximum(wins.sum(axis=(2, 4), keepdims=True), 1)
    return Tensor(
        top[:, :, 0, :, 0], (x,), lambda g: ((shares * g.reshape(top.shape)).reshape(x.shape),)
    )


def right_max_pool__by_shares(x, size):
    return pooled_by(np.greater_equal, x, size)


def wrong_max_pool__close_values_tie(x, size):
    return pooled_by(np.isclose, x, size)


def wrong_max_pool__zeros_never_win(x, size):
    return pooled_by(lambda blocks, top: blocks * (blocks == top) != 0, x, size)
