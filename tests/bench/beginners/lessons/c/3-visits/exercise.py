from tinkerbook import Exercise

exercise = Exercise(time_limit=1)


@exercise.solution(lists=True)
def visitors(log, page):
    """Return how many different people visited page.

    log is a list of (person, page) tuples.
    """
    return len({who for who, where in log if where == page})


@exercise.solution(lists=True)
def once_only(log):
    """Return the tuples that occur exactly once in log, in order."""
    return [visit for visit in log if log.count(visit) == 1]


visitors.case("two people", log=[("al", "home"), ("bo", "shop"), ("cy", "home")], page="home")
visitors.case(
    "coming back", log=[("al", "home"), ("al", "shop"), ("bo", "shop"), ("al", "shop")], page="shop"
)
visitors.case("empty log", log=[], page="home")
once_only.case("one repeat", log=[("cy", "home"), ("bo", "shop"), ("cy", "home"), ("al", "home")])
once_only.case("three times", log=[("al", "home"), ("al", "home"), ("al", "home"), ("al", "shop")])
once_only.case("empty log", log=[])


def some_log(rng):
    return [
        (rng.choice(["al", "bo", "cy"]), rng.choice(["home", "shop", "help"]))
        for i in range(rng.integer(1, 9))
    ]


@visitors.generate
def _(rng):
    return {"log": some_log(rng), "page": rng.choice(["home", "shop", "help"])}


@once_only.generate
def _(rng):
    return {"log": some_log(rng)}
