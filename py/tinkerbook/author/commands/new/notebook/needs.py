"""What a notebook's code needs: packages, data files and the author's own modules."""

import ast
import posixpath
import re
import sys
from collections.abc import Callable, Iterator

from ....reading.data_files import is_data_name
from .belongings import Belongings
from .magics import installed_by
from .syntax import called_name, imported, parsed, parsed_past_magics, strings

# The package for each import. Others are added only if the notebook installs them, since an
# import's name on PyPI could belong to anyone.
_PACKAGES = {
    "sklearn": "scikit-learn",
    "skimage": "scikit-image",
    "PIL": "pillow",
    "cv2": "opencv-python",
    "bs4": "beautifulsoup4",
    "yaml": "pyyaml",
    "dateutil": "python-dateutil",
    "mpl_toolkits": "matplotlib",
    "pylab": "matplotlib",
} | {
    name: name
    for name in (
        *("pandas", "scipy", "matplotlib", "seaborn", "statsmodels", "sympy", "networkx", "nltk"),
        *("joblib", "tqdm", "xgboost", "lightgbm", "openpyxl", "xarray", "imageio", "autograd"),
        *("tabulate", "pyarrow", "lxml", "jinja2", "patsy", "pytest", "shapely", "astropy"),
    )
}
# What pandas and scikit-learn import for themselves, when the code has one of these.
_IMPLIED = {
    "pandas": r"as_frame=True|transform(_output)?='pandas'",
    "matplotlib": r"\.(plot|hist|boxplot|plotting|background_gradient)\b|plot_tree\(|Display[.(]",
    "scipy": r"\.(kde|density)\(|(kind|method)='(kde|density|spearman|kendall)'",
    "PIL": r"load_sample_images?\(",
    "openpyxl": r"(read|to)_excel\(",
    "pyarrow": r"(read|to)_(parquet|feather)\(",
    "lxml": r"read_(html|xml)\(",
    "tabulate": r"to_markdown\(",
}
_ALWAYS_THERE = {*sys.stdlib_module_names, "numpy", "tinkerbook", "micropip"}
# A lesson's files of these names have jobs of their own.
_TAKEN = ("lab.py", "exercise.py", "review.py")
_WRITERS = re.compile(r"to_\w+|save\w*|imsave|imwrite|dump")
_READERS = re.compile(r"read\w*|load\w*|open|genfromtxt|imread")


class Needs:
    def __init__(self, belongings: Belongings, for_students: Callable[[str], str]) -> None:
        """`for_students` takes the solutions out of a module."""
        self._belongings, self._remark = belongings, belongings.remark
        self._for_students = for_students
        self.packages: dict[str, int] = {}
        """The number of the first cell that needs each package."""
        self._installed: dict[str, str] = {}
        self._read: set[str] = set()
        self._written: set[str] = set()

    def note_original(self, source: str) -> None:
        """Note what a cell installs, reads and writes, before its solutions are removed.

        A file that a solution wrote is an answer, and must not be published.
        """
        self._installed |= {name.lower().replace("-", "_"): name for name in installed_by(source)}
        if tree := parsed_past_magics(source):
            self._note_calls(tree)

    def met(self, code: str, tree: ast.Module) -> str:
        """Collect the code's packages and files. Returns it with the files' new names."""
        self._note_calls(tree)
        for module in self._modules(tree):
            self._take_module(module)
        for written in dict.fromkeys(strings(ast.walk(tree))):
            if written not in self._written and (
                name := self._file(written, written in self._read)
            ):
                code = re.sub(rf"(?<=['\"]){re.escape(written)}(?=['\"])", name, code)
        return code

    def write(self, name: str, text: str) -> bool:
        """For %%writefile. Returns whether a lesson can have such a file."""
        is_module = re.fullmatch(r"\w+\.py", name) and name not in _TAKEN
        is_data = is_data_name(name) and re.fullmatch(r"\w[\w.-]*", name)
        if not (is_module or is_data) or name in self._belongings.files:
            return False
        self._written.add(name)
        self._belongings.files[name] = f"{text}\n".encode()
        if is_module and (tree := parsed(text)):
            self._belongings.files[name] = f"{self.met(text, tree)}\n".encode()
        self._remark(f"{name} is now a file beside the lesson, and the cell only shows it.")
        return True

    def note_written(self, name: str, text: str) -> None:
        """For a file that the cells themselves write."""
        self._written.add(name)
        if name.endswith(".py") and (tree := parsed(text)):
            self.met(text, tree)

    def _note_calls(self, tree: ast.Module) -> None:
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            function = called_name(call)
            texts = list(strings([*call.args, *(each.value for each in call.keywords)]))
            modes = [text for text in texts[1:] if re.fullmatch("[wax][bt+]*", text)]
            if _WRITERS.fullmatch(function) or (function == "open" and modes):
                self._written.update(set(texts) - self._read)
            elif _READERS.fullmatch(function):
                self._read.update(texts[:1])
            if function.startswith("fetch_") or function == "load_dataset":
                self._remark(f"{function} downloads, and a run has no network. Save its data.")

    def _modules(self, tree: ast.Module) -> Iterator[str]:
        for node in ast.walk(tree):
            yield from imported(node)
        code = ast.unparse(tree)
        if {"pandas", "scikit-learn", "seaborn"} & set(self.packages):
            yield from (module for module, sign in _IMPLIED.items() if re.search(sign, code))
        for line in re.findall(r"micropip\.install\(.*", code):
            for name in installed_by(line):
                self.packages.setdefault(name, self._belongings.cell)

    def _take_module(self, module: str) -> None:
        folder, name = self._belongings.folder, f"{module}.py"
        if module in _ALWAYS_THERE or name in {*self._belongings.files, *self._written}:
            return
        if (text := self._belongings.own_module(name)) is not None and name not in _TAKEN:
            self._belongings.files[name] = b""  # A placeholder, in case of a circular import.
            text = self._for_students(text)
            tree = parsed(text)
            self._belongings.files[name] = (self.met(text, tree) if tree else text).encode()
        elif (folder / name).exists() or (folder / module / "__init__.py").exists():
            self._remark(f"{module} is your own module. Copy what is used of it into a cell.")
        elif package := _PACKAGES.get(module) or self._installed.get(module.lower()):
            self.packages.setdefault(package, self._belongings.cell)
        else:
            self._remark(f"If {module} runs in a browser, add its package to `packages`.")

    def _file(self, written: str, is_read: bool) -> str | None:
        """Copy the file that a string names. Returns the name to replace that string, if any."""
        belongings = self._belongings
        is_address = re.fullmatch(r"(https?|ftp)://\S+", written)
        last = posixpath.basename(written.replace("\\", "/").partition("?")[0])
        if belongings.has(written):
            return belongings.copy(written)
        if (is_address or is_read) and belongings.has(last):
            return belongings.copy(last)
        if is_address:
            self._remark(f"A run has no network, so save {written} in the lesson and name that.")
        elif is_data_name(written) and (inner := belongings.in_a_subfolder(written)):
            if (name := belongings.copy(inner)) and name not in belongings.listed:
                belongings.listed.append(name)
        elif is_read and is_data_name(last):
            self._remark(f"{written} is not beside the notebook. Put it in the lesson.")
        return None
