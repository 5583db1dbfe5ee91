/** An editor with Run, Stop, Reset and its results. Snippets and exercises are both cells. */

import { announce } from "../notices";
import { find, say } from "../page";
import { Draft } from "../progress/drafts";
import type { Report } from "./report";
import { run } from "./runner";
import { Source } from "./source";

/** How a cell's work is saved. */
export interface Keeper {
  /** Undefined while the code is the author's. */
  load(): string | undefined;
  save(code: string): void;
  ran?(report: Report): void;
}

const COPIED_MS = 1500;

export class Cell {
  readonly source: Source;
  #root: HTMLElement;
  #keeper: Keeper;
  #starter: string;
  #output: HTMLElement;
  #results: HTMLElement;
  #running?: { code: string; abort: AbortController };
  #beforeReset: Draft;
  #repaired: string | null = null;
  #unprinted = "";

  constructor(root: HTMLElement, keeper: Keeper) {
    this.#root = root;
    this.#keeper = keeper;
    this.#starter = root.dataset.starter ?? "";
    this.#beforeReset = new Draft("reset", root.dataset.exercise ?? root.dataset.snippet ?? "");
    this.#output = find(root, "[data-output]");
    this.#results = find(root, ".results");
    this.source = new Source(find(root, ".source"), this.#starter, () => this.#edited());
    this.restore();

    const actions: Record<string, (button: HTMLElement) => unknown> = {
      run: () => this.run(),
      stop: () => this.#running?.abort.abort(),
      reset: () => this.#reset(),
      fix: () => this.#fix(),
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
    this.source.code = this.#keeper.load() ?? this.#starter;
    this.#labelReset();
  }

  async run(): Promise<void> {
    const { code } = this.source;
    if (this.#running?.code === code) return;
    this.#running?.abort.abort();
    const running = { code, abort: new AbortController() };
    this.#running = running;
    this.#clearOutput();
    this.source.mark([]);
    this.#setStatus("running", say("editor.loading"));
    const report = await run({
      code,
      exercise: this.#root.dataset.file ?? null,
      timeLimit: Number(this.#root.dataset.timeLimit),
      signal: running.abort.signal,
      onStart: () => this.#setStatus("running", say("editor.running")),
      onOutput: (text) => this.#print(text),
      onFetching: () => this.#setStatus("running", say("editor.fetching")),
      onRestart: () => {
        this.#clearOutput();
        this.#setStatus("running", say("editor.running"));
      },
    });
    if (this.#running !== running) return;
    this.#running = undefined;
    this.#show(report, code === this.source.code);
  }

  #show(report: Report, codeUnchanged: boolean): void {
    this.#flush();
    const printed = this.#output.textContent ?? "";
    if (report.traceback) {
      const traceback = document.createElement("span");
      traceback.className = "traceback";
      traceback.textContent = report.traceback;
      this.#output.append(/[^\n]$/.test(printed) ? "\n" : "", traceback);
    }
    this.#output.scrollTop = report.status === "passed" ? 0 : this.#output.scrollHeight;
    this.#results.innerHTML = report.html;
    this.#repaired = report.repaired;
    if (codeUnchanged) this.source.mark(report.marks);
    else this.#withdrawFix();
    this.#keeper.ran?.(report);
    this.#setStatus(report.status, report.headline);
    announce(`${report.headline} ${report.advice || printed.slice(0, 300)}`);
  }

  #setStatus(status: string, text: string): void {
    const stop = this.#button("stop");
    if (status !== "running" && document.activeElement === stop) this.#button("run").focus();
    stop.disabled = status !== "running";
    find(this.#root, ".run-status").textContent = text;
    this.#root.dataset.status = status;
  }

  /** Output can arrive a character at a time; the page takes it once a frame. */
  #print(text: string): void {
    if (!this.#unprinted) requestAnimationFrame(() => this.#flush());
    this.#unprinted += text;
  }

  #flush(): void {
    if (this.#unprinted) this.#output.append(this.#unprinted);
    this.#unprinted = "";
  }

  #clearOutput(): void {
    this.#unprinted = "";
    this.#output.replaceChildren();
  }

  #edited(beforeReset?: string): void {
    this.#keeper.save(this.source.code);
    this.#beforeReset.text = beforeReset;
    this.#labelReset();
    this.#withdrawFix();
  }

  /** An import can bring code to an editor that was reset; there is then nothing to undo. */
  get #undoneReset(): string | undefined {
    return this.source.code === this.#starter ? this.#beforeReset.text : undefined;
  }

  #labelReset(): void {
    const label = this.#undoneReset === undefined ? "editor.reset" : "editor.undo_reset";
    this.#button("reset").textContent = say(label);
  }

  #reset(): void {
    const before = this.source.code;
    this.source.code = this.#undoneReset ?? this.#starter;
    this.#edited(before === this.#starter ? undefined : before);
  }

  #fix(): void {
    this.source.code = this.#repaired ?? this.source.code;
    this.#button("run").focus({ preventScroll: true });
    this.#edited();
    this.run();
  }

  /** A repair belongs to the code that was run, and would overwrite anything typed since. */
  #withdrawFix(): void {
    this.#results.querySelector('[data-action="fix"]')?.remove();
  }

  #button(action: string): HTMLButtonElement {
    return find(this.#root, `[data-action="${action}"]`);
  }
}

/** The text is selected too, for browsers that refuse the clipboard. */
async function copy(button: HTMLElement): Promise<void> {
  const code = find(button.closest(".call") ?? button, "pre");
  getSelection()?.selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
  } catch {
    return;
  }
  button.textContent = say("editor.copied");
  setTimeout(() => (button.textContent = say("editor.copy")), COPIED_MS);
}
