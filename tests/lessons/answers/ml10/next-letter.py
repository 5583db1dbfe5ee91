from collections import Counter
from itertools import pairwise

import numpy as np


def shares(counts):
    return counts / counts.sum(axis=1)[:, None]


def right_encode__by_character_codes(name):
    return np.array([0, *(ord(letter) - 96 for letter in name), 0])


def wrong_encode__a_is_zero(name):
    return [0, *(ord(letter) - ord("a") for letter in name), 0]


def wrong_encode__one_dot_for_an_empty_name(name):
    return [LETTERS.index(letter) for letter in f".{name}.".replace("..", ".")]


def right_bigram_table__with_a_counter(names, alpha):
    seen = Counter(pairwise(f".{'.'.join(names)}."))
    return shares(np.array([[seen[a, b] + alpha for b in LETTERS] for a in LETTERS]))


def right_bigram_table__starts_from_alpha(names, alpha):
    counts = np.full((27, 27), alpha)
    for ids in map(encode, names):
        np.add.at(counts, (ids[:-1], ids[1:]), 1)
    return shares(counts)


def wrong_bigram_table__a_repeated_pair_counts_once(names, alpha):
    counts = np.zeros((27, 27))
    for ids in map(encode, names):
        counts[ids[:-1], ids[1:]] += 1
    return shares(counts + alpha)


def wrong_bigram_table__a_repeated_name_counts_once(names, alpha):
    seen = Counter(pairwise(f".{'.'.join(set(names))}."))
    return shares(np.array([[seen[a, b] + alpha for b in LETTERS] for a in LETTERS]))


def wrong_bigram_table__pairs_of_dots_between_names(names, alpha):
    seen = Counter(pairwise("".join(f".{name}." for name in names)))
    return shares(np.array([[seen[a, b] + alpha for b in LETTERS] for a in LETTERS]))


def wrong_bigram_table__smooths_only_unseen_pairs(names, alpha):
    seen = Counter(pairwise(f".{'.'.join(names)}."))
    return shares(np.array([[seen[a, b] or alpha for b in LETTERS] for a in LETTERS]))


def right_draw__by_searching(p, spin):
    return np.searchsorted(np.cumsum(p), spin, side="right")


def right_draw__by_using_up_the_spin(p, spin):
    for i, width in enumerate(p):
        spin -= width
        if spin < 0:
            return i
    return len(p) - 1


def wrong_draw__borders_go_left(p, spin):
    return np.searchsorted(np.cumsum(p), spin)


def wrong_draw__widest_slices_first(p, spin):
    order = np.argsort(-p, kind="stable")
    return order[np.argmax(np.cumsum(p[order]) > spin)]


def wrong_draw__the_first_slice_of_that_width(p, spin):
    return list(p).index(p[np.argmax(np.cumsum(p) > spin)])


def right_perplexity__in_bits(chances):
    return 2 ** -np.log2(chances).mean()


def right_perplexity__takes_each_root_first(chances):
    return np.prod(chances ** (-1 / len(chances)))


def wrong_perplexity__underflows(chances):
    return np.prod(chances) ** (-1 / len(chances))


def wrong_perplexity__mixes_two_bases(chances):
    return 2 ** -np.log(chances).mean()


def wrong_perplexity__weighted_as_an_entropy(chances):
    return np.exp(-(chances * np.log(chances)).sum())


def wrong_bigram_table__adds_a_little_to_the_totals(names, alpha):
    counts = np.full((27, 27), float(alpha))
    for ids in map(encode, names):
        np.add.at(counts, (ids[:-1], ids[1:]), 1)
    return counts / (counts.sum(axis=1, keepdims=True) + 1e-12)


def wrong_draw__close_counts_as_the_border(p, spin):
    return int(((np.cumsum(p) < spin) | np.isclose(np.cumsum(p), spin)).sum())


def wrong_perplexity__adds_a_little(chances):
    return np.exp(-np.log(chances + 1e-12).mean())


def wrong_bigram_table__skips_empty_names(names, alpha):
    counts = np.full((27, 27), float(alpha))
    for ids in map(encode, filter(None, names)):
        np.add.at(counts, (ids[:-1], ids[1:]), 1)
    return counts / counts.sum(axis=1, keepdims=True)


def wrong_draw__rounds_the_borders(p, spin):
    return int((p.cumsum().round(6) <= spin).sum())
