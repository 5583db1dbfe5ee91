from tinkerbook import Exercise

exercise = Exercise(time_limit=1)


@exercise.solution(lists=True)
def ranking(players):
    """Return the names from a list of (name, score), highest first.

    Equal scores go in alphabetical order of name.
    """
    return [name for name, score in sorted(players, key=lambda p: (-p[1], p[0]))]


ranking.case("three players", players=[("bo", 5), ("cy", 9), ("al", 2)])
ranking.case("a tie", players=[("di", 4), ("bo", 4), ("ed", 7), ("al", 1)])
ranking.case("zero and below", players=[("al", -3), ("bo", 0)])
ranking.case("nobody", players=[])


@ranking.generate
def _(rng):
    names = ["al", "bo", "cy", "di", "ed", "flo"]
    return {
        "players": [
            (names[i], rng.integer(-2, 12)) for i in rng.permutation(6)[: rng.integer(1, 7)]
        ]
    }
