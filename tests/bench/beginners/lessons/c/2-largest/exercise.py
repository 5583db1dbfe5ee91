from tinkerbook import Exercise

exercise = Exercise(time_limit=1)


@exercise.solution(lists=True)
def largest(numbers, k):
    """Return the k largest numbers, largest first, keeping repeats.

    If there are fewer than k, return them all, largest first.
    """
    return sorted(numbers, reverse=True)[:k]


largest.case("top two", numbers=[4, 9, 1, 7], k=2)
largest.case("repeats", numbers=[5, 8, 8, 2, 6], k=3)
largest.case("negatives", numbers=[-4, -1, -7], k=2)
largest.case("too few", numbers=[3, 6], k=4)
largest.case("k is zero", numbers=[1, 2], k=0)


@largest.generate
def _(rng):
    return {
        "numbers": [rng.integer(-9, 20) for i in range(rng.integer(1, 9))],
        "k": rng.integer(1, 6),
    }
