/** What an exercise has beyond a snippet: a record of attempts, hints, the solution and Skip. */

import { announce } from "../notices";
import { find, findAll, say } from "../page";
import type { ExerciseRecord } from "../progress/format";
import { saved } from "../progress/store";
import type { Keeper } from "./cell";
import type { Report } from "./report";

export class ExerciseWork implements Keeper {
  #root: HTMLElement;
  #id: string;
  #hints: HTMLElement[];
  /** The functions that passed in the latest run. They need no hints. */
  #passing: string[] = [];

  constructor(root: HTMLElement) {
    this.#root = root;
    this.#id = root.dataset.exercise ?? "";
    this.#hints = findAll(root, "[data-hint]");
    find(root, '[data-action="hint"]').onclick = () => this.#help();
    find(root, '[data-action="skip"]').onclick = () => this.#skip();
    this.#draw();
    saved.onChange(() => this.#draw());
  }

  load(): string | undefined {
    return this.#record?.code;
  }

  save(code: string): void {
    this.#update((record) => {
      // A student who has changed nothing gets the author's next starter.
      if (code === this.#root.dataset.starter) delete record.code;
      else record.code = code;
      record.skipped = false;
    });
  }

  ran({ status, passed, mistakes }: Report): void {
    this.#passing = passed ?? this.#passing;
    this.#update((record) => {
      record.attempts = (record.attempts ?? 0) + 1;
      record.passed = [...new Set([...(record.passed ?? []), ...(passed ?? [])])];
      record.skipped = false;
      if (status === "passed") record.passedAt ??= Date.now();
      for (const message of mistakes) {
        record.mistakes = { ...record.mistakes, [message]: (record.mistakes?.[message] ?? 0) + 1 };
      }
    });
  }

  get #record(): ExerciseRecord | undefined {
    return saved.read().exercises[this.#id];
  }

  #update(change: (record: ExerciseRecord) => void): void {
    saved.update(({ exercises }) => {
      const record = { ...exercises[this.#id], at: Date.now() };
      change(record);
      exercises[this.#id] = record;
    });
    this.#draw();
  }

  #isNeeded(hint: HTMLElement): boolean {
    return !this.#passing.includes(hint.dataset.hint ?? "");
  }

  get #nextHint(): HTMLElement | undefined {
    return this.#hints.slice(this.#record?.hints ?? 0).find((hint) => this.#isNeeded(hint));
  }

  #help(): void {
    const hint = this.#nextHint;
    this.#update((record) => {
      if (hint) record.hints = this.#hints.indexOf(hint) + 1;
      else record.solutionSeen = true;
    });
    if (hint) announce(hint.textContent);
    else find(this.#root, ".solution pre").focus();
  }

  #skip(): void {
    const skipped = !this.#record?.skipped;
    this.#update((record) => (record.skipped = skipped));
    const follows = (heading: Node) =>
      this.#root.compareDocumentPosition(heading) === Node.DOCUMENT_POSITION_FOLLOWING;
    const next = findAll(document, "main h2").find(follows);
    if (!skipped || !next) return;
    announce(say("editor.skipped"));
    next.tabIndex = -1;
    next.focus({ preventScroll: true });
    next.scrollIntoView();
  }

  #draw(): void {
    const { hints = 0, solutionSeen = false, skipped = false, passedAt } = this.#record ?? {};
    this.#hints.forEach((hint, index) => {
      hint.hidden = index >= hints || !this.#isNeeded(hint);
    });
    const help = find(this.#root, '[data-action="hint"]');
    help.hidden = solutionSeen;
    const more = hints ? "editor.next_hint" : "editor.hint";
    help.textContent = say(this.#nextHint ? more : "editor.show_solution");
    find(this.#root, ".solution").hidden = !solutionSeen;
    const skip = find(this.#root, '[data-action="skip"]');
    skip.hidden = Boolean(passedAt);
    skip.textContent = say(skipped ? "editor.come_back" : "editor.skip");
    const standing = passedAt ? "editor.done" : skipped && "editor.skipped";
    find(this.#root, ".standing").textContent = standing ? say(standing) : "";
  }
}
