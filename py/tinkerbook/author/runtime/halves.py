"""Split the runtime's wasm into a light half, which a lab can start on, and the rest.

In the light half, each function that unused.json lists is one instruction that traps, so the page
knows to start the whole one. The rest is what `joinHalves` in halves.ts needs to rebuild the whole.
"""

import json
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ..cache.folders import digest
from ..faults import SetupError
from .wasm import code_header, data_segments, function_bodies, header_for, sized

UNUSED = Path(__file__).with_name("unused.json")
# No locals, `unreachable` and `end`.
TRAP = b"\x00\x00\x0b"


class Piece(NamedTuple):
    """A stretch of a file, as the whole has it and as the light half does."""

    whole: bytes
    light: bytes


def pieces_of(name: str, module: bytes) -> list[Piece]:
    unused = json.loads(UNUSED.read_bytes()).get(name)
    if not unused or unused["digest"] != digest(module):
        raise SetupError(
            f"{name} is not the file that {UNUSED.name} describes: "
            "run `python build.py upgrade --retrace`."
        )
    functions = {index for run in unused["functions"] for index in range(*run)}
    return split(module, functions, unused["data"])


def split(module: bytes, functions: set[int], tables: Iterable[list[int]] = ()) -> list[Piece]:
    """`functions` are left out by their index, and `tables` are zeroed by their addresses."""
    header, bodies = code_header(module), function_bodies(module)
    starts = [header.stop, *(body.stop for body in bodies)]
    changes = [(range(starts[index], starts[index + 1]), sized(TRAP)) for index in functions]
    saved = sum(len(place) - len(light) for place, light in changes)
    changes.append((header, header_for(len(bodies), starts[-1] - header.stop - saved)))
    for start, stop in tables:
        for address, place in data_segments(module):
            if table := place[max(start - address, 0) : max(stop - address, 0)]:
                changes.append((table, bytes(len(table))))
    pieces, at = [], 0
    for place, light in sorted(changes, key=lambda change: change[0].start):
        shared = module[at : place.start]
        pieces += [Piece(shared, shared), Piece(module[place.start : place.stop], light)]
        at = place.stop
    return [piece for piece in [*pieces, Piece(module[at:], module[at:])] if piece.whole]


def light_half(pieces: Iterable[Piece]) -> bytes:
    return b"".join(piece.light for piece in pieces)


def the_rest(pieces: Iterable[Piece]) -> dict[str, bytes]:
    """Each step takes a run of the whole from one half, and passes over some of the light one."""
    steps, lacking = [], []
    for is_shared, group in groupby(pieces, lambda piece: piece.whole == piece.light):
        whole, light = map(b"".join, zip(*group, strict=True))
        steps.append([is_shared, len(whole), len(light)])
        lacking.append(b"" if is_shared else whole)
    return {"lacking": b"".join(lacking), "steps": json.dumps(steps).encode()}
