"""A table from `df.style`. The page allows no style sheet, so each cell carries its own colours."""

import re
from typing import Any

_CELL = re.compile(r'<(t[dh]) id="T_\w+?_(?:level(\d+)_)?(?:row(\d+))?_?(?:col(\d+))?"')
_SHEET = re.compile(r"<style.*?</style>", re.DOTALL)
# What exercise/inert.ts lets through.
_KEPT = ("color", "background-color", "background", "font-weight", "font-style", "text-align")
_PLAIN = re.compile(r"([#\w %.,)-]|(rgba?|hsla?|linear-gradient)\()+")


def styled_table(styler: Any) -> str:
    table = _SHEET.sub("", styler._repr_html_())
    styler._compute()  # That worked on a copy, and left this one's rules empty.

    def with_style(cell: re.Match[str]) -> str:
        name, level, row, column = cell.groups()
        if level is None:
            rules = styler.ctx.get((int(row), int(column)))
        elif row:
            rules = styler.ctx_index.get((int(row), int(level)))
        else:
            rules = styler.ctx_columns.get((int(level), int(column)))
        kept = [f"{k}:{v}" for k, v in rules or () if k in _KEPT and _PLAIN.fullmatch(str(v))]
        return f'<{name} style="{";".join(kept)}"' if kept else f"<{name}"

    return _CELL.sub(with_style, table)
