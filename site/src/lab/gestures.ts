/** Track when a drag, a stroke or a slider's move ends, since tasks are judged only then. */

import type { LabEvent } from "./protocol";

const MOVES = ["slide", "drag", "nudge", "stroke"];

/** A gesture lasts from its first move until the student lets go of the pointer or the keys. */
export class Gesture {
  /** The ids of the pointers that are down, and "keys" while a key is. */
  #held = new Set<number | "keys">();
  #isUnderWay = false;

  constructor(form: HTMLElement, onEnd: () => void) {
    const letGo = (...holds: (number | "keys")[]) => {
      for (const hold of holds) this.#held.delete(hold);
      if (this.#held.size || !this.#isUnderWay) return;
      this.#isUnderWay = false;
      onEnd();
    };
    // These run before the control's own handling.
    const first = { capture: true };
    form.addEventListener(
      "pointerdown",
      ({ button, pointerId }) => button === 0 && this.#held.add(pointerId),
      first,
    );
    form.addEventListener("keydown", () => this.#held.add("keys"), first);
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, ({ pointerId }) => letGo(pointerId, "keys"), first);
    }
    // Shift holds a drawing pad's pen down between one arrow key and the next.
    addEventListener("keyup", ({ shiftKey }) => shiftKey || letGo("keys"), first);
    addEventListener("blur", () => letGo(...this.#held));
  }

  /** Whether the event falls within a gesture. A slice of training can, as well as a move. */
  includes(event: LabEvent): boolean {
    this.#isUnderWay ||= this.#held.size > 0 && MOVES.includes(event.type);
    return this.#isUnderWay;
  }
}
