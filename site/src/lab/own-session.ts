/** The student's own session of one lab, and its copy in their saved work. */

import { saved } from "../progress/store/lesson-work";
import type { SavedSession } from "../runtime/messages";

const SAVE_TRAINING_MS = 1000;

export class OwnSession {
  current?: SavedSession;
  #lab: string;
  /** The time of the saved session that this tab last read or wrote. */
  #savedAt?: number;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(lab: string) {
    this.#lab = lab;
    const saveTraining = () => this.#timer && this.save();
    addEventListener("pagehide", saveTraining);
    document.addEventListener("visibilitychange", saveTraining);
  }

  /** Take up the saved session if it is news, as after another tab's work. Returns whether it was. */
  catchUp(): boolean {
    const latest = saved.read().labs[this.#lab];
    if (!latest || latest.at === this.#savedAt || this.#timer) return false;
    [this.current, this.#savedAt] = [latest.session as SavedSession, latest.at];
    return true;
  }

  /** Training changes the session too often to save each slice. */
  saveSoon(): void {
    this.#timer ??= setTimeout(() => this.save(), SAVE_TRAINING_MS);
  }

  save(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const session = this.current;
    if (!session) return;
    // Later than the session that it follows, even one from a device whose clock is ahead.
    const at = Math.max(Date.now(), (this.#savedAt ?? 0) + 1);
    this.#savedAt = at;
    saved.update((record) => {
      record.labs[this.#lab] = { session, at };
    });
  }
}
