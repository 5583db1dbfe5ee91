/** Run one script under stock Pyodide, with a folder of the author's machine at /scratch. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import "./failure";

const [pyodideFolder = "", workFolder = "", script = ""] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")).href);
const pyodide = await loadPyodide({
  // Column numbers are a fifth of the bytecode, and only serve tracebacks that we never show.
  env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
});
pyodide.mountNodeFS("/scratch", workFolder);
pyodide.runPython(readFileSync(script, "utf8"));
process.exit();
