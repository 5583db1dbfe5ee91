"""Convert a notebook's code cells to a lesson's cells."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator

from ....reading.blocks import MAY_FAIL
from .belongings import Belongings
from .cells import Cell
from .magics import HARMLESS_CELL_MAGIC, as_python
from .needs import Needs
from .outputs import displayed_by, fenced, from_html
from .syntax import called_name, imported, names_set, names_used, parsed, without

_NEED_JUPYTER = {"IPython", "ipywidgets", "ipympl", "google", "matplotlib_inline", "myst_nb"}
_GRADERS = re.compile(r"(from|import) (otter|gofer|nbgrader|client\.api)\b")
# Calls that only change how Jupyter itself looks or where it finds files.
_DISPENSABLE = re.compile(
    r"clear_output|set_matplotlib_formats|mount|glue|run_line_magic|magic|system"
)
_PAIRED_IMPORT = re.compile(r"^import ([\w., ]*,[\w., ]*)$", re.MULTILINE)
_CELL_MAGIC = re.compile(r"\s*%%(\w+) *(.*)\n?")
_WRITEFILE = re.compile(r"\s*%%(?:write)?file +(?P<append>(?:-a|--append) +)?(?P<file>.*\S)")


class Code:
    def __init__(
        self, belongings: Belongings, needs: Needs, prose: Callable[[str], str], cells: list[Cell]
    ) -> None:
        writings = (_WRITEFILE.match(cell.source) for cell in cells if cell.kind == "code")
        self._writings = Counter(each["file"] for each in writings if each)
        self._remark, self._needs, self._prose = belongings.remark, needs, prose
        self._needing_jupyter = {"get_ipython"}
        self._of_graders: set[str] = set()

    def convert(self, cell: Cell) -> str:
        """A cell that can't run is only shown, since it would hold up all those below it."""
        source = cell.source
        self._needs.note_original(cell.original)
        if not cell.runs:
            return fenced("python", source)
        if (magic := _CELL_MAGIC.match(source)) and not HARMLESS_CELL_MAGIC.match(source.lstrip()):
            return self._cell_magic(source, magic)
        code = _PAIRED_IMPORT.sub(_one_import_a_line, as_python(source, self._remark))
        if not (tree := parsed(code)):
            is_gap = cell.may_fail
            return _cell(code, cell) if is_gap else self._shown(source, "It is not plain Python 3")
        left_out = list(self._only_for_jupyter(tree))
        displays = {
            node: markdown
            for node in tree.body
            if names_used(node) & self._needing_jupyter and (markdown := displayed_by(node))
        }
        code = without(code, [*left_out, *displays])
        tree = parsed(code) or tree
        error = next((each for each in cell.outputs if each.get("output_type") == "error"), None)
        if needing := sorted(names_used(tree) & self._needing_jupyter - names_set(tree)):
            reason = f"{needing[0]} needs Jupyter, as all widgets and HTML do"
            made = f"{self._imports_of(tree)}\n\n{self._shown(code, reason)}".lstrip()
            self._needing_jupyter |= _only_defined(tree, self._needing_jupyter)
        elif error and not cell.may_fail:
            made = self._shown(code, f"It ended in {error.get('ename')} in the notebook")
        elif tree.body or (code.strip() and code == source):
            self._needing_jupyter -= names_set(tree)
            made = _cell(self._needs.met(code, tree), cell)
        else:
            made = ""
        return "\n\n".join(filter(None, [made, *map(self._prose, displays.values())]))

    def _imports_of(self, tree: ast.Module) -> str:
        """A cell with just the imports of one that is not run, since later cells need them."""
        imports = ast.Module([node for node in tree.body if imported(node)], [])
        code = self._needs.met(ast.unparse(imports), imports)
        return code and fenced("python cell", code)

    def _cell_magic(self, source: str, magic: re.Match[str]) -> str:
        name, body = magic[1].lower(), source[magic.end() :]
        if name in ("html", "markdown", "latex"):
            return self._prose(from_html(body) if name == "html" else body)
        if writes := _WRITEFILE.match(source):
            file = writes["file"]
            if self._writings[file] > 1 or writes["append"]:
                self._needs.note_written(file, body)
                return fenced("python cell", _writing(file, "a" if writes["append"] else "w", body))
            if self._needs.write(file, body):
                return fenced("python" if file.endswith(".py") else "text", body)
        return self._shown(source, f"It is a %%{magic[1]} cell")

    def _shown(self, source: str, reason: str) -> str:
        self._remark(f"{reason}, so the cell is shown and not run.")
        return fenced("python", source)

    def _only_for_jupyter(self, tree: ast.Module) -> Iterator[ast.stmt]:
        """The statements to leave out: calls to a grader, and those that only serve Jupyter."""
        for node in tree.body:
            modules, used = set(imported(node)), names_used(node)
            if _GRADERS.match(ast.unparse(node)) or used & self._of_graders:
                self._of_graders |= names_set(node) - {"_"}
                self._remark("A call to the grader is left out. Nothing in this lesson is graded.")
                yield node
            elif modules & _NEED_JUPYTER:
                # Every editor has a `display` of its own.
                self._needing_jupyter |= names_set(node) - {"display"}
                yield node
            elif used & self._needing_jupyter and _is_dispensable(node):
                self._remark(f"`{ast.unparse(node)[:60]}` is left out, since it needs Jupyter.")
                yield node


def _writing(file: str, mode: str, text: str) -> str:
    """Code that writes the file. A lesson's own files are read-only, and this one changes."""
    text = text.removesuffix("\n").replace("\\", "\\\\").replace('"""', r"\"\"\"")
    return f'with open({file!r}, "{mode}") as _file:\n    _file.write("""\\\n{text}\n""")'


def _one_import_a_line(found: re.Match[str]) -> str:
    """Split `import a, b`, so that a Jupyter module can be removed and the others kept."""
    names = [name.strip() for name in found[1].split(",")]
    is_mixed = any(re.split("[. ]", name)[0] in _NEED_JUPYTER for name in names)
    return "\n".join(f"import {name}" for name in names) if is_mixed else found[0]


def _cell(code: str, cell: Cell) -> str:
    return fenced(f"python cell {MAY_FAIL}" if cell.may_fail else "python cell", code)


def _is_dispensable(node: ast.stmt) -> bool:
    call = node.value if isinstance(node, ast.Expr) else None
    return isinstance(call, ast.Call) and bool(_DISPENSABLE.fullmatch(called_name(call)))


def _only_defined(tree: ast.Module, needing: set[str]) -> set[str]:
    """The names that a cell defines by using names that need Jupyter."""
    return {name for node in tree.body if names_used(node) & needing for name in names_set(node)}
