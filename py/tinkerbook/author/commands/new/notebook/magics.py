"""Remove IPython's magics and shell commands from a cell, to leave plain Python."""

import re
from collections.abc import Callable, Iterator

from .syntax import parsed

_MAGIC = re.compile(
    r"(?P<indent>\s*)(?P<text>(?:[\w, ]+=\s*(?=[%!]))?(?:%\s?[a-zA-Z]|!(?!=)).*"
    r"|\?+[\w.]+|[\w.*]+\?+|(?:pip3?|conda) install .*|(?:cd|ls|cat|mkdir) [\w./~\"'-]+)\s*"
)
_TIMER = re.compile(r"^(\s*(?:[\w, ]+=\s*)?)%(?:time|timeit|prun)(?: +-[nr] ?\d+| +-\w)* +(?=\S)")
HARMLESS_CELL_MAGIC = re.compile(r"%%(time|timeit|capture|prun)\b")
_INSTALL = re.compile(r"\b(?:pip3?|conda|mamba) install (.*)|\b(?:micropip|piplite)\.install\((.*)")


def as_python(source: str, remark: Callable[[str], None]) -> str:
    if parsed(source):
        return source
    # IPython takes the first line's indent off every line, and the prompts off a pasted session.
    source = source.lstrip("\n")
    indent = re.escape(source[: len(source) - len(source.lstrip(" \t"))])
    source = re.sub(rf"(?m)^{indent}", "", source)
    if source.startswith(">>> "):
        source = "\n".join(re.findall(r"(?m)^(?:>>>|\.\.\.) ?(.*)", source))
    return source if parsed(source) else "\n".join(_without_magics(source, remark))


def _without_magics(source: str, remark: Callable[[str], None]) -> Iterator[str]:
    lines, above = iter(source.split("\n")), ""
    for line in lines:
        if _is_inside_a_statement(above):
            kept = [line]
        elif _TIMER.match(line) or HARMLESS_CELL_MAGIC.match(line):
            name = re.findall(r"%+\w+", line)[0]
            remark(f"The magic {name} is left out, and its code runs once.")
            kept = [_TIMER.sub(r"\1", line)] if _TIMER.match(line) else []
        elif magic := _MAGIC.fullmatch(line):
            remark(f"`{magic['text'].strip()[:60]}` is left out, since it needs Jupyter.")
            while line.endswith("\\"):
                line = next(lines, "")
            kept = [f"{magic['indent']}pass"] if magic["indent"] and above.strip() else []
        else:
            kept = [line]
        above += "".join(f"{each}\n" for each in kept)
        yield from kept


def _is_inside_a_statement(above: str) -> bool:
    """Whether `above` ends in open brackets or a string, where a leading % is no magic."""
    code = re.sub(r"(?s:\"\"\".*?\"\"\"|'''.*?''')|\"[^\"\n]+\"|'[^'\n]+'|#.*", "", above)
    is_in_brackets = sum(map(code.count, "([{")) > sum(map(code.count, ")]}"))
    return is_in_brackets or '"""' in code or "'''" in code


def installed_by(source: str) -> Iterator[str]:
    for found in _INSTALL.finditer(source.replace("\\\n", " ")):
        names = r"(?<![^\s\"'])[a-zA-Z][\w-]*(?![\w.+:/-])"
        yield from re.findall(names, found[1] or found[2] or "")
