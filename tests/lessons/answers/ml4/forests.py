import numpy as np


def right_bootstrap__lists(X, y, drawn):
    return [X[i] for i in drawn], [y[i] for i in drawn], [i not in drawn for i in range(len(X))]


def wrong_bootstrap__counts_stop_at_the_last_drawn(X, y, drawn):
    return X[drawn], y[drawn], np.bincount(drawn) == 0


def right_vote__counts(predictions):
    return [np.bincount(column).argmax() for column in predictions.T]


def wrong_vote__at_least_two(predictions):
    return (predictions.sum(axis=0) >= 2).astype(int)


def right_oob_error__without_a_loop(predictions, unseen, y):
    voters = unseen.sum(axis=0)
    return np.mean(((2 * (predictions * unseen).sum(axis=0) > voters) != y)[voters > 0])


def wrong_oob_error__each_tree_alone(predictions, unseen, y):
    return np.mean((predictions != y)[unseen])


def wrong_oob_error__majority_of_all_the_trees(predictions, unseen, y):
    return np.mean((((predictions * unseen).mean(axis=0) > 0.5) != y)[unseen.any(axis=0)])


def wrong_bootstrap__a_boolean_for_each_draw(X, y, drawn):
    return X[drawn], y[drawn], [row not in drawn for row in range(len(drawn))]


def wrong_bootstrap__finds_rows_by_their_values(X, y, drawn):
    return X[drawn], y[drawn], [row not in X[drawn].tolist() for row in X.tolist()]


def wrong_oob_error__votes_for_zero_count_as_none(predictions, unseen, y):
    votes = [predictions[unseen[:, i], i] for i in range(len(y))]
    return np.mean([(v.mean() > 0.5) != y[i] for i, v in enumerate(votes) if v.any()])
