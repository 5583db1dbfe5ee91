import numpy as np


def right_squared_bias__loop(predictions, truth):
    places = zip(predictions.T, truth, strict=True)
    return sum((sum(refits) / len(refits) - true) ** 2 for refits, true in places) / len(truth)


def right_squared_bias__error_less_variance(predictions, truth):
    return np.mean((predictions - truth) ** 2) - predictions.var(axis=0).mean()


def wrong_squared_bias__average_takes_the_type_of_truth(predictions, truth):
    average = np.zeros_like(truth)
    average[:] = predictions.mean(axis=0)
    return np.mean((average - truth) ** 2)


def wrong_squared_bias__median(predictions, truth):
    return np.mean((np.median(predictions, axis=0) - truth) ** 2)


def right_variance__mean_of_squares(predictions):
    return np.mean((predictions**2).mean(axis=0) - predictions.mean(axis=0) ** 2)


def wrong_variance__divides_by_one_fewer(predictions):
    return predictions.var(axis=0, ddof=1).mean()


def wrong_variance__gaps_keep_the_type(predictions):
    predictions[:] = predictions - predictions.mean(axis=0)
    return np.mean(predictions**2)


def right_expected_error__directly(predictions, truth, noise):
    return np.mean((predictions - truth) ** 2) + noise * noise


def wrong_expected_error__no_noise_becomes_one(predictions, truth, noise):
    return np.mean((predictions - truth) ** 2) + (noise or 1) ** 2


def wrong_expected_error__needs_two_refits(predictions, truth, noise):
    spread = predictions.var(axis=0, ddof=1).mean() * (1 - 1 / len(predictions))
    return squared_bias(predictions, truth) + spread + noise**2
