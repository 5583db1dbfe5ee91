from tinkerbook import Exercise

exercise = Exercise(time_limit=1)


@exercise.solution(lists=True)
def column_totals(grid):
    """Return a list of the totals of the columns of grid.

    grid is a list of equally long rows. No rows gives [].
    """
    return [sum(column) for column in zip(*grid, strict=True)]


column_totals.case("square", grid=[[1, 2], [3, 4]])
column_totals.case("wide", grid=[[1, 2, 3], [10, 20, 30]])
column_totals.case("one column", grid=[[5], [-2], [4]])
column_totals.case("no rows", grid=[])


@column_totals.generate
def _(rng):
    width = rng.integer(1, 5)
    return {"grid": [[rng.integer(-5, 10) for j in range(width)] for i in range(rng.integer(1, 5))]}
