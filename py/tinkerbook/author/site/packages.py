"""Add a page's extra Python packages to the site."""

from ...core.messages import Json
from ..packages.packing import Packed, files_to_publish
from ..records.compiled import Files
from ..runtime.host import Host
from .assets import add_hashed, numpy_signatures


def add_packages(files: Files, packed: Packed | None, host: Host, assets: dict[str, str]) -> Json:
    """Returns the fields of PageData that the packages change. `assets` are every page's."""
    if not packed:
        return {}
    files.update(files_to_publish(packed))
    signatures = add_hashed(files, "assets", "numpy.json", numpy_signatures(host, packed))
    return {
        "packages": {key: value for key, value in packed.items() if key != "imported"},
        "assets": assets | {"numpy": signatures},
    }
