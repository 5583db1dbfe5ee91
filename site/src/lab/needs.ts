/** Find the controls, figure and readouts that must be in sight for a lab's current task. */

import { findAll } from "../pages/page";

export const FIGURES = ".plot, .table";
/** So many letters of a word are compared, so that "accuracies" finds "Accuracy". */
const STEM_LETTERS = 5;

export interface Needs {
  /** The controls that the task's solution uses. Without a task, or in a challenge, all of them. */
  controls: HTMLElement[];
  /** The figure whose marks the solution moves or picks; or else the one last watched, or the first. */
  figure?: HTMLElement;
  /** The readouts that the task or its hint names, the best match first. */
  readouts: HTMLElement[];
}

export function currentTask(form: HTMLElement): HTMLElement | null {
  return form.querySelector("[data-task]:has(> [aria-expanded=true])");
}

export function needsOf(form: HTMLElement, watched?: HTMLElement): Needs {
  const task = currentTask(form);
  const uses = task?.dataset.uses?.split(" ") ?? [];
  const usesAll = !task || form.hasAttribute("data-in-challenge");
  const controls = findAll(form, ".control").filter(
    (control) => control.offsetHeight && (usesAll || uses.includes(control.dataset.control ?? "")),
  );
  const figures = findAll(form, `.view :is(${FIGURES})`);
  const marks = uses.map((name) => `[data-picks="${name}"], [data-moves="${name}"]`).join();
  const marked = figures.find((each) => marks && each.querySelector(marks));
  const figure = marked ?? figures.find((each) => each === watched) ?? figures[0];
  return { controls, figure, readouts: task ? namedBy(task, findAll(form, ".readouts > *")) : [] };
}

function namedBy(task: HTMLElement, readouts: HTMLElement[]): HTMLElement[] {
  const asked = stems(task.querySelector(".task-words"));
  const hinted = stems(task.querySelector("details p"));
  const score = (readout: HTMLElement) => {
    const label = stems(readout.firstElementChild);
    const weights = label.map((stem) =>
      asked.includes(stem) ? 1 : hinted.includes(stem) ? 0.5 : 0,
    );
    return weights.reduce((sum: number, weight) => sum + weight, 0) / label.length;
  };
  return readouts.filter((each) => score(each) >= 0.5).sort((a, b) => score(b) - score(a));
}

function stems(element: Element | null): string[] {
  const words = element?.textContent.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => word.slice(0, STEM_LETTERS).replace(/(?<=...)s$/, ""));
}
