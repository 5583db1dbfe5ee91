/** Telling the student why this lesson's work is not being saved, for as long as that is so. */

import { say } from "../../pages/page";
import { notify, withdraw } from "../../ui/notices";
import type { Trouble } from "../store/rows";

type Cause = Trouble | "silent" | "unreadable";

let current: Cause | undefined;

export const reasonFor = (cause: Trouble | "silent"): string => say(`progress.storage_${cause}`);

const wordsFor = (cause: Cause) =>
  cause === "unreadable"
    ? say("progress.unreadable")
    : say("progress.cannot_save", { reason: reasonFor(cause) });

export const currentTrouble = (): Cause | undefined => current;

export function tellTrouble(cause: Cause | undefined): void {
  if (cause === current) return;
  if (current) withdraw(wordsFor(current));
  if (cause) notify(wordsFor(cause), { lasting: true, offerWork: true });
  current = cause;
}
