from dataclasses import dataclass

import numpy as np

import tinkerbook as tb

FRECUENCIA = 10
TIEMPO = np.linspace(0, 1, 400)
ALTURA = tb.Axis("altura", -2.2, 2.2)


def onda(frecuencia, grados=0):
    return np.sin(2 * np.pi * frecuencia * TIEMPO + np.radians(grados))


@dataclass(frozen=True)
class Desfase:
    grados: int = tb.slider("Desfase", 0, 360, step=10, start=60, unit="°")


def amplitud(s):
    return abs(2 * np.cos(np.radians(s.grados) / 2))


def vista_del_desfase(s):
    una, otra = onda(2, s.grados), onda(2)
    grafica = tb.Plot(
        tb.Line(TIEMPO, una, color="orange", dashed=True, name="una"),
        tb.Line(TIEMPO, otra, color="blue", dotted=True, name="la otra"),
        tb.Line(TIEMPO, una + otra, width=3, name="suma"),
        x=tb.Axis("tiempo (s)", 0, 1),
        y=ALTURA,
        alt=f"La suma tiene amplitud {tb.show(amplitud(s), 2)}.",
    )
    return [grafica, tb.Readout("Amplitud de la suma", amplitud(s), decimals=2)]


desfase = tb.Lab(Desfase, vista_del_desfase)


@desfase.task("Consigue silencio.", hint="Pon cresta contra valle.", solution=[tb.Set(grados=180)])
def silencio(s):
    return amplitud(s) < 0.01


@dataclass(frozen=True)
class Latidos:
    frecuencia: float = tb.slider("Segunda onda", 6, 14, step=0.5, start=10, unit=" Hz")


def por_segundo(s):
    return abs(s.frecuencia - FRECUENCIA)


def vista_de_los_latidos(s):
    grafica = tb.Plot(
        tb.Line(TIEMPO, onda(FRECUENCIA) + onda(s.frecuencia), color="purple"),
        x=tb.Axis("tiempo (s)", 0, 1),
        y=ALTURA,
        alt=f"La suma late {tb.show(por_segundo(s))} veces por segundo.",
    )
    return [grafica]


latidos = tb.Lab(Latidos, vista_de_los_latidos)


@latidos.task(
    "Encuentra las dos frecuencias que dan dos latidos por segundo.",
    hint="Solo importa la diferencia, no su signo.",
    solution=[tb.Set(frecuencia=8), tb.Set(frecuencia=12)],
    remember=lambda s: s.frecuencia if por_segundo(s) == 2 else None,
)
def dos_latidos(s, vistas):
    return len(vistas) == 2 or tb.NotYet(f"Llevas {len(vistas)} de 2.")
