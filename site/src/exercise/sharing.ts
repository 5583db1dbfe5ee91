/** An exercise's Share button, and the links that it makes. The rest loads when either is used. */

import { find } from "../pages/page";
import type { SavedCode } from "../progress/store/code";
import type { Cell } from "./cell";

export function mountSharing(exercises: Map<HTMLElement, { code: SavedCode; cell: Cell }>): void {
  for (const [root, { code, cell }] of exercises) {
    find(root, "[data-shares]").onclick = async () =>
      (await import("../classroom/share")).shareExercise(code.id, cell.source.code);
  }
  const use = (root: HTMLElement, shared: string) => {
    exercises.get(root)?.code.replace(shared);
    exercises.get(root)?.cell.restore();
  };
  const openLink = async () => {
    if (!location.hash.startsWith("#exercise=")) return;
    (await import("../classroom/code-links")).openCodeLink(use);
  };
  addEventListener("hashchange", openLink);
  openLink();
}
