/** Train and Pause: ask for one slice of steps after another. See on_demand/training/field.py. */

import { find, say } from "../pages/page";
import type { Reaction } from "../runtime/messages";
import type { LabEvent } from "./protocol";

/** A slice and its drawing take this long together, which gives over 20 redraws a second. */
const TURN_MS = 46;
const SHORTEST_SLICE_MS = 20;
/** Training that is held to a pace redraws no oftener than this. */
const PACED_TURN_MS = 33;
/** The share of a turn's error that the next slice makes up for. */
const CORRECTION = 0.3;

export class Trainer {
  #name: string;
  #button: HTMLElement;
  #label: string;
  #send: (event: LabEvent) => void;
  #isOn = false;
  #isInSight = true;
  /** The request that is still to be answered. */
  #asked?: LabEvent;
  #sliceMs = TURN_MS - 10;
  #askedAt = 0;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(control: HTMLElement, stage: HTMLElement, send: (event: LabEvent) => void) {
    const name = control.dataset.control ?? "";
    this.#name = name;
    this.#send = send;
    this.#button = find(control, "[data-train]");
    this.#label = this.#button.textContent ?? "";
    this.#button.onclick = () => (this.#isOn ? this.#finish() : this.#start());
    find(control, "[data-one-step]").onclick = () => {
      this.halt();
      send({ type: "train", name, play: "start", value: 1 });
    };
    find(control, "[data-restart]").onclick = () => send({ type: "restart", name });
    new IntersectionObserver((entries) => {
      this.#isInSight = entries.at(-1)?.isIntersecting ?? true;
      this.#goOn();
    }).observe(stage);
    document.addEventListener("visibilitychange", () => this.#goOn());
  }

  /** Stop asking. A slice that is on its way is still drawn. */
  halt(): void {
    clearTimeout(this.#timer);
    this.#isOn = false;
    this.#asked = undefined;
    this.#button.textContent = this.#label;
    this.#button.dataset.train = "off";
  }

  /** Hear Python's answer to any of the lab's events. */
  heard(event: LabEvent, reply: Reaction): void {
    if (event !== this.#asked) return;
    this.#asked = undefined;
    if (!reply.controls[this.#name]?.value || reply.locked.includes(this.#name)) {
      if (event.isSlice) this.#finish();
      else this.halt();
      return;
    }
    const took = performance.now() - this.#askedAt;
    const turn = this.#pace ? Math.max(PACED_TURN_MS, 1000 / this.#pace) : 0;
    if (event.isSlice && !this.#pace) {
      const corrected = this.#sliceMs + CORRECTION * (TURN_MS - took);
      this.#sliceMs = Math.min(Math.max(corrected, SHORTEST_SLICE_MS), TURN_MS);
    }
    if (took < turn) this.#timer = setTimeout(() => this.#goOn(), turn - took);
    else this.#goOn();
  }

  /** The most steps a second, or 0 for as many as there is time for. */
  get #pace(): number {
    return Number(this.#button.dataset.pace ?? 0);
  }

  #start(): void {
    this.#isOn = true;
    this.#button.textContent = say("shell.pause");
    this.#button.dataset.train = "on";
    this.#ask({ play: "start", value: 0 });
  }

  /** An ordinary event ends it, so that the lab saves and announces where it got to. */
  #finish(): void {
    this.halt();
    this.#send({ type: "train", name: this.#name, value: 0 });
  }

  #goOn(): void {
    if (!this.#isOn || this.#asked || !this.#isInSight || document.hidden) return;
    clearTimeout(this.#timer);
    const gap = Math.min(performance.now() - this.#askedAt, 2 * TURN_MS);
    const value = this.#pace ? Math.max(1, Math.round((this.#pace * gap) / 1000)) : undefined;
    this.#ask({ isSlice: true, seconds: this.#sliceMs / 1000, value });
  }

  #ask(details: Partial<LabEvent>): void {
    this.#askedAt = performance.now();
    this.#asked = { type: "train", name: this.#name, ...details };
    this.#send(this.#asked);
  }
}
