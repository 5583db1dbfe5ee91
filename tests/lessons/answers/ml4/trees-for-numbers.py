def right_leaf_value__sum(y):
    return sum(y) / len(y)


def wrong_leaf_value__middle_of_the_range(y):
    return (y.min() + y.max()) / 2


def right_variance_gain__gap_between_means(y, left):
    return left.mean() * (~left).mean() * (y[left].mean() - y[~left].mean()) ** 2


def right_variance_gain__squared_errors(y, left):
    sums = [((side - side.mean()) ** 2).sum() for side in (y, y[left], y[~left])]
    return (sums[0] - sums[1] - sums[2]) / len(y)


def wrong_variance_gain__no_weights(y, left):
    return y.var() - y[left].var() - y[~left].var()


def right_tree_predict__recursive(x, y, new, depth):
    if depth == 0 or len(set(x)) == 1 or len(set(y)) == 1:
        return y.mean()
    t = best_threshold(x, y)
    keep = (x > t) == (new > t)
    return right_tree_predict__recursive(x[keep], y[keep], new, depth - 1)


def wrong_tree_predict__stops_only_at_one_row(x, y, new, depth):
    if depth == 0 or len(x) == 1:
        return y.mean()
    t = best_threshold(x, y)
    keep = (x > t) == (new > t)
    return wrong_tree_predict__stops_only_at_one_row(x[keep], y[keep], new, depth - 1)


def wrong_variance_gain__zeros_count_as_an_empty_side(y, left):
    if not (y[left].any() and y[~left].any()):
        return 0.0
    return y.var() - left.mean() * y[left].var() - (~left).mean() * y[~left].var()


def wrong_tree_predict__close_values_count_as_equal(x, y, new, depth):
    if depth == 0 or x.max() - x.min() < 1e-9:
        return y.mean()
    keep = (x <= best_threshold(x, y)) == (new <= best_threshold(x, y))
    return wrong_tree_predict__close_values_count_as_equal(x[keep], y[keep], new, depth - 1)
