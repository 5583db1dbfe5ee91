/** Cells that build on each other. A cell gives what running the page's cells from the top would. */

import { say } from "../pages/page";
import type { Report } from "./report";
import { importAhead, type Job, plain, run } from "./runner";

interface Member {
  /** If it fails, the cells below go on without it. */
  mayFail: boolean;
  code(): string;
  /** Run for a cell below. Resolves to nothing if other code took the run's place. */
  run(signal: AbortSignal): Promise<Report | undefined>;
  showOutcome(): void;
  showWaiting(): void;
}

// Each download that a cell turns out to need reruns the cells from the top, so allow many tries.
const MOST_TRIES = 30;
const chain: Link[] = [];

/** One cell's place in the page's chain. Make them in the page's order. */
export class Link {
  #above = [...chain];
  #cell: Member;
  #runs = 0;
  /** Identifies the code and the runs of the cells above, when this cell last ran. */
  #basis?: string;
  /** The number of the cell that ended the last run early, which may be this one. */
  #stoppedAt = 0;
  /** If this cell may fail and did, the code that it failed with: that above it, and its own. */
  #failedWith?: string;

  constructor(cell: Member) {
    this.#cell = cell;
    chain.push(this);
  }

  /** A cell above that has run again counts too, since it may have drawn other numbers. */
  get isStale(): boolean {
    return this.#basis !== this.#basisOf(this.#codes());
  }

  /** Call when this cell's code or result changes. */
  tellTheNext(): void {
    const next = chain[this.#above.length + 1];
    if (next) next.#cell.showOutcome();
  }

  async run(job: Job): Promise<Report> {
    const above = this.#codes();
    this.#stoppedAt = this.#above.length + 1;
    if (!above.length) importAhead(chain.map((link) => link.#cell.code()));
    const report = await this.#runUnder(above, job);
    if (job.step !== undefined) return report; // It leaves the cell's result as it was.
    const isOwnFault = this.#stoppedAt > above.length && report.status === "error";
    const isPassedOver = this.#cell.mayFail && isOwnFault;
    this.#failedWith = isPassedOver ? JSON.stringify([...above, job.code]) : undefined;
    this.#runs++;
    this.#basis = this.#basisOf(above);
    return report;
  }

  /** Run this cell. If the worker lacks the state of the cell above, run that one first. */
  async #runUnder(above: string[], job: Job): Promise<Report> {
    const previous = this.#above.at(-1);
    const isUnedited = () => this.#codes().every((code, place) => code === above[place]);
    for (let tries = 1; ; tries++) {
      let isBehind = false;
      const cell = { continues: tries > 1 };
      const builtOn = this.#above.map((link) => (link.#isPassedOver ? "" : link.#cell.code()));
      const own = await run({ ...job, above: builtOn, cell, onBehind: () => (isBehind = true) });
      if (!(isBehind && previous) || tries === MOST_TRIES) return own;
      this.#cell.showWaiting();
      const earlier = isUnedited() ? await previous.#runForNext(job) : undefined;
      if (job.signal.aborted) return plain("stopped", say("editor.stopped"));
      if (!(earlier && isUnedited())) return plain("stopped", say("cells.changed_meanwhile"));
      if (earlier.status !== "passed") {
        this.#stoppedAt = previous.#stoppedAt;
        return heldUpBy(this.#stoppedAt);
      }
    }
  }

  /** An empty cell takes the place of one that is passed over, so the rest keep their numbers. */
  async #runForNext({ signal, timeLimit }: Job): Promise<Report | undefined> {
    if (!this.#isPassedOver) {
      const report = await this.#cell.run(signal);
      if (!(report && this.#isPassedOver)) return report;
    }
    const empty = { exercise: null, code: "", timeLimit, signal, onStart() {} };
    const report = await this.#runUnder(this.#codes(), empty);
    this.#cell.showOutcome();
    return report;
  }

  get #isPassedOver(): boolean {
    if (!this.#failedWith) return false;
    return this.#failedWith === JSON.stringify([...this.#codes(), this.#cell.code()]);
  }

  #codes(): string[] {
    return this.#above.map((link) => link.#cell.code());
  }

  #basisOf(codes: string[]): string {
    return JSON.stringify([codes, this.#above.map((link) => link.#runs)]);
  }
}

function heldUpBy(number: number): Report {
  const report = plain("stopped", say("cells.held_up", { number }));
  const [line, link] = [document.createElement("p"), document.createElement("a")];
  link.href = `#cell.${number}`;
  link.textContent = say("cells.go_to", { number });
  line.append(link);
  return { ...report, headline: say("cells.not_run"), html: report.html + line.outerHTML };
}
