/** A lab's list of tasks: ticks, the current task, and its copy pinned by the plot. */

import { find, findAll, say } from "../pages/page";
import type { TaskRecord } from "../progress/store/format";
import { saved } from "../progress/store/lesson-work";
import { announce } from "../ui/notices";
import { PinnedTask } from "./pinned";

export function recordTask(id: string, change: (task: TaskRecord) => void): void {
  saved.update((record) => {
    record.tasks[id] ??= {};
    change(record.tasks[id]);
  });
}

export class TaskList {
  #form: HTMLElement;
  #tasks: HTMLElement[];
  #current?: HTMLElement;
  #pinned?: PinnedTask;

  constructor(form: HTMLElement) {
    this.#form = form;
    this.#tasks = findAll(form, "[data-task]");
    if (this.#tasks.length) this.#pinned = new PinnedTask(find(form, ".pinned"));
    for (const task of this.#tasks) {
      find(task, ".task-text").onclick = () => this.#open(task);
      find(task, "details").addEventListener("toggle", () => {
        recordTask(task.dataset.task ?? "", (record) => {
          record.hintedAt ??= Date.now();
        });
        this.#open(this.#current);
      });
    }
    this.#showTicks();
    saved.onChange(() => this.#showTicks());
  }

  get done(): string[] {
    return this.#tasks.filter(isDone).map((task) => task.dataset.task ?? "");
  }

  /** Returns whether it had something to announce. */
  update(earned: string[], notes: Record<string, string>, challenge: string | null): boolean {
    for (const id of earned) {
      recordTask(id, (record) => {
        record.doneAt ??= Date.now();
      });
    }
    for (const task of this.#tasks) {
      const id = task.dataset.task ?? "";
      const note = earned.includes(id) && challenge ? say("shell.earned") : (notes[id] ?? "");
      find(task, ".task-note").textContent = note;
      task.toggleAttribute("data-running", id === challenge);
    }
    if (earned.length) this.#showTicks();
    this.#open(this.#tasks.find((task) => task.dataset.task === challenge) ?? this.#current);
    const tally = this.#form.querySelector(".tally")?.textContent;
    if (earned.length) announce(`${say("shell.earned")} ${tally}`);
    else if (challenge && notes[challenge]) announce(notes[challenge]);
    return earned.length > 0 || Boolean(challenge && notes[challenge]);
  }

  #showTicks(): void {
    const records = saved.read().tasks;
    for (const task of this.#tasks) {
      const record = records[task.dataset.task ?? ""] ?? {};
      task.dataset.done = String(Boolean(record.doneAt));
      find(task, ".task-text").dataset.helped = helpTaken(record);
    }
    const required = this.#tasks.filter((task) => !("challenge" in task.dataset));
    const slots = { done: required.filter(isDone).length, all: required.length };
    for (const tally of findAll(this.#form, ".tally"))
      tally.textContent = say("shell.tally", slots);
    if (this.#current && !isDone(this.#current)) return;
    const after = this.#tasks.slice(this.#tasks.indexOf(this.#current as HTMLElement) + 1);
    const candidates = [...after.filter((task) => required.includes(task)), ...this.#tasks];
    this.#open(candidates.find((task) => !isDone(task)) ?? this.#tasks.at(-1));
  }

  #open(current?: HTMLElement): void {
    if (!current) return;
    if (current !== this.#current) {
      this.#current = current;
      for (const task of this.#tasks) {
        find(task, ".task-text").setAttribute("aria-expanded", String(task === current));
      }
    }
    this.#pinned?.show(current);
  }
}

function isDone(task: HTMLElement): boolean {
  return task.dataset.done === "true";
}

function helpTaken({ doneAt = Infinity, hintedAt, shownAt }: TaskRecord): string {
  const cameFirst = (time?: number) => time !== undefined && time <= doneAt;
  if (cameFirst(shownAt)) return say("shell.after_solution");
  return cameFirst(hintedAt) ? say("shell.with_hint") : "";
}
