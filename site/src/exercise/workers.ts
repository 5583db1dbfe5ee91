/** Which worker takes a request. One that holds a project's training is given no other work. */

import type { RequestTo } from "../runtime/operations";
import type { AskOptions, Python } from "../runtime/page/python";

/** A run can make its worker say anything, so a reply has no type until untrusted.ts has read it. */
export interface FencedPython extends Omit<Python, "ask"> {
  ask(request: RequestTo, options: AskOptions): Promise<unknown>;
}

/** A training whose memory is still in its worker. */
export interface Hold {
  exercise: string | null;
  python: FencedPython;
}

export class Workers {
  #create: () => FencedPython;
  #main?: FencedPython;
  #holds = new Map<string | null, Hold>();

  constructor(create: () => FencedPython) {
    this.#create = create;
  }

  /** The worker to keep warm. It may hold a training. */
  get main(): FencedPython {
    this.#main ??= this.#create();
    return this.#main;
  }

  /** A worker for a new request. A second starts only when the first holds a training. */
  get free(): FencedPython {
    if ([...this.#holds.values()].some(({ python }) => python === this.#main)) {
      this.#main = undefined;
    }
    return this.main;
  }

  holdOf(exercise: string | null): Hold | undefined {
    return this.#holds.get(exercise);
  }

  hold(hold: Hold): void {
    this.release(this.holdOf(hold.exercise));
    this.#holds.set(hold.exercise, hold);
  }

  /** The training is over, or is to start again. */
  release(hold: Hold | undefined): void {
    if (!hold || this.holdOf(hold.exercise) !== hold) return;
    this.#holds.delete(hold.exercise);
    if (hold.python !== this.#main) hold.python.stop();
  }
}
