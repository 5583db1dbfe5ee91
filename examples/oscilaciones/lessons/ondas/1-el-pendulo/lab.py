from dataclasses import dataclass

import numpy as np

import tinkerbook as tb

MEDIDAS = tb.read_csv("medidas.csv")
LONGITUDES, PERIODOS = MEDIDAS.numbers("longitud (m)"), MEDIDAS.numbers("periodo (s)")


def periodo(longitud, gravedad):
    return 2 * np.pi * np.sqrt(longitud / gravedad)


@dataclass(frozen=True)
class Pendulo:
    gravedad: float = tb.slider("Gravedad $g$", 1, 15, step=0.1, start=5, unit=" m/s²")
    longitud: float = tb.slider("Longitud $L$", 0.1, 2.5, step=0.05, start=1.5, unit=" m")
    respuesta: float | None = tb.answer("Longitud, en metros", shown="challenge")


def error_medio(s):
    return np.abs(periodo(LONGITUDES, s.gravedad) - PERIODOS).mean()


def vista(s):
    ahora = periodo(s.longitud, s.gravedad)
    grafica = tb.Plot(
        tb.Curve(lambda longitud: periodo(longitud, s.gravedad), color="blue", name="fórmula"),
        tb.Points(np.column_stack([LONGITUDES, PERIODOS]), name="medidas"),
        tb.Points([(s.longitud, ahora)], color="orange", shape="star", name="tu péndulo"),
        x=tb.Axis("longitud (m)", 0, 2.5),
        y=tb.Axis("periodo (s)", 0, 5),
        alt=f"La curva se aparta {tb.show(error_medio(s), 2)} segundos de las medidas, de media.",
    )
    return [
        grafica,
        tb.Readout("Periodo", ahora, unit=" s", decimals=2),
        tb.Readout("Error medio", error_medio(s), unit=" s", decimals=3),
    ]


lab = tb.Lab(Pendulo, vista)


@lab.task(
    "Ajusta la curva a las medidas, con un error medio menor que 0.02 s.",
    hint="Con más gravedad, el péndulo va más deprisa.",
    solution=[tb.Set(gravedad=9.8)],
)
def ajustar(s):
    return error_medio(s) < 0.02 or tb.NotYet(f"El error es de {tb.show(error_medio(s), 3)} s.")


@lab.task(
    "Sin perder el ajuste, consigue un periodo de 1 s.",
    hint="Busca la medida más cercana a un segundo.",
    solution=[tb.Set(gravedad=9.8, longitud=0.25)],
)
def un_segundo(s):
    if error_medio(s) >= 0.02:
        return tb.NotYet("Primero ajusta la gravedad.")
    return tb.near(periodo(s.longitud, s.gravedad), 1, tolerance=0.03)


LONGITUD_LUNAR = 1.6 * (3 / (2 * np.pi)) ** 2


@lab.challenge(
    "En la Luna, $g = 1.6$. ¿Qué longitud da un periodo de 3 s? Da dos decimales.",
    hint="Eleva la fórmula al cuadrado y despeja $L$.",
    start={"gravedad": 1.6},
    uses=["respuesta"],
    solution=[tb.Set(respuesta=LONGITUD_LUNAR)],
)
def en_la_luna(s):
    return tb.near(s.respuesta, LONGITUD_LUNAR, tolerance=0.01)
