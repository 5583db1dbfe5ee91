import numpy as np

from tinkerbook import Exercise

exercise = Exercise()


@exercise.solution
def estimar(distancias, radio):
    """Devuelve qué parte de las distancias no pasa del radio."""
    return np.mean(distancias <= radio)


estimar.case("uno de cuatro", distancias=[1, 6, 8, 9], radio=5)
estimar.case("un dardo en el borde", distancias=[2, 5, 7], radio=5)
estimar.hint("`distancias <= radio` da un `True` por cada acierto, y `True` cuenta como 1.")


@estimar.generate
def _(rng):
    return {"distancias": rng.integers(0, 20, rng.integer(3, 10)) / 2, "radio": rng.integer(1, 9)}


@estimar.mistake("Ese es el número de aciertos. Divídelo entre el de lanzamientos.")
def _(distancias, radio):
    return np.sum(distancias <= radio)


@estimar.mistake("Un dardo en el borde también acierta: usa `<=`.")
def _(distancias, radio):
    return np.mean(distancias < radio)
