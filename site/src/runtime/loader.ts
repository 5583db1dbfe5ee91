/**
 * Pyodide's loader, bundled apart from the worker. It is of no use before Pyodide's own script
 * arrives, so `author/runtime/glue.py` appends it to that. This makes the worker's script, which
 * competes with the page for the network, a third smaller.
 */

import { loadPyodide } from "pyodide";
import type { Glue } from "./worker/pyodide/emscripten";

declare const _createPyodideModule: Glue;

_createPyodideModule.loadPyodide = loadPyodide;
