/** The progress of a worker's downloads, for the page's loading bar. */

import type { FromWorker } from "../protocol";

const STEPS = 50;

/** Tells the page how much of what a worker must download has come. */
export class Progress {
  #total = 0;
  #loaded = 0;
  #reported = 0;

  expect(bytes: number): void {
    this.#total += bytes;
  }

  add(bytes: number): void {
    this.#loaded += bytes;
    if (this.#loaded - this.#reported < this.#total / STEPS) return;
    this.#reported = this.#loaded;
    postMessage({ type: "progress", fraction: this.#loaded / this.#total } satisfies FromWorker);
  }
}
