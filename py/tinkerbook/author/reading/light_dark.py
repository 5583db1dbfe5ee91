"""Rewrite light-dark() in a course's CSS, for browsers that don't support it.

Lightning CSS does this for the shell's own styles, with two variables that follow the theme.
Building a course runs no bundler, so its colours are rewritten here to use the same variables.
"""

import re

_CALL = re.compile(r"(?<![\w-])light-dark\(", re.IGNORECASE)


def lower_light_dark(css: str) -> str:
    # The last call comes first, so that an inner one is done before the one around it.
    for call in reversed(list(_CALL.finditer(css))):
        if ends := _comma_and_close(css, call.end()):
            comma, close = ends
            light, dark = css[call.end() : comma].strip(), css[comma + 1 : close].strip()
            both = f"var(--lightningcss-light, {light}) var(--lightningcss-dark, {dark})"
            css = css[: call.start()] + both + css[close + 1 :]
    return css


def _comma_and_close(css: str, start: int) -> tuple[int, int] | None:
    """None for a call without two arguments, which every browser ignores."""
    depth, commas = 0, []
    for mark in re.compile("[(),;]").finditer(css, start):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if mark[0] == "," and depth == 0:
            commas.append(mark.start())
        elif mark[0] == ";" or depth < 0:
            return (commas[0], mark.start()) if depth < 0 and len(commas) == 1 else None
    return None
