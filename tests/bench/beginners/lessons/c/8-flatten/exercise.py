from tinkerbook import Exercise

exercise = Exercise(time_limit=1)


@exercise.solution(lists=True)
def flatten(items):
    """Return one flat list of the numbers in items, in order.

    items holds whole numbers and lists, nested to any depth.
    """
    flat = []
    for item in items:
        flat += flatten(item) if isinstance(item, list) else [item]
    return flat


flatten.case("already flat", items=[3, 1, 2])
flatten.case("one level", items=[1, [2, 3], 4])
flatten.case("deep", items=[[5, [0, [5]]], 8])
flatten.case("empty inside", items=[[], 7, [[]]])
flatten.case("empty", items=[])


def nest(rng, depth):
    return [
        nest(rng, depth - 1) if depth and rng.integer(0, 5) < 2 else rng.integer(0, 10)
        for i in range(rng.integer(1, 4))
    ]


@flatten.generate
def _(rng):
    return {"items": nest(rng, 4)}
