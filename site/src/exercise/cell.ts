/** An editor with Run, Stop, Reset and its results. Snippets and exercises are both cells. */

import { find, say } from "../pages/page";
import type { SavedCode } from "../progress/store/code";
import type { KnownCause, Typing } from "../runtime/messages";
import type { Stepper } from "../steps/stepper";
import { announce, notify } from "../ui/notices";
import { Link } from "./chain";
import { copy } from "./copy";
import { EarlierCode } from "./earlier";
import { fillPlaces, finishOutput } from "./in-order";
import { Output } from "./output";
import type { Report } from "./report";
import { type Job, plain, run } from "./runner";
import { Source } from "./source";
import { recalledOutcome, recalledVerdicts } from "./verdicts";

// Recording is slower than running.
const RECORDING_SECONDS = 10;

interface Running {
  code: string;
  abort: AbortController;
  ending?: Promise<Report | undefined>;
  isReplay?: boolean;
  /** It goes on with a project's paused training. */
  resumes?: boolean;
}

type How = { typing: Typing; step?: string; causes?: KnownCause[]; extraSeconds?: number };

export class Cell {
  readonly source: Source;
  #root: HTMLElement;
  #saved: SavedCode;
  #earlier: EarlierCode;
  #output: Output;
  #results: HTMLElement;
  #running?: Running;
  #link?: Link;
  #stepper?: Stepper;
  /** The causes on show, and the code that they were found in. */
  #found?: { code: string; causes: KnownCause[] };
  /** What the last run was given, and the code that it ran. */
  #typed?: { code: string; typing: Typing };
  /** The results as they are before any run. */
  #notRun: Element;
  /** The code that the results on show belong to. */
  #outcome?: { code: string; status: string; headline: string };
  #repaired: string | null = null;
  /** Ends the search for the causes of the last failure. */
  #search?: AbortController;
  #run: (job: Job) => Promise<Report> = run;

  constructor(root: HTMLElement, saved: SavedCode) {
    this.#root = root;
    this.#saved = saved;
    this.#output = new Output(find(root, "[data-output]"));
    this.#results = find(root, ".results");
    this.#notRun = this.#results.cloneNode(true) as Element;
    this.#earlier = new EarlierCode(root, saved, (code) => {
      this.#replace(code);
      this.#button("run").focus();
      announce(say("progress.put_back_done"));
    });
    this.source = new Source(find(root, ".source"), saved.starter, () => this.#edited());
    if (root.dataset.cell) this.#joinChain();
    this.restore();
    if (root.querySelector("[data-download]")) {
      const growing = import("./growing").then((each) => each.mount(root, this.source));
      this.#run = async (job) => (await growing.catch(() => run))(job);
    }

    const actions: Record<string, (button: HTMLElement) => unknown> = {
      run: () => this.run(),
      stop: () => this.#running?.abort.abort(),
      resume: () => this.#resume(),
      reset: () => this.#replace(saved.beforeReset ?? saved.starter),
      step: () => this.#step(""),
      fix: () => this.#fix(),
      // Only a run finds what the code lacks, and it offers that as a repair.
      "add-missing": async () => (await this.run())?.repaired && this.#fix(),
      copy,
    };
    root.addEventListener("click", ({ target }) => {
      const button = (target as Element).closest<HTMLElement>("[data-action]");
      if (button) actions[button.dataset.action ?? ""]?.(button);
    });
    const runOnShortcut = (event: KeyboardEvent) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      this.run();
    };
    root.addEventListener("keydown", runOnShortcut, { capture: true });
  }

  /** Show the code as it was last saved, here or in another tab. */
  restore(): void {
    const { code } = this.#saved;
    if (code !== this.source.code || !(this.#outcome || this.#running)) {
      this.source.code = code;
      this.#recallResults();
    }
    this.#drawControls();
  }

  #joinChain(): void {
    const link = new Link({
      mayFail: this.#root.hasAttribute("data-may-fail"),
      code: () => this.source.code,
      run: (signal) => this.run(signal),
      showOutcome: () => (this.#running ? link.tellTheNext() : this.#showOutcome()),
      showWaiting: () => this.#setStatus("running", say("cells.waiting")),
    });
    this.#link = link;
    this.#run = (job) => link.run(job);
  }

  /** `waiting` is the signal of a cell below, for whose sake this one runs. */
  async run(waiting?: AbortSignal, resumes = false): Promise<Report | undefined> {
    const { code } = this.source;
    if (this.#running?.code !== code || this.#running.isReplay) {
      this.#running?.abort.abort();
      this.#running = { code, abort: new AbortController(), resumes };
      this.#running.ending = this.#runAndShow(this.#running, Boolean(waiting));
    }
    const { abort, ending } = this.#running;
    const stop = () => abort.abort();
    waiting?.addEventListener("abort", stop);
    return ending?.finally(() => waiting?.removeEventListener("abort", stop));
  }

  #resume(): void {
    this.#withdrawOffers();
    this.run(undefined, true);
    this.#button("stop").focus({ preventScroll: true });
  }

  async #runAndShow(running: Running, isQuiet: boolean): Promise<Report | undefined> {
    const { code } = running;
    this.#stepper?.close();
    this.#found = undefined;
    this.source.mark([]);
    // Run again only for a cell below, it does not ask what it has been told.
    const isRepeat = isQuiet && this.#outcome?.status === "passed";
    if (!isRepeat || this.#typed?.code !== code) this.#typed = { code, typing: nothingTyped() };
    const [report, project] = await Promise.all([
      this.#perform(running, { typing: this.#typed.typing }),
      this.#project(),
    ]);
    if (this.#running !== running) return undefined;
    const printed = this.#output.end(report);
    // A student may leave as soon as they see the result, so the model is stored first.
    await project?.keep(this.#saved, code, report, printed);
    if (this.#running !== running) return undefined;
    this.#running = undefined;
    this.#show(report, code);
    const ending = { model: report.model, isPaused: Boolean(report.held) };
    this.#results.prepend(...(project?.offers(this.#root.dataset.file ?? "", ending) ?? []));
    if (code !== this.source.code) this.#withdrawOffers();
    if (!isQuiet) announce(`${report.headline} ${report.advice || printed.slice(0, 300)}`);
    if (report.unexplained?.length && code === this.source.code && !running.abort.signal.aborted) {
      void this.#explain(report, code);
    }
    return report;
  }

  async #explain(report: Report, code: string): Promise<void> {
    this.#search = new AbortController();
    const [root, results, saved] = [this.#root, this.#results, this.#saved];
    const { signal } = this.#search;
    root.toggleAttribute("data-diagnosing", true);
    // The verdict stands by itself, so a search that fails just has nothing to add.
    const causes = await import("./causes")
      .then(({ explain }) => explain({ root, results, saved, code, report, signal }))
      .catch(() => []);
    if (signal.aborted) return;
    this.#found = { code, causes };
    const marks = causes.map(({ line, sentence }) => ({ line, message: sentence, columns: null }));
    if (marks.length) this.source.mark([...report.marks, ...marks]);
    this.#endSearch();
  }

  #endSearch(): void {
    this.#search?.abort();
    this.#root.removeAttribute("data-diagnosing");
  }

  /** Replay the last run, with its answers and its random numbers. Its results stay on show. */
  async #step(step: string): Promise<void> {
    const { code } = this.source;
    if (this.#running?.isReplay) return;
    this.#running?.abort.abort();
    const running = { code, abort: new AbortController(), isReplay: true };
    this.#running = running;
    if (this.#typed?.code !== code) this.#typed = { code, typing: nothingTyped() };
    const [output, results] = [[...this.#output.element.childNodes], [...this.#results.childNodes]];
    const causes = this.#found?.code === code ? this.#found.causes : [];
    const { typing } = this.#typed;
    const [report, loaded] = await Promise.all([
      this.#perform(running, { typing, step, causes, extraSeconds: RECORDING_SECONDS }),
      import("../steps/stepper").catch(() => undefined),
    ]);
    this.#stepper ??= await loaded?.Stepper.create(this.#root, this.source, (other) =>
      this.#step(other),
    );
    if (this.#running !== running) return;
    this.#running = undefined;
    this.#output.replace(...output);
    this.#results.replaceChildren(...results);
    this.#showOutcome();
    if (running.abort.signal.aborted || code !== this.source.code) return;
    if (!this.#stepper?.open(report.recording)) notify(report.advice || say("editor.failed"));
  }

  async #perform(running: Running, { extraSeconds = 0, ...how }: How): Promise<Report> {
    const { code, abort, resumes } = running;
    this.#endSearch();
    const showSoFar = ({ headline, html }: Report) => {
      this.#showResults(html);
      this.#setStatus("running", headline);
    };
    if (!resumes) this.#output.replace();
    this.#setStatus("running", say("editor.loading"));
    const job = {
      ...how,
      code,
      exercise: this.#root.dataset.file ?? null,
      timeLimit: Number(this.#root.dataset.timeLimit) + extraSeconds,
      signal: abort.signal,
      onStart: () => this.#setStatus("running", say("editor.running")),
      onOutput: (text: string) => this.#output.print(text),
      onFetching: () => this.#setStatus("running", say("editor.fetching")),
      onRestart: () => {
        this.#output.replace();
        this.#setStatus("running", say("editor.running"));
      },
      onQuestion: showSoFar,
      onTraining: (report: Report) => {
        showSoFar(report);
        this.#root.toggleAttribute("data-training", true);
      },
    };
    const report = await this.#run({ ...job, resumes });
    if (report.question === undefined) return report;
    const asking = await import("./asking").catch(() => undefined);
    const ending = asking?.converse(this.#root, report, job, this.#run, this.#output.text);
    return ending ?? plain("error", say("editor.failed"));
  }

  #show(report: Report, code: string): void {
    this.#showResults(report.html);
    finishOutput(this.#output.element);
    this.#repaired = report.repaired;
    if (code === this.source.code) this.source.mark(report.marks);
    if (!report.held) this.#saved.ran(code, report);
    this.#outcome = { code, status: report.status, headline: report.headline };
    this.#showOutcome();
    this.#drawControls();
  }

  #showResults(html: string): void {
    this.#output.flush();
    this.#results.innerHTML = html;
    fillPlaces(this.#output.element, this.#results);
  }

  /** Other code has come into the editor, so a run or results of the old code are dropped. */
  #recallResults(): void {
    this.#endSearch();
    this.#stepper?.close();
    this.#running?.abort.abort();
    this.#running = undefined;
    this.#output.replace();
    const { code, verdict } = this.#saved;
    this.#results.replaceChildren(recalledVerdicts(this.#notRun, verdict));
    this.#outcome = verdict && { code, ...recalledOutcome(this.#notRun, verdict) };
    this.#showOutcome();
    if (code !== this.#saved.starter) void this.#recallTraining();
  }

  async #project() {
    return "project" in this.#root.dataset ? import("./project").catch(() => {}) : undefined;
  }

  async #recallTraining(): Promise<void> {
    const shown = this.#results.lastChild;
    const project = await this.#project();
    const kept = await project?.recall(this.#saved);
    if (!(project && kept) || this.#running || shown !== this.#results.lastChild) return;
    const { code, html, printed, model, isWhole } = kept;
    this.#output.element.textContent = printed;
    // What the exercise has gained since matters more than how the old one went.
    if (!this.#results.querySelector('[data-action="add-missing"]')) this.#results.innerHTML = html;
    this.#results.prepend(...project.offers(undefined, { model, isPaused: !isWhole }));
    // The training may be of earlier code, whose grade holds again if the student undoes their edit.
    const verdict = this.#saved.verdictOf(code);
    const stopped = { status: "stopped", headline: say("editor.status_stopped") };
    this.#outcome ??= { code, ...(verdict ? recalledOutcome(this.#notRun, verdict) : stopped) };
    this.#showOutcome();
  }

  /** Results stay while the student mends the code, but no longer speak for it. */
  #showOutcome(): void {
    const outcome = this.#outcome;
    const isEdited = outcome?.code !== this.source.code;
    const stale = outcome !== undefined && (isEdited || Boolean(this.#link?.isStale));
    this.#root.toggleAttribute("data-stale", stale);
    if (stale)
      this.#setStatus("idle", say(isEdited ? "progress.changed_since_run" : "cells.stale"));
    else this.#setStatus(outcome?.status ?? "idle", outcome?.headline ?? "");
    this.#link?.tellTheNext();
  }

  #setStatus(status: string, text: string): void {
    const stop = this.#button("stop");
    if (status !== "running" && document.activeElement === stop) this.#button("run").focus();
    stop.disabled = status !== "running";
    find(this.#root, ".run-status").textContent = text;
    this.#root.dataset.status = status;
    this.#root.removeAttribute("data-training");
  }

  #edited(): void {
    this.#endSearch();
    this.#stepper?.close();
    this.#saved.edit(this.source.code);
    if (this.#running) this.#link?.tellTheNext();
    else this.#showOutcome();
    this.#drawControls();
    this.#withdrawOffers();
  }

  #replace(code: string): void {
    this.#saved.replace(code);
    this.restore();
  }

  #drawControls(): void {
    const label = this.#saved.beforeReset === undefined ? "editor.reset" : "editor.undo_reset";
    this.#button("reset").textContent = say(label);
    this.#earlier.draw();
  }

  #fix(): void {
    this.source.code = this.#repaired ?? this.source.code;
    this.#button("run").focus({ preventScroll: true });
    this.#edited();
    this.run();
  }

  /** A repair, or a paused training, belongs to the code that was run and not to any typed since. */
  #withdrawOffers(): void {
    this.#results.querySelector('[data-action="fix"], [data-action="resume"]')?.remove();
  }

  #button(action: string): HTMLButtonElement {
    return find(this.#root, `[data-action="${action}"]`);
  }
}

function nothingTyped(): Typing {
  const words = [...crypto.getRandomValues(new Uint32Array(4))];
  return { seed: words.map((word) => word.toString(16)).join(""), answers: [] };
}
