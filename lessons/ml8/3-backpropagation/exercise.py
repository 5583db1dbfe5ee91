import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot

exercise = Exercise()


def cubes(x):
    return (x**3).sum()


def product(x):
    return np.prod(x)


def wave(x):
    return np.sin(x[0] + 2 * x[-1]) / 1000


def number(rng):
    return rng.integer(-9, 10) * rng.choice([1.0, 0.5, 0.0123457])


@exercise.solution(tolerance=1e-7)
def numeric_gradient(f, x, e=0.001):
    """Return an array with the measured slope of f for each x[i].

    f takes a 1-D array of floats, like x, and returns a number.
    Nudge only x[i], up by e and down by e, and divide the
    difference in f by 2e.
    """
    nudges = e * np.eye(len(x))
    return np.array([(f(x + d) - f(x - d)) / (2 * e) for d in nudges])


numeric_gradient.case("a cube, with a large nudge", f=cubes, x=[2], e=1)
numeric_gradient.case("a product", f=product, x=[2, 5], e=0.5)
numeric_gradient.case("the usual nudge", f=cubes, x=[1, -2])
numeric_gradient.case("a zero, and equal numbers", f=product, x=[0, 2, 2], e=0.5)
numeric_gradient.case("equal numbers", f=cubes, x=[2, 2], e=1)
numeric_gradient.hint("Loop over `i`. Make `nudge = np.zeros(len(x))`, and set `nudge[i] = e`.")
numeric_gradient.hint("`x + nudge` is a new array, so `x` stays as it was for the next `i`.")


@numeric_gradient.generate
def _(rng):
    x = [rng.choice([-1, 1]) * round(rng.number(0.5, 3), 2) for _ in range(rng.integer(1, 5))]
    return {"f": rng.choice([cubes, product, wave]), "x": x, "e": rng.choice([0.001, 0.01, 0.25])}


@numeric_gradient.picture
def _(yours):
    nudges = 10.0 ** np.arange(-13, 0.1, 0.5)
    errors = [abs(yours(cubes, np.array([1.1]), e)[0] - 3 * 1.1**2) + 1e-16 for e in nudges]
    plot = Plot(
        Line(nudges, errors, color="purple"),
        x=Axis("nudge", log=True),
        y=Axis("error of your slope", log=True),
        title="A large nudge feels the curve, and a tiny one is lost in rounding",
        aspect=2.2,
        alt=f"Your slope of a cube is best with a nudge of {nudges[np.argmin(errors)]:.0e}.",
    )
    return [plot]


numeric_gradient.mistake("The two points are 2e apart. Divide by `2 * e`.", lambda right: 2 * right)
numeric_gradient.mistake(
    "That nudges only upwards. Compare a nudge up with a nudge down.",
    lambda f, x, e: np.array([(f(x + d) - f(x)) / e for d in e * np.eye(len(x))]),
)
numeric_gradient.mistake(
    "That nudges every number at once. Nudge one at a time.",
    lambda f, x, e: (f(x + e) - f(x - e)) / (2 * e),
)
numeric_gradient.mistake(
    "`/ 2 * e` divides by 2, and then multiplies by e. Write `/ (2 * e)`.",
    lambda right, e: right * e**2,
)


@exercise.solution
def times_backward(a, b, grad):
    """Return the gradients of a and of b, as a tuple.

    grad is the gradient of a * b. All three are numbers.
    """
    return grad * b, grad * a


times_backward.case("the last step", a=2, b=3, grad=1)
times_backward.case("an earlier step", a=2, b=-3, grad=10)
times_backward.case("a factor of 0", a=0, b=5, grad=2)
times_backward.generate(lambda rng: {name: number(rng) for name in ("a", "b", "grad")})
times_backward.hint("When `a` rises by 1, `a * b` rises by `b`. Multiply that by `grad`.")
times_backward.mistake(
    "In a product, each factor's gradient uses the other factor.", lambda right: right[::-1]
)
times_backward.mistake(
    "Those are the product's local derivatives. Multiply each by `grad`.", lambda a, b: (b, a)
)


@exercise.solution
def relu_backward(z, grad):
    """Return the gradient of z, given that of ReLU(z).

    Both are numbers. At z = 0, take the slope of ReLU as 0.
    """
    return grad if z > 0 else 0.0


relu_backward.case("active", z=0.5, grad=-4)
relu_backward.case("inactive", z=-2, grad=4)
relu_backward.case("at the bend", z=0, grad=4)
relu_backward.case("a hair past the bend", z=1e-13, grad=4)
relu_backward.generate(lambda rng: {"z": number(rng), "grad": number(rng)})
relu_backward.hint("The slope of ReLU is 1 where `z` is positive, and 0 elsewhere.")
relu_backward.mistake(
    "It is the sign of `z` that decides in ReLU's rule. A negative gradient can pass.",
    lambda grad: max(grad, 0),
)
relu_backward.mistake(
    "That is ReLU's local derivative. Multiply it by `grad`.", lambda z: float(z > 0)
)
relu_backward.mistake(
    "That uses ReLU's value. Its rule needs its slope, which is 1 or 0.",
    lambda z, grad: grad * max(z, 0),
)
relu_backward.mistake(
    "At exactly 0, take ReLU's slope as 0. Use `>`.", lambda z, grad: grad * (z >= 0)
)


@exercise.solution
def backprop(w, x, y):
    """Return the gradients of w and of x, as a tuple.

    All are numbers. The loss is (ReLU(w * x) + x - y) ** 2.
    """
    p = w * x
    s = max(0, p) + x
    grad_s = 2 * (s - y)
    grad_w, through_p = times_backward(w, x, relu_backward(p, grad_s))
    return grad_w, through_p + grad_s


backprop.case("both paths open", w=3, x=2, y=5)
backprop.case("ReLU blocks one path", w=-1, x=2, y=5)
backprop.case("the paths cancel", w=-1, x=-2, y=5)
backprop.case("at the bend", w=0, x=2, y=5)
backprop.case("another target", w=3, x=2, y=10)
backprop.case("a hair past the bend", w=1e-13, x=2, y=0)
backprop.generate(lambda rng: {name: number(rng) for name in "wxy"})
backprop.hint("Go forward first, and keep `p` and `s`. The gradient of `s` is `2 * (s - y)`.")
backprop.hint("Send that back through your two rules. Then add what `x` gets directly from `s`.")


def direct(w, x, y):
    return 2 * (max(0, w * x) + x - y)


backprop.mistake(
    "`x` has only its path through the product. The sum uses `x` too, so add that gradient.",
    lambda right, w, x, y: (right[0], right[1] - direct(w, x, y)),
)
backprop.mistake(
    "`x` has only its path through the sum. The product uses `x` too, so add that gradient.",
    lambda right, w, x, y: (right[0], direct(w, x, y)),
)
backprop.mistake(
    "The gradient of the square has lost its factor of 2.", lambda right: np.divide(right, 2)
)
backprop.mistake(
    "The gradient passes ReLU even where `w * x` is not positive. Use `relu_backward`.",
    lambda w, x, y: (direct(w, x, y) * x, direct(w, x, y) * (w + 1)),
)
