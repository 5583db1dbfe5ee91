from tinkerbook import Exercise

exercise = Exercise(time_limit=1)


@exercise.solution
def digital_root(n):
    """Add up the digits of n, again and again, until one is left.

    Return that digit. n is a whole number, 0 or more.
    """
    while n >= 10:
        n = sum(int(digit) for digit in str(n))
    return n


digital_root.case("one round", n=123)
digital_root.case("two rounds", n=9875)
digital_root.case("through ten", n=199)
digital_root.case("one digit", n=9)
digital_root.case("zero", n=0)


@digital_root.generate
def _(rng):
    return {"n": rng.integer(1, 10 ** rng.integer(2, 7))}
