import numpy as np


def right_place__by_rolling(images, shifts):
    return np.array([np.roll(np.pad(a, 2), s, (0, 1)) for a, s in zip(images, shifts, strict=True)])


def wrong_train__never_shifts(model, images, y):
    adam = Adam(model)
    for step in range(400):
        rows = np.random.randint(0, len(y), 32)
        loss = cross_entropy(forward(model, place(images[rows], np.zeros((32, 2), int))), y[rows])
        loss.backward()
        adam.step(decayed_rate(0.02, step, 400))
        yield float(loss.data)


def wrong_place__keeps_the_brighter_pixel(images, shifts):
    pads = [[(2 + down, 2 - down), (2 + right, 2 - right)] for down, right in shifts]
    return np.maximum([np.pad(image, pad) for image, pad in zip(images, pads, strict=True)], 0)


def wrong_worst_errors__close_gaps_count_as_none(scores, labels, count):
    gaps = scores.max(axis=1) - scores[np.arange(len(labels)), labels]
    return np.array([row for row in np.argsort(-gaps) if gaps[row] > 1e-9][:count], int)


def wrong_worst_errors__a_tie_for_largest_is_misread(scores, labels, count):
    gaps = scores.max(axis=1) - scores[np.arange(len(labels)), labels]
    order = np.argsort(-gaps)
    return order[(scores.argmax(axis=1) != labels)[order]][:count]
