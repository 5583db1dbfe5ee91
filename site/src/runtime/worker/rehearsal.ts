/**
 * Warm up the wasm by drawing the labs, unseen, while the student reads. A browser optimises wasm
 * as it runs, and until it has, a drag is two or three times as slow.
 */

const ENOUGH_TURNS = 60;
const MOST_WORK_MS = 1000;
const QUIET_MS = 300;

export class Rehearsal {
  #turns = 0;
  #resumeAt = 0;

  async run(draw: (turn: number) => Promise<unknown>): Promise<void> {
    // A student who has been waiting for Python goes first.
    this.#resumeAt = performance.now() + QUIET_MS;
    let worked = 0;
    while (this.#turns < ENOUGH_TURNS && worked < MOST_WORK_MS) {
      // Even a timeout of zero lets a waiting request run.
      await new Promise((resolve) => setTimeout(resolve, this.#resumeAt - performance.now()));
      const began = performance.now();
      if (began < this.#resumeAt) continue;
      await draw(this.#turns++);
      worked += performance.now() - began;
    }
  }

  /** A real request has come. It goes first, and does a turn's work. */
  giveWay(): void {
    this.#turns += 1;
    this.#resumeAt = performance.now() + QUIET_MS;
  }
}
