from pathlib import Path

import numpy as np


def wheel(p, ids, temperature):
    chances = softmax(forward(p, np.array([ids]))).data[0, -1] ** (1 / temperature)
    return chances / chances.sum()


def learn(p, names, steps):
    adam = Adam(p)
    for step, ids in enumerate(batches(names, steps)):
        loss = next_token_loss(p, ids=ids)
        loss.backward()
        adam.step(decayed_rate(0.01, step, steps))
        yield loss.data.item()


def right_forward__by_a_stacked_product(p, ids):
    return layer_norm(block(with_positions(p["letters"], p["places"], ids), p, heads=4)) @ p["out"]


def wrong_forward__two_heads(p, ids):
    return layer_norm(block(with_positions(p["letters"], p["places"], ids), p, 2)) @ p["out"]


def wrong_forward__gives_probabilities(p, ids):
    x = block(with_positions(p["letters"], p["places"], ids), p, 4)
    return softmax(layer_norm(x) @ p["out"])


def wrong_forward__no_gradient_to_the_output_layer(p, ids):
    return layer_norm(block(with_positions(p["letters"], p["places"], ids), p, 4)) @ p["out"].data


def right_next_token_loss__a_name_at_a_time(p, ids):
    losses = (cross_entropy(forward(p, row[None, :-1]).reshape(-1, 27), row[1:]) for row in ids)
    return sum(losses) / len(ids)


def wrong_next_token_loss__leaves_out_the_closing_dot(p, ids):
    return cross_entropy(forward(p, ids[:, :-2]).reshape(-1, 27), ids[:, 1:-1].ravel())


def wrong_next_token_loss__targets_column_by_column(p, ids):
    return cross_entropy(forward(p, ids[:, :-1]).reshape(-1, 27), ids[:, 1:].T.ravel())


def wrong_next_token_loss__no_gradient(p, ids):
    scores = Tensor(forward(p, ids[:, :-1]).data.reshape(-1, 27))
    return cross_entropy(scores, ids[:, 1:].ravel())


def right_generate__tempers_the_probabilities(p, spins, temperature):
    name = ""
    for spin in spins:
        name += LETTERS[draw(wheel(p, encode(name)[:-1], temperature), spin)]
        if name.endswith("."):
            return name[:-1]
    return name


def wrong_generate__reads_only_the_last_letter(p, spins, temperature):
    ids = [0]
    for spin in spins:
        ids.append(draw(wheel(p, ids[-1:], temperature), spin))
    return "".join(LETTERS[i] for i in ids).split(".")[1]


def wrong_generate__writes_past_a_first_dot(p, spins, temperature):
    ids = [0]
    for spin in spins:
        ids.append(draw(wheel(p, ids, temperature), spin))
    return "".join(LETTERS[i] for i in ids).lstrip(".").split(".")[0]


def wrong_generate__stops_at_ten_letters(p, spins, temperature):
    ids = [0]
    for spin in spins[:10]:
        ids.append(draw(wheel(p, ids, temperature), spin))
    return "".join(LETTERS[i] for i in ids).split(".")[1]


def right_train__watches_the_validation_loss(p, names):
    for step, loss in enumerate(learn(p, names, 700)):
        if step == 350:
            print(held_out_loss(p, load_names()[1]))
        yield loss


def wrong_train__ten_steps(p, names):
    yield from learn(p, names, 10)


def right_train__on_the_whole_file(p, names):
    yield from learn(p, Path("names.txt").read_text().split(), 700)


def wrong_train__on_the_validation_names(p, names):
    yield from learn(p, load_names()[1], 700)
