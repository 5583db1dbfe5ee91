/**
 * Inlined in a lesson's head, so that Python starts loading before the page is even parsed.
 * The service worker sends its kept copy of this script ahead of the page, so it can run twice.
 */

import { readAhead } from "../progress/store/connection";
import { overhear, startOf, workerFor } from "../runtime/page/spawn";
import { claimSpare } from "../runtime/spare";

const start = document.currentScript?.dataset.start ?? "";
if (window.earlyWorker?.start !== start) {
  window.earlyWorker?.worker.terminate(); // It was for an older deploy.
  const lab = startOf(JSON.parse(start), "lab");
  const worker = claimSpare(lab) ?? workerFor({ ...lab, mayBeLight: !lab.packages });
  window.earlyWorker = { ...overhear(worker), start };
  // In a frame the page may be an LMS's, whose work is kept under another name.
  if (top === self) readAhead(lab.base);
}
