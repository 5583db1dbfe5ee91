"""Load a layer of packages into the clean interpreter, and patch each package as it is imported."""

import gc
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

from ..core.boot.library import not_watching
from ..core.runner import additions
from . import package_numbers, pandas_numbers, wide_arguments
from .showing import PackageAdditions

_SCRIPT = Path("/packages/warm_up.py")
_NOTEBOOK_COLUMNS = 20


def _patch_pandas(pandas: ModuleType) -> None:
    pandas.set_option("display.max_columns", _NOTEBOOK_COLUMNS)
    pandas_numbers.widen_results(pandas)


def _patch_pandas_files(common: ModuleType) -> None:
    """Let pandas save into a missing folder, since run-files.ts creates the folder."""
    vars(common)["check_parent_directory"] = lambda _: None


def _patch_threadpoolctl(module: ModuleType) -> None:
    """Stop threadpoolctl asking JavaScript for libraries with threads. There are none."""
    module.ThreadpoolController._load_libraries = lambda _: None


_PATCHES: dict[str, Callable[[ModuleType], None]] = {
    "pandas": _patch_pandas,
    "pandas.io.common": _patch_pandas_files,
    "pandas.core.dtypes.common": pandas_numbers.widen_type_names,
    "pandas.core.construction": pandas_numbers.widen_columns,
    "pandas.core.internals.blocks": pandas_numbers.widen_blocks,
    **dict.fromkeys(wide_arguments.MODULES, wide_arguments.widen_arguments),
    "scipy.stats._distn_infrastructure": wide_arguments.widen_distributions,
    "scipy.stats._discrete_distns": wide_arguments.keep_large_counts,
    "scipy.stats._multivariate": wide_arguments.keep_large_counts,
    "threadpoolctl": _patch_threadpoolctl,
}


class _PatchingLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _PATCHES[self.name](module)

    @classmethod
    def find_spec(
        cls, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in _PATCHES else None
        if spec and spec.origin:
            spec.loader = cls(name, spec.origin)
        return spec


def warm_up() -> None:
    """Run the script of the layer that was just mounted. The build traced all that it needs."""
    gc.disable()
    with not_watching(), warnings.catch_warnings(action="ignore"):
        exec(_SCRIPT.read_bytes(), {})
    # These two caches hold files open, which a snapshot cannot.
    if fonts := sys.modules.get("matplotlib.font_manager"):
        fonts._get_font.cache_clear()
    if metadata := sys.modules.get("importlib.metadata"):
        metadata.MetadataPathFinder.invalidate_caches()
    gc.enable()
    gc.collect()
    gc.freeze()


sys.meta_path.insert(0, _PatchingLoader)
os.environ["MPLBACKEND"] = f"module://{__package__}.inline_backend"
additions.current = PackageAdditions()
package_numbers.widen_operators()
