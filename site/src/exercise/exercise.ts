/** Set up a page's exercises and snippets. CodeMirror and Python load later, on demand. */

import { findAll, page, whenWithin } from "../pages/page";
import { SavedCode } from "../progress/store/code";
import { saved } from "../progress/store/lesson-work";
import { goFirst, labIdle, labReady, pauseInWork } from "../runtime/page/status";
import { Cell } from "./cell";
import { Help } from "./help";
import { warmUp } from "./runner";
import { mountSharing } from "./sharing";

export function mountCode(): void {
  // The first layer only lists the packages' files, so a lesson that imports none has no other.
  if (page.packages?.layers[1] && document.querySelector(".workbench")) {
    const loader = import("./loading");
    goFirst(labReady.then(async () => (await loader).loadPackages()).catch(() => {}));
  }
  const exercises = new Map<HTMLElement, { code: SavedCode; cell: Cell }>();
  for (const root of findAll(document, "[data-exercise], [data-snippet]")) {
    const { exercise, snippet = "", starter = "" } = root.dataset;
    const code = new SavedCode(exercise ? "exercises" : "snippets", exercise ?? snippet, starter);
    if (exercise) new Help(root, code);
    const cell = new Cell(root, code);
    if (exercise) exercises.set(root, { code, cell });
    saved.onChange(() => cell.restore());
    // The lab has the network first, unless the student is already looking at this editor.
    whenWithin("0px", root, () => cell.source.upgrade());
    labIdle.then(() => cell.source.upgrade());
    labReady.then(() => {
      // An editor is often near a lab, so wait for a pause: starting Python would slow a drag.
      whenWithin("600px", root, () => pauseInWork().then(warmUp));
      root.addEventListener("focusin", warmUp);
    });
  }
  mountSharing(exercises);
}
