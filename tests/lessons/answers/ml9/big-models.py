import numpy as np


def right_decay_step__as_a_penalty(w, grad, rate, decay):
    return w - rate * (grad + decay * w)


def wrong_decay_step__doubled(w, grad, rate, decay):
    return w - rate * (grad + 2 * decay * w)


def right_dropout__with_its_own_rule(x, noise, p, training):
    factor = np.where(noise < p, 0, 1 / (1 - p)) if training else 1
    return Tensor(x.data * factor, (x,), lambda g: (g * factor,))


def wrong_dropout__rescales_when_predicting(x, noise, p, training):
    return x * (noise >= p) if training else x * (1 - p)


def right_early_stop__counts(losses, patience):
    lowest, kept, waited = np.inf, 0, 0
    for i, loss in enumerate(losses):
        lowest, kept, waited = (loss, i, 0) if loss < lowest else (lowest, kept, waited + 1)
        if waited >= patience:
            return kept
    return kept


def wrong_early_stop__never_resets_the_count(losses, patience):
    kept, waited = 0, 0
    for i in range(1, len(losses)):
        kept, waited = (i, waited) if losses[i] < losses[kept] else (kept, waited + 1)
        if waited == patience:
            break
    return kept


def wrong_early_stop__counts_rises(losses, patience):
    waited = 0
    for i in range(1, len(losses)):
        waited = 0 if losses[i] < losses[i - 1] else waited + 1
        if waited == patience:
            return int(np.argmin(losses[:i]))
    return int(np.argmin(losses))


def right_dropout__divides_the_tensor(x, noise, p, training):
    return x * (noise >= p) / (1 - p) if training else x


def wrong_dropout__close_noise_stays(x, noise, p, training):
    return x * (((noise > p) | np.isclose(noise, p)) / (1 - p)) if training else x


def wrong_dropout__zeros_count_as_dropped(x, noise, p, training):
    return x * ((x.data * (noise >= p) != 0) / (1 - p)) if training else x


def kept(losses, patience, is_better):
    best = 0
    for i, loss in enumerate(losses):
        best = i if is_better(loss, losses[best]) else best
        if i - best == patience:
            break
    return best


def wrong_early_stop__a_tolerance_for_ties(losses, patience):
    return kept(losses, patience, lambda loss, best: loss < best - 1e-9)


def wrong_early_stop__zero_counts_as_none_yet(losses, patience):
    return kept(losses, patience, lambda loss, best: not best or loss < best)
