"""Many cells as one image."""

import base64
import struct
import zlib
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ..core.faults import LessonError
from ..core.markup import Html, join, tag
from ..core.seeded import Floats
from .color_scales import Bytes, Scale, palette

MOST_CELLS = 512 * 512


def as_cells(values: ArrayLike, what: str, *, may_be_rgb: bool = False) -> Floats:
    cells = np.asarray(values, dtype=float)
    is_rgb = may_be_rgb and cells.shape[2:] == (3,)
    if not (cells.size and (cells.ndim == 2 or is_rgb)):
        wanted = "(rows, columns)" + " or (rows, columns, 3)" * may_be_rgb
        raise LessonError(f"{what} needs the shape {wanted}, not {cells.shape}. Use reshape.")
    if cells.shape[0] * cells.shape[1] > MOST_CELLS:
        raise LessonError(f"{what} can have 512 × 512 cells. Take every second one: [::2, ::2].")
    # As in Matplotlib, whole numbers run to 255 and fractions to 1.
    return cells / 255 if is_rgb and np.asarray(values).dtype.kind in "iu" else cells


def raster(cells: Floats, scale: Scale, **attributes: object) -> Html:
    """An SVG image that fills its parent. Where the themes differ, each has one and shows it."""
    if cells.ndim == 3:
        images = {"raster": (255 * np.nan_to_num(cells).clip(0, 1)).round().astype(np.uint8)}
    else:
        levels, (light, dark) = scale.levels(cells), scale.ramps()
        ramps = {"raster": light} if light == dark else {"raster day": light, "raster night": dark}
        images = {look: palette(ramp)[levels] for look, ramp in ramps.items()}
    box = {"width": "100%", "height": "100%", "preserveAspectRatio": "none"} | attributes
    return join(
        *(
            tag("image", href=_address(pixels), class_=look, **box)
            for look, pixels in images.items()
        )
    )


def _address(pixels: Bytes) -> Html:
    return _png(pixels.tobytes(), *pixels.shape)


@lru_cache(maxsize=128)
def _png(pixels: bytes, height: int, width: int, channels: int) -> Html:
    rows = np.zeros((height, 1 + width * channels), dtype=np.uint8)  # Each starts with "no filter".
    rows[:, 1:] = np.frombuffer(pixels, dtype=np.uint8).reshape(height, -1)
    header = struct.pack(">IIBBxxx", width, height, 8, {3: 2, 4: 6}[channels])
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows.tobytes(), 1), b"IEND"]
    file = b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
    return Html(f"data:image/png;base64,{base64.b64encode(file).decode()}")
