/**
 * Pyodide's loader is of no use before Pyodide's own script arrives, so `author/runtime/glue.py`
 * joins it to that. The worker, which competes with the page for the network, is a third smaller.
 */

import { loadPyodide } from "pyodide";
import type { Glue } from "./worker/pyodide/emscripten";

declare const _createPyodideModule: Glue;

_createPyodideModule.loadPyodide = loadPyodide;
