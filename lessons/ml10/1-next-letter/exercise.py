import numpy as np

from models.names import decode, listed, load_names, split_names
from tinkerbook import Exercise, Matrix, Note, Seeded, Sequential

exercise = Exercise()

LETTERS = ".abcdefghijklmnopqrstuvwxyz"


def some_names(rng):
    letters = rng.choice(["ab", "anz", LETTERS[1:]])
    lengths = rng.integers(1, 7, rng.integer(1, 5))
    return ["".join(rng.choice(letters) for _ in range(length)) for length in lengths]


@exercise.solution(indices=True)
def encode(name):
    """Return a list of ids: a dot, each letter, and a dot.

    A letter's id is its index in LETTERS. The name has only
    the letters a to z, and may be empty.
    """
    return [LETTERS.index(letter) for letter in "." + name + "."]


encode.case("ada", name="ada")
encode.case("the last letter", name="zoe")
encode.case("no letters", name="")
encode.generate(lambda rng: {"name": some_names(rng)[0]})
encode.hint('`LETTERS.index("c")` is 3. Do that for each character of `"." + name + "."`.')
encode.mistake("The dots are missing. Put the id 0 at each end.", lambda right: right[1:-1])
encode.mistake("The closing dot is missing. It is how a name ends.", lambda right: right[:-1])
encode.mistake("The first dot is missing. The first letter follows it.", lambda right: right[1:])


def counted(names):
    counts = np.zeros((27, 27))
    for ids in map(encode, names):
        np.add.at(counts, (ids[:-1], ids[1:]), 1)
    return counts


@exercise.solution
def bigram_table(names, alpha):
    """Return a 27 x 27 array: row i is P(next id | id i).

    Count each pair of neighbours in each encoded name. Add
    alpha (above 0) to every count, and make each row sum to 1.
    """
    counts = np.zeros((27, 27))
    for name in names:
        ids = encode(name)
        for place in range(1, len(ids)):
            counts[ids[place - 1], ids[place]] += 1
    counts = counts + alpha
    return counts / counts.sum(axis=1, keepdims=True)


bigram_table.case("one name", names=["ab"], alpha=1)
bigram_table.case("a pair that repeats", names=["baba"], alpha=1)
bigram_table.case("two names", names=["ab", "a"], alpha=0.5)
bigram_table.case("a name that repeats", names=["a", "b", "a"], alpha=1)
bigram_table.case("a name with no letters", names=["a", ""], alpha=1)
bigram_table.case("a tiny alpha", names=["ab"], alpha=1e-12)
bigram_table.hint("For each place from 1 on, add 1 to `counts[ids[place - 1], ids[place]]`.")
bigram_table.hint("`counts.sum(axis=1, keepdims=True)` is a column with each row's total.")


@bigram_table.generate(count=10)
def _(rng):
    return {"names": some_names(rng), "alpha": rng.choice([0.01, 0.1, 1, 3])}


@bigram_table.picture
def _(yours):
    table = yours(list(load_names()), 0.1)
    scale = Sequential("probability", 0, 0.5)
    return [Matrix(table, rows=LETTERS, columns=LETTERS, scale=scale, title="Your census table")]


@bigram_table.mistake("Each row needs its own total. Sum with `axis=1, keepdims=True`.")
def _(names, alpha):
    counts = counted(names) + alpha
    return counts / counts.sum(axis=1)


@bigram_table.mistake("You divided by the total of the whole table. Each row must sum to 1.")
def _(names, alpha):
    counts = counted(names) + alpha
    return counts / counts.sum()


@bigram_table.mistake("Rows and columns are swapped. The row is the earlier letter.")
def _(names, alpha):
    return bigram_table([name[::-1] for name in names], alpha)


@exercise.solution(indices=True)
def draw(p, spin):
    """Return the index of the slice that the spin falls in.

    The array p sums to 1, and 0 <= spin < 1. The slices lie in
    order from 0, and slice i is p[i] wide. A spin on a border
    belongs to the later slice, so an empty one is never drawn.
    """
    return int((np.cumsum(p) <= spin).sum())


draw.case("in the last slice", p=[0.5, 0.25, 0.25], spin=0.9)
draw.case("in the first slice", p=[0.25, 0.5, 0.25], spin=0.1)
draw.case("on a border", p=[0.5, 0.25, 0.25], spin=0.5)
draw.case("an empty slice", p=[0, 1, 0], spin=0)
draw.case("a hair before a border", p=[0.5, 0.25, 0.25], spin=0.499999999999)
draw.case("a very thin slice", p=[0.5, 2e-7, 0.4999998], spin=0.5000001)
draw.hint("`np.cumsum(p)` gives the place where each slice ends.")
draw.hint("The index is the number of slices that end at the spin or before it.")


@draw.generate(count=30)
def _(rng):
    p = np.diff([0, *sorted(rng.integers(0, 17, rng.integer(0, 7))), 16]) / 16
    return {"p": p, "spin": rng.integer(0, 32) / 32}


@draw.picture
def _(yours):
    table, names = bigram_table(load_names(), 0.1), []
    for spins in Seeded(3).uniform(0, 1, (8, 12)):
        ids = [0]
        for spin in spins:
            ids.append(int(yours(table[ids[-1]], spin)))
        names.append(decode(ids))
    return [Note(f"Your draw writes: {listed(names)}")]


draw.mistake("That is always the widest slice. Let the spin choose.", lambda p: int(p.argmax()))
draw.mistake(
    "A spin exactly on a border belongs to the later slice.",
    lambda p, spin: int((np.cumsum(p) < spin).sum()),
)


def steps(table, names):
    return np.concatenate([table[ids[:-1], ids[1:]] for ids in map(encode, names)])


@exercise.solution
def perplexity(chances):
    """Return exp of the mean of -log(chance).

    chances is an array with the probability that a model gave
    to each token that really came. Each is above 0, and there
    can be thousands.
    """
    return np.exp(-np.log(chances).mean())


perplexity.case("always one in four", chances=[0.25, 0.25, 0.25])
perplexity.case("one in two, and one in eight", chances=[0.5, 0.125])
perplexity.case("never in doubt", chances=[1, 1])
perplexity.case("one great surprise", chances=[1e-20, 1, 1, 1])
perplexity.generate(lambda rng: {"chances": rng.uniform(0.01, 1, rng.integer(1, 8)).round(2)})
perplexity.hint("Take logs first. The product of thousands of probabilities rounds to 0.")


@perplexity.generate(count=2)
def _(rng):
    return {"chances": rng.uniform(0.001, 0.1, 1000).round(3)}


@perplexity.picture
def _(yours):
    training, held_out = split_names()
    table = bigram_table(training, 0.1)
    return [Note(f"On the held-out names, yours gives {yours(steps(table, held_out)):.2f}.")]


perplexity.mistake("That is the loss. The perplexity is exp of it.", lambda right: np.log(right))
perplexity.mistake("The minus sign is missing.", lambda right: 1 / right)
perplexity.mistake(
    "Take the mean of the logs, not of the probabilities.", lambda chances: 1 / chances.mean()
)
perplexity.mistake(
    "The product of many probabilities underflows to 0. Take the mean of their logs instead.",
    lambda chances: chances.prod() ** (-1 / len(chances)),
)
