import math

from tinkerbook import Exercise

exercise = Exercise()


@exercise.solution
def gravedad(longitud, periodo):
    """Devuelve g, dados la longitud (m) y el periodo (s)."""
    return 4 * math.pi**2 * longitud / periodo**2


gravedad.case("un metro, dos segundos", longitud=1, periodo=2)
gravedad.hint(r"Al cuadrado, la fórmula queda $T^2 = 4\pi^2 L / g$.")


@gravedad.generate
def _(rng):
    return {"longitud": round(rng.number(0.1, 3), 2), "periodo": round(rng.number(0.5, 5), 2)}


@gravedad.mistake("El `2 * math.pi` también se eleva al cuadrado.")
def _(longitud, periodo):
    return 2 * math.pi * longitud / periodo**2
