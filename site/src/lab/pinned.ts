/** Pin a copy of the current task beside the plot, on screens with no room for the whole list. */

import { find, findAll } from "../pages/page";

export class PinnedTask {
  #bar: HTMLElement;
  #task?: HTMLElement;

  constructor(bar: HTMLElement) {
    this.#bar = bar;
    // Each button presses its original in the list, which a keyboard or a screen reader uses.
    for (const button of findAll(bar, "[data-presses]")) {
      button.onmousedown = (event) => event.preventDefault();
      button.onclick = () => this.#task && find(this.#task, button.dataset.presses ?? "").click();
    }
  }

  show(task: HTMLElement): void {
    const bar = this.#bar;
    if (task !== this.#task) {
      this.#task = task;
      find(bar, ".pinned-text").innerHTML = find(task, ".task-words").innerHTML;
      find(bar, ".pinned-hint span").innerHTML = find(task, "details p").innerHTML;
    }
    const isDone = task.dataset.done === "true";
    const waits = task.matches("[data-challenge]:not([data-running])");
    bar.classList.toggle("done", isDone);
    bar.classList.toggle("waits", waits);
    find(bar, ".pinned-hint").hidden = isDone || waits || !task.querySelector("details[open]");
    find(bar, ".task-note").textContent = find(task, ".task-note").textContent;
  }
}
