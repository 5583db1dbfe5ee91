/** Telling the student why this lesson's work is not being saved, for as long as that is so. */

import { notify, withdraw } from "../notices";
import { say } from "../page";
import type { Trouble } from "./rows";

type Cause = Trouble | "unreadable";

let current: Cause | undefined;

const wordsFor = (cause: Cause) =>
  say(cause === "unreadable" ? "progress.unreadable" : "progress.cannot_save");

export const currentTrouble = (): Cause | undefined => current;

export function tellTrouble(cause: Cause | undefined): void {
  if (cause === current) return;
  if (current) withdraw(wordsFor(current));
  if (cause) notify(wordsFor(cause), { lasting: true });
  current = cause;
}
