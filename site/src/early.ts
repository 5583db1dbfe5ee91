/** Inlined in a lesson's head, so that Python starts loading before the page is even parsed. */

import { spawn } from "./runtime/spawn";

window.earlyWorker = spawn(
  JSON.parse(document.getElementById("page-data")?.textContent ?? ""),
  "lab",
);
