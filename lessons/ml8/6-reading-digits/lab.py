from dataclasses import dataclass, replace
from functools import cache, lru_cache
from math import ceil

import numpy as np

import tinkerbook as tb
from models.digits import split_digits
from models.networks import Weights, accuracy, hidden, initial, scores, step
from models.softmax import cross_entropy, softmax
from models.splits import hold_out_every
from tinkerbook import Floats, Ints, NotYet, require, show

# The test images are kept for the project, so the labs hold out some training images.
IMAGES, DIGITS = split_digits()[:2]
X, Y, X_HELD, Y_HELD = hold_out_every(5, IMAGES, DIGITS)
WIDTH = 32
FIRST = initial(64, WIDTH, 10, seed=0)
SIZES = ["2", "8", "32", "128"]
LOSS = tb.Axis("loss", 0, 3)


@lru_cache(maxsize=2)
def shuffled(epoch: int) -> Ints:
    return tb.Seeded(epoch).permutation(len(Y))


def steps_in_epoch(size: int) -> int:
    return ceil(len(Y) / size)


def minibatch_step(weights: Weights, number: int, size: int, rate: float) -> tuple[Weights, float]:
    epoch, place = divmod(number, steps_in_epoch(size))
    rows = shuffled(epoch)[place * size : (place + 1) * size]
    return step(weights, X[rows], Y[rows], rate)


def train(s: "Console") -> tuple["Console", float]:
    weights, loss = minibatch_step(s.weights, s.run.steps, int(s.size), s.rate)
    if s.run.steps + 1 == 2 * steps_in_epoch(int(s.size)):
        s = replace(s, early=accuracy(weights, X_HELD, Y_HELD))
    return replace(s, weights=weights), loss


@dataclass(frozen=True)
class Console:
    run: tb.Run = tb.training(
        train,
        most=1200,
        per_second=300,
        restart=lambda s: replace(s, weights=FIRST, early=None),
        restart_on=["size"],
    )
    rate: float = tb.slider("Learning rate", 0.01, 10, log=True, start=0.01)
    size: str = tb.choice("Minibatch", SIZES, start="32")
    weights: Weights = tb.stored(FIRST)
    early: float | None = tb.stored(None)

    @property
    def accuracy(self) -> float:
        return accuracy(self.weights, X_HELD, Y_HELD)

    @property
    def dead(self) -> int:
        return int(np.sum(~hidden(self.weights, X_HELD).any(axis=0)))


def view(s: Console) -> list[tb.Part]:
    highest = max(3, np.ceil(s.run.losses.max(initial=0)))
    return [
        s.run.plot(y=tb.Axis("minibatch loss", 0, min(highest, 12))),
        tb.Readout("Epochs", s.run.steps / steps_in_epoch(int(s.size)), decimals=1),
        tb.Readout("Accuracy", 100 * s.accuracy, unit="%", decimals=1, color="green"),
        tb.Readout("Dead neurons", s.dead),
    ]


lab = tb.Lab(Console, view)


def passes(s: Console, goal: float) -> bool | NotYet:
    require(s.run.steps > 0, "Press Train.")
    return s.accuracy > goal or NotYet(f"The accuracy is {show(100 * s.accuracy, 1)}%.")


@lab.task(
    "Find a learning rate that trains the network to an accuracy above 94%.",
    hint="The loss falls, but slowly. Try a learning rate that is ten or thirty times as large.",
    solution=[tb.Set(rate=0.32), tb.Train(220)],
)
def first_reader(s: Console) -> bool | NotYet:
    return passes(s, 0.94)


@lab.task(
    "With minibatches of 2, get above 90%.",
    hint="Two images give a noisy gradient. Take smaller steps, so that the errors can cancel.",
    solution=[tb.Set(size="2", rate=0.04), tb.Train(1000)],
)
def noisy_steps(s: Console) -> bool | NotYet:
    require(s.size == "2", "Choose minibatches of 2.")
    return passes(s, 0.9)


@lab.task(
    "Cause a real failure: make more than half of the 32 neurons dead.",
    hint="One very large step can push a neuron's sum below 0 for every image.",
    solution=[tb.Set(rate=5), tb.Train(40)],
)
def kill_neurons(s: Console) -> bool | NotYet:
    return s.dead > WIDTH / 2 or NotYet(f"Dead so far: {s.dead}.")


@lab.task(
    "Be above 93% at the end of the second epoch.",
    hint="Small minibatches give more steps in an epoch, but need a lower rate. Start again "
    "for each try.",
    solution=[tb.Set(size="8", rate=0.2), tb.Train(2 * steps_in_epoch(8))],
)
def two_epochs(s: Console) -> bool | NotYet:
    if s.early is None:
        return NotYet(f"The second epoch ends at step {2 * steps_in_epoch(int(s.size))}.")
    return s.early > 0.93 or NotYet(f"It was {show(100 * s.early, 1)}% then. Start again.")


lab.ask(
    "count_steps",
    f"You train on all {len(DIGITS)} training images for 20 epochs, with minibatches of 32. "
    "No image is left out. How many steps is that?",
    hint="The last minibatch of each epoch is smaller than the others, but it is a step too.",
    label="Steps",
    answer=20 * ceil(len(DIGITS) / 32),
    mistakes={
        20 * (len(DIGITS) // 32): "That leaves out the last three images of each epoch.",
        (20 * len(DIGITS) / 32, 0.9): "Each epoch has a whole number of steps. Round up first.",
        ceil(len(DIGITS) / 32): "That is one epoch.",
    },
    otherwise="Not yet. Count the minibatches in one epoch first.",
)


def train_and_measure(s: "Noise") -> tuple["Noise", tuple[float, float]]:
    weights, loss = minibatch_step(s.weights, s.run.steps, int(s.size), 0.1)
    return replace(s, weights=weights), (loss, cross_entropy(scores(s.weights, X), Y))


@dataclass(frozen=True)
class Noise:
    run: tb.Run = tb.training(
        train_and_measure,
        most=150,
        curves=("this minibatch", "all the rows"),
        per_second=40,
        restart_on=["size"],
    )
    size: str = tb.choice("Minibatch", SIZES, start="8")
    weights: Weights = tb.stored(FIRST)


def noise_view(s: Noise) -> list[tb.Part]:
    rises = int(np.sum(np.diff(s.run.losses[0]) > 0))
    return [
        s.run.plot(x=tb.Axis("step", 0, 150), y=LOSS, aspect=2),
        tb.Readout("Steps at which the minibatch loss rose", rises, color="blue"),
    ]


noise_lab = tb.Lab(Noise, noise_view)


@cache
def trained() -> tuple[Weights, Floats]:
    """A reader, and the loss at each of its steps."""
    weights, losses = FIRST, []
    for number in range(300):
        weights, loss = minibatch_step(weights, number, 32, 0.3)
        losses.append(loss)
    return weights, np.array(losses)


@dataclass(frozen=True)
class Drawing:
    ink: Floats = tb.drawing_pad("Your digit", start=X_HELD[Y_HELD == 3][0].reshape(8, 8))

    @property
    def chances(self) -> Floats:
        return softmax(scores(trained()[0], self.ink.ravel()))


def drawing_view(s: Drawing) -> list[tb.Part]:
    chances = s.chances
    best = int(chances.argmax())
    words = f"The network reads {best}, with a probability of {show(100 * chances[best], 0)}%."
    plot = tb.Plot(
        tb.Bars(chances, color="blue"),
        x=tb.Axis("digit", names=list("0123456789")),
        y=tb.Axis("probability", 0, 1),
        aspect=2.8,
        alt=words,
    )
    return [plot, tb.Note(words)]


pad_lab = tb.Lab(Drawing, drawing_view)


def has_bar_and_stem(ink: Floats) -> bool:
    """The network takes a bare slanting line for a 7 as well."""
    rows = ink[(ink >= 0.5).any(axis=1)] >= 0.5
    return len(rows) >= 5 and bool(rows[:3].sum(axis=1).max() >= 4)


@pad_lab.task(
    "Draw a 7 that the network reads with a probability above 80%.",
    hint="Use the whole height, and stay away from the sides. Many of its 7s have a crossbar.",
    solution=[tb.Draw("ink", [(2, 0), (6, 0), (3, 7)], [(2, 4), (6, 4)])],
)
def draw_a_seven(s: Drawing) -> bool | NotYet:
    require(s.chances[7] > 0.8, f"It gives 7 a probability of {show(100 * s.chances[7], 0)}%.")
    return has_bar_and_stem(s.ink) or NotYet(
        "The network reads that as 7, but a 7 has a bar across its top, and a long stem."
    )


def line_is_read_as_one(s: Drawing) -> bool | None:
    """None unless the ink is one upright line."""
    rows, columns = np.nonzero(s.ink >= 0.5)
    if len(set(rows)) < 6 or np.ptp(columns) > 2:
        return None
    return bool(s.chances.argmax() == 1)


@pad_lab.task(
    "Draw an upright line that is read as 1. Then clear it, and draw one that is not.",
    hint="The training digits are near the middle. Try a line near a side.",
    solution=[
        tb.Draw("ink", [(3, 0), (3, 7)], [(4, 0), (4, 7)]),
        tb.Draw("ink", [(6, 0), (6, 7)]),
    ],
    remember=line_is_read_as_one,
)
def move_the_line(s: Drawing, seen: set[bool]) -> bool | NotYet:
    require(bool(seen), "Draw one tall, upright line on an empty pad.")
    still = "another digit" if True in seen else "1. Try a thick one in the middle"
    return len(seen) == 2 or NotYet(f"Now draw a line that is read as {still}.")


@dataclass(frozen=True)
class Look:
    image: frozenset[int] = tb.picks(10, start=[3], most=1)


def look_view(s: Look) -> list[tb.Part]:
    images = X[[int(np.argmax(digit == Y)) for digit in range(10)]].reshape(10, 8, 8)
    digit = min(s.image, default=0)
    return [
        tb.Matrix(16 * images[digit], scale=tb.Sequential("ink", 0, 16), legend=False),
        tb.Gallery(images, captions="0123456789", picks="image", picked=s.image),
    ]


look_lab = tb.Lab(Look, look_view)


def a_schedule(rng: tb.Seeded) -> dict[str, object]:
    size = rng.choice([20, 50, 100])
    return {"size": size, "rows": size * rng.integer(11, 20), "epochs": rng.integer(3, 9)}
