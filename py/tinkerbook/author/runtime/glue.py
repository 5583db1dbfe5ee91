"""Pyodide's JavaScript half, rewritten to do less as it starts."""

import re

# Start-up calls most of the script, and this has Chrome compile and cache it all at once.
_COMPILE_ALL = "//# allFunctionsCalledOnLoad\n"
_COPY = re.compile(r'(\w+)=Module\["\1"\]=wasmExports\["\w+"\](?:\.value>>>0)?;')
_CLASSIC_WORKER_TEST = re.compile(r'globalThis\.importScripts\("data:text/javascript,"\),!0')


def glue(script: str, loader: str) -> str:
    """The script and Pyodide's loader as one. If a Pyodide lacks what is rewritten, this raises."""
    before, after = _without_unused_copies(script).split("updateGOT(origExports)")
    joined = f"{_COMPILE_ALL}{before}Module.linkOnDemand(origExports){after}{loader}"
    # Each half has a test that would refuse the runner's classic worker, and throws in any other.
    first, second, third = _CLASSIC_WORKER_TEST.split(joined)
    return "!1".join([first, second, third])


def _without_unused_copies(script: str) -> str:
    """Emscripten copies each of 8,500 symbols to a variable, which is a third of the script.

    Those that the script never names are left out. `linkOnDemand` finds them if they are wanted.
    """
    start = script.rindex("var ", 0, script.index("function assignWasmExports"))
    end = script.index("var wasmImports={", start)
    before, copies, after = script[:start], script[start:end], script[end:]
    unused = set(_COPY.findall(copies)) - set(re.findall(r"\w+", before + after))
    for mention in (_COPY, re.compile(r"(\w+),")):
        copies = mention.sub(lambda found: "" if found[1] in unused else found[0], copies)
    return before + copies + after
