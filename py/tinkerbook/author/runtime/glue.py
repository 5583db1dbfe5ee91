"""Pyodide's JavaScript half, rewritten to do less as it starts."""

import re

# Start-up calls most of the script, and this has Chrome compile and cache it all at once.
_COMPILE_ALL = "//# allFunctionsCalledOnLoad\n"
_COPY = re.compile(r'(\w+)=Module\["\1"\]=wasmExports\["\w+"\](?:\.value>>>0)?;')
_CLASSIC_WORKER_TEST = re.compile(r'globalThis\.importScripts\("data:text/javascript,"\),!0')
_MODULE_SYNTAX = re.compile(
    r"\bimport\.meta(?:\.url\b)?|\bexport default|(?:^|(?<=[;}]))(?:export|import)(?=[ {*\"'])",
    re.M,
)


def glue(script: str, loader: str) -> str:
    """The script and Pyodide's loader as one. If a Pyodide lacks what is rewritten, this raises."""
    before, after = _without_unused_copies(script).split("updateGOT(origExports)")
    joined = f"{_COMPILE_ALL}{before}Module.linkOnDemand(origExports){after}{loader}"
    # Each half has a test that would refuse the runner's classic worker, and throws in any other.
    first, second, third = _CLASSIC_WORKER_TEST.split(joined)
    rewritten = "!1".join([first, second, third])
    _check_module_syntax(rewritten)
    return rewritten


def _check_module_syntax(script: str) -> None:
    """supplier.ts makes a classic script of this module, and knows only these two forms."""
    found = _MODULE_SYNTAX.findall(script)
    if [each for each in found if each != "import.meta.url"] != ["export default"]:
        raise ValueError(f"supplier.ts cannot make a classic script that has {sorted(set(found))}")


def _without_unused_copies(script: str) -> str:
    """Emscripten copies each of 8,500 symbols to a variable, which is a third of the script.

    Those that the script never names are left out. `linkOnDemand` finds them if they are wanted.
    """
    start = script.rindex("var ", 0, script.index("function assignWasmExports"))
    end = script.index("var wasmImports={", start)
    before, copies, after = script[:start], script[start:end], script[end:]
    unused = set(_COPY.findall(copies)) - set(re.findall(r"\w+", before + after))
    if not unused:
        raise ValueError("The copies of symbols were not found in Pyodide's script")
    for mention in (_COPY, re.compile(r"(\w+),")):
        copies = mention.sub(lambda found: "" if found[1] in unused else found[0], copies)
    return before + copies + after
