import math

import numpy as np


def right_output_size__by_counting(size, k, padding=0, stride=1):
    return len(range(0, size + 2 * padding - k + 1, stride))


def wrong_output_size__rounds_up(size, k, padding=0, stride=1):
    return math.ceil((size + 2 * padding - k) / stride) + 1


def right_patches__as_a_view(image, k, stride=1):
    return np.lib.stride_tricks.sliding_window_view(image, (k, k))[::stride, ::stride]


def wrong_patches__only_squares(image, k, stride=1):
    starts = range(0, len(image) - k + 1, stride)
    return np.array([[image[r : r + k, c : c + k] for c in starts] for r in starts])


def right_convolve__skips_afterwards(image, weights, padding=0, stride=1):
    cut = np.lib.stride_tricks.sliding_window_view(np.pad(image, padding), weights.shape)
    return np.tensordot(cut, weights)[::stride, ::stride]


def wrong_convolve__pads_with_the_border(image, weights, padding=0, stride=1):
    cut = np.lib.stride_tricks.sliding_window_view(np.pad(image, padding, "edge"), weights.shape)
    return np.tensordot(cut, weights)[::stride, ::stride]


def wrong_convolve__in_the_type_of_the_image(image, weights, padding=0, stride=1):
    cut = patches(np.pad(image, padding), len(weights), stride)
    return (cut * weights).sum(axis=(2, 3)).astype(image.dtype)


def wrong_convolve__in_the_type_of_the_filter(image, weights, padding=0, stride=1):
    cut = patches(np.pad(image, padding), len(weights), stride)
    return (cut * weights).sum(axis=(2, 3)).astype(weights.dtype)
