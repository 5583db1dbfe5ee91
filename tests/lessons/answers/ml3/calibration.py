import numpy as np


def right_brier_score__dot_product(p, y):
    return (p - y) @ (p - y) / len(y)


def wrong_brier_score__rounds_first(p, y):
    return np.mean((np.round(p) - y) ** 2)


def right_reliability__digitize(p, y, bins):
    bin_of = np.digitize(p, np.linspace(0, 1, bins + 1)[1:-1])
    return [[v[bin_of == k].mean() for k in sorted(set(bin_of))] for v in (p, y)]


def wrong_reliability__edges_go_lower(p, y, bins):
    bin_of = np.digitize(p, np.linspace(0, 1, bins + 1)[1:-1], right=True)
    return [[v[bin_of == k].mean() for k in sorted(set(bin_of))] for v in (p, y)]


def wrong_reliability__bins_span_the_data(p, y, bins):
    bin_of = np.digitize(p, np.linspace(p.min(), p.max(), bins + 1)[1:-1])
    return [[v[bin_of == k].mean() for k in sorted(set(bin_of))] for v in (p, y)]


def right_with_temperature__powers(p, T):
    return p ** (1 / T) / (p ** (1 / T) + (1 - p) ** (1 / T))


def wrong_with_temperature__one_power(p, T):
    return p ** (1 / T)


def binned(p, y, bin_of, is_used=len):
    masks = [bin_of == k for k in np.unique(bin_of) if is_used(p[bin_of == k])]
    return [p[mask].mean() for mask in masks], [y[mask].mean() for mask in masks]


def wrong_reliability__zeros_count_as_an_empty_bin(p, y, bins):
    return binned(p, y, np.minimum(np.floor(p * bins), bins - 1), np.any)


def wrong_reliability__nudges_values_over_the_edge(p, y, bins):
    return binned(p, y, np.minimum(np.floor(p * bins + 1e-9), bins - 1))


def wrong_with_temperature__clips_very_little(p, T):
    p = np.clip(p, 1e-15, 1 - 1e-15)
    return sigmoid(np.log(p / (1 - p)) / T)


def right_with_temperature__by_powers(p, T):
    return p ** (1 / T) / (p ** (1 / T) + (1 - p) ** (1 / T))
