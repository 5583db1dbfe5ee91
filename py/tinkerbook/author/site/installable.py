"""The web app manifest and its icons, with which a student can install the course."""

import base64
import json
from functools import cache
from pathlib import Path

import resvg_py

from ..cache.folders import SHELL
from ..reading.course import Course
from ..records.compiled import Files
from .assets import add_hashed

MANIFEST = "manifest.webmanifest"
_OUR_LOGO = SHELL / "templates/logo.svg"
_SIZES = (192, 512)
# A launcher may crop an icon to a circle four fifths as wide, so the logo stays inside that.
_ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
<image x="22" y="22" width="56" height="56" href="data:text/plain;base64,{logo}"/></svg>"""


def add_manifest(files: Files, course: Course) -> dict[str, str]:
    """Returns the addresses that a page's head links to."""
    own = course.branding.files.get(course.branding.logo)
    # The icons are drawn by resvg, which reads every other kind of image that a logo can be.
    logo = own if isinstance(own, Path) and own.suffix.lower() != ".avif" else _OUR_LOGO
    icons = [
        {
            "src": add_hashed(files, "assets", f"icon-{size}.png", _icon(logo.read_bytes(), size)),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in _SIZES
    ]
    # There is no id: it would be read against the origin, which several courses may share.
    manifest = {
        "name": course.settings.title,
        "description": course.settings.description,
        "lang": course.settings.language,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "icons": icons,
    }
    files[MANIFEST] = json.dumps(manifest).encode()
    return {"manifest": MANIFEST, "icon": icons[0]["src"]}


@cache
def _icon(logo: bytes, size: int) -> bytes:
    """The logo as a PNG icon. It is embedded as text/plain, so that resvg detects its format."""
    svg = _ICON.format(logo=base64.b64encode(logo).decode())
    return resvg_py.svg_to_bytes(
        svg, width=size, height=size, background="white", skip_system_fonts=b"<text" not in logo
    )
