import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot

exercise = Exercise()


@exercise.given
def value(x):
    """Wrap a number, unless it is a Value already."""
    return x if isinstance(x, Value) else Value(x)


@exercise.solution
def topological_order(last):
    """Return a list of last and all that it was made from.

    Each node comes once, after all of its parents. Any such
    order will do. Use only node.parents, so that this also
    works for other kinds of node.
    """
    order, seen = [], set()

    def visit(node):
        if node not in seen:
            seen.add(node)
            for parent in node.parents:
                visit(parent)
            order.append(node)

    visit(last)
    return order


@exercise.solution
class Value:
    """A number that remembers how it was made.

    rule(grad) takes this value's gradient, and returns a tuple
    with the gradient that goes to each of its parents.
    """

    def __init__(self, data, parents=(), rule=None):
        self.data = data
        self.grad = 0.0
        self.parents, self.rule = parents, rule

    def __add__(self, other):
        other = value(other)

        def rule(grad):
            return grad, grad

        return Value(self.data + other.data, (self, other), rule)

    def __mul__(self, other):
        """Return self * other. other is a Value or a number."""
        other = value(other)

        def rule(grad):
            return grad * other.data, grad * self.data

        return Value(self.data * other.data, (self, other), rule)

    def relu(self):
        """Return max(0, self), with the slope 0 at 0.

        A tuple of one item needs its comma, as in (self,).
        """

        def rule(grad):
            return (grad if self.data > 0 else 0.0,)

        return Value(max(0.0, self.data), (self,), rule)

    def backward(self):
        """Set .grad on self and on all that it was made from.

        Start each from 0, so that a second call gives the same
        result. An input has no rule: its .rule is None.
        """
        order = topological_order(self)
        for node in order:
            node.grad = 0.0
        self.grad = 1.0
        for node in reversed(order):
            if node.rule:
                parts = node.rule(node.grad)
                for i, parent in enumerate(node.parents):
                    parent.grad += parts[i]


def number(rng):
    return rng.integer(-9, 10) * rng.choice([1.0, 0.5, 0.0123457])


@exercise.scenario("Value.__mul__")
def multiply(a, b, grad):
    a, b = Value(a), Value(b)
    out = a * b
    sent = dict(zip(out.parents, out.rule(grad), strict=True))
    return out.data, sent[a], sent[b], (a * 10).data


multiply.case("the last step", a=2, b=3, grad=1)
multiply.case("an earlier step", a=2, b=-3, grad=10)
multiply.generate(lambda rng: {name: number(rng) for name in ("a", "b", "grad")})
multiply.hint("Copy `__add__`. Change the result, and what the rule returns.")
multiply.mistake(
    "In the rule of `*`, each factor's gradient uses the other factor.",
    lambda right: (right[0], right[2], right[1], right[3]),
)
multiply.mistake(
    "The rule of `*` returns its local derivatives. Multiply each by `grad`.",
    lambda right, a, b: (right[0], b, a, right[3]),
)
multiply.mistake(
    "That is the rule of `+`. In the rule of `*`, multiply by the other factor.",
    lambda right, grad: (right[0], grad, grad, right[3]),
)


@exercise.scenario("Value.relu")
def rectify(z, grad):
    z = Value(z)
    out = z.relu()
    sent = dict(zip(out.parents, out.rule(grad), strict=True))
    return out.data, sent[z]


rectify.case("active", z=0.5, grad=-4)
rectify.case("inactive", z=-2, grad=4)
rectify.case("at the bend", z=0, grad=4)
rectify.case("a hair past the bend", z=1e-13, grad=4)
rectify.generate(lambda rng: {"z": number(rng), "grad": number(rng)})
rectify.hint("It has one parent, `(self,)`, so its rule returns a tuple with one gradient.")
rectify.mistake(
    "The rule of `relu` must return a tuple. A tuple of one item needs a comma: `(part,)`.",
    lambda self: Value(max(0, self.data), (self,), lambda grad: grad * (self.data > 0)),
)
rectify.mistake(
    "The rule of `relu` lets every gradient pass. Send back 0 unless `self.data` is positive.",
    lambda right, grad: (right[0], grad),
)
rectify.mistake(
    "The rule of `relu` returns its slope. Multiply that by `grad`.",
    lambda right, z: (right[0], float(z > 0)),
)
rectify.mistake(
    "At exactly 0, the rule of `relu` takes the slope as 0. Use `>`.",
    lambda right, z, grad: (right[0], grad * (z >= 0)),
)


@exercise.scenario("topological_order")
def sort(parents):
    nodes = []  # Node i is made from the nodes in parents[i].
    for places in parents:
        nodes.append(Value(0, tuple(nodes[i] for i in places)))
    return [nodes.index(node) for node in topological_order(nodes[-1])]


sort.case("an input alone", parents=((),))
sort.case("a chain", parents=((), (0,), (1,)))
sort.case("a node used twice", parents=((), (0, 0)))
sort.case("a shortcut", parents=((), (0,), (1,), (2,), (1, 3)))
sort.case("the shortcut, the other way round", parents=((), (0,), (1,), (2,), (3, 1)))
sort.hint("Write an inner function `visit(node)`, which returns at once if it has seen the node.")
sort.hint("Otherwise it visits each parent, and only then appends the node to the list.")


@sort.generate
def _(rng):
    def earlier(i):
        return tuple(rng.integers(max(0, i - 4), i, rng.choice([0, 1, 2, 2, 2, 3])).tolist())

    return {"parents": ((), *(earlier(i) for i in range(1, rng.integer(4, 10))))}


@sort.judge
def _(result, parents):
    order, needed = list(result), set(sort(parents))
    if len(set(order)) < len(order):
        return "A node is in the list twice. Keep a set of the nodes that you have seen."
    if set(order) != needed:
        return f"Node {min(needed - set(order))} is missing from the list."
    for place, node in enumerate(order):
        if late := set(parents[node]) - set(order[:place]):
            return f"Node {node} comes before its parent, node {min(late)}."
    return None


sort.mistake(
    "The list is backwards. Put parents first: `backward` will reverse it.",
    lambda right: right[::-1],
)


def neuron(a, b):
    return (a * b + 1).relu()


def square(a, b):
    return a * a + b


def shortcut(a, b):
    c = a * b
    return c * (c * 3 + 1)


def long_way_first(a, b):
    c = a + b
    return (c * c).relu() * a + c


@exercise.scenario("Value.backward")
def differentiate(f, a, b, calls):
    a, b = Value(a), Value(b)
    loss = f(a, b)
    for _ in range(calls):
        loss.backward()
    return a.grad, b.grad, loss.grad


differentiate.case("one neuron", f=neuron, a=2, b=3, calls=1)
differentiate.case("a value used twice", f=square, a=3, b=1, calls=1)
differentiate.case("a shortcut", f=shortcut, a=1, b=2, calls=1)
differentiate.case("called twice", f=neuron, a=2, b=3, calls=2)
differentiate.hint("Get the order, set every `.grad` to 0, and then set `self.grad` to 1.")
differentiate.hint(
    "Walk the order in reverse. Add each part of `node.rule(node.grad)` to its parent."
)


@differentiate.generate
def _(rng):
    f = rng.choice([neuron, square, shortcut, long_way_first])
    return {"f": f, "a": number(rng), "b": number(rng), "calls": rng.choice([1, 1, 2])}


def bumpy(a, b):
    return (a * a + -1).relu() * -0.5 + a * b


@differentiate.picture
def _(yours):
    xs = np.linspace(-2, 2, 60)
    right, theirs = ([run(bumpy, x, 1.0, 1)[0] for x in xs] for run in (differentiate, yours))
    plot = Plot(
        Line(xs, [bumpy(Value(x), 1).data for x in xs], color="blue", name="a function"),
        Line(xs, right, color="grey", faint=True, width=7, name="its slope"),
        Line(xs, theirs, color="purple", name="your gradient"),
        x=Axis("a", -2, 2),
        aspect=2.2,
        alt=f"Your gradient {'follows' if np.allclose(right, theirs) else 'leaves'} the slope.",
    )
    return [plot]


def faulty_backward(keep=1, clear=True, direction=-1):
    def backward(self):
        order = topological_order(self)
        for node in order if clear else ():
            node.grad = 0.0
        self.grad = 1.0
        for node in order[::direction]:
            for i, parent in enumerate(node.parents):
                parent.grad = keep * parent.grad + node.rule(node.grad)[i]

    return backward


differentiate.mistake(
    "A value that is used twice keeps only one gradient. Add with `+=`.", faulty_backward(keep=0)
)
differentiate.mistake(
    "A second call adds to the gradients of the first. Set them all to 0 at the start.",
    faulty_backward(clear=False),
)
differentiate.mistake(
    "The rules run from the inputs to the loss. Walk the order in reverse.",
    faulty_backward(direction=1),
)
differentiate.mistake(
    "Every gradient is 0. Give `self` the gradient 1, after you have cleared them all.",
    lambda right: (0, 0, 0),
)
