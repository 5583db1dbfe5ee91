/** Bring a page's exercises and snippets to life. CodeMirror and Python come later, on demand. */

import { findAll } from "../page";
import { saved } from "../progress/store";
import { labIdle, labReady, pauseInWork } from "../runtime/status";
import { Cell, type Keeper } from "./cell";
import { ExerciseWork } from "./help";
import { warmUp } from "./runner";

function snippetKeeper({ dataset: { snippet: id = "", starter } }: HTMLElement): Keeper {
  return {
    load: () => saved.read().snippets[id]?.code,
    save: (code) =>
      saved.update(({ snippets }) => {
        if (code === starter) delete snippets[id];
        else snippets[id] = { code, at: Date.now() };
      }),
  };
}

function whenWithin(rootMargin: string, element: Element, act: () => void): void {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      act();
    },
    { rootMargin },
  );
  observer.observe(element);
}

export function mountCode(): void {
  for (const root of findAll(document, "[data-exercise], [data-snippet]")) {
    const keeper = "exercise" in root.dataset ? new ExerciseWork(root) : snippetKeeper(root);
    const cell = new Cell(root, keeper);
    saved.onChange(() => cell.restore());
    // The lab has the network first, unless the student is already looking at this editor.
    whenWithin("0px", root, () => cell.source.upgrade());
    labIdle.then(() => cell.source.upgrade());
    labReady.then(() => {
      // An editor often follows a lab, whose drags must not share the processor with this.
      whenWithin("600px", root, () => pauseInWork().then(warmUp));
      root.addEventListener("focusin", warmUp);
    });
  }
}
