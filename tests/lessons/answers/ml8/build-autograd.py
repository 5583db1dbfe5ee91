from graphlib import TopologicalSorter


def right_topological_order__from_the_standard_library(last):
    graph, waiting = {}, [last]
    while waiting:
        node = waiting.pop()
        graph[node] = node.parents
        waiting += node.parents
    return list(TopologicalSorter(graph).static_order())


def wrong_topological_order__breadth_first(last):
    order = [last]
    for node in order:
        order += [each for each in dict.fromkeys(node.parents) if each not in order]
    return order[::-1]


def wrong_topological_order__repeats(last):
    return [node for parent in last.parents for node in topological_order(parent)] + [last]


def wrong_topological_order__remembers_earlier_calls(last, order=[]):  # noqa: B006
    for parent in last.parents:
        topological_order(parent)
    if last not in order:
        order.append(last)
    return order


class right_Value__parents_the_other_way_round:
    def __mul__(self, other):
        a, b = self, value(other)
        return Value(a.data * b.data, (b, a), lambda g: (g * a.data, g * b.data))


class wrong_Value__takes_no_plain_number:
    def __mul__(self, b):
        return Value(self.data * b.data, (self, b), lambda g: (g * b.data, g * self.data))


class wrong_Value__sends_back_at_once:
    def backward(self, is_loss=True):
        if is_loss:
            for node in topological_order(self):
                node.grad = 0
            self.grad = 1
        for i, parent in enumerate(self.parents):
            parent.grad += self.rule(self.grad)[i]
            parent.backward(False)


class wrong_Value__close_counts_as_zero_in_relu:
    def relu(self):
        return Value(max(0.0, self.data), (self,), lambda grad: (grad * (self.data > 1e-12),))
