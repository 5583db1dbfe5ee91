/** The controls of each form of question, seen as one piece of text. */

import { find, findAll, say } from "../pages/page";
import type { QuestionForm } from "../runtime/messages";
import { announce } from "../ui/notices";
import { spoken } from "../ui/spoken";

/** What was typed, or the ids of options with spaces between. A change fires `input` on the form. */
export interface Answer {
  value: string;
}

class Ticks implements Answer {
  #boxes: HTMLInputElement[];

  constructor(form: HTMLFormElement) {
    this.#boxes = findAll(form, "[name=answer]");
  }

  get value(): string {
    const ticked = this.#boxes.filter((box) => box.checked).map((box) => box.value);
    // Sorted, so that a saved answer outlasts a change in the options' order.
    return ticked.sort().join(" ");
  }

  set value(ids: string) {
    for (const box of this.#boxes) box.checked = ids.split(" ").includes(box.value);
  }
}

class Ordering implements Answer {
  #list: HTMLElement;

  constructor(form: HTMLFormElement) {
    this.#list = find(form, ".steps");
    for (const step of this.#steps) {
      for (const button of findAll(step, "[data-move]")) {
        button.onclick = () => this.#move(step, Number(button.dataset.move));
      }
    }
    this.#markEnds();
  }

  get #steps(): HTMLElement[] {
    return findAll(this.#list, "[data-step]");
  }

  get value(): string {
    return this.#steps.map((step) => step.dataset.step).join(" ");
  }

  set value(text: string) {
    const [ids, steps] = [text.split(" "), this.#steps];
    const place = (step: HTMLElement) => ids.indexOf(step.dataset.step ?? "");
    if (ids.length !== steps.length || steps.some((step) => place(step) < 0)) return;
    this.#list.append(...steps.sort((a, b) => place(a) - place(b)));
    this.#markEnds();
  }

  #move(step: HTMLElement, by: number): void {
    const steps = this.#steps;
    const place = steps.indexOf(step) + by;
    const neighbour = steps[place];
    if (!neighbour) return;
    // The neighbour is the one that moves, because a moved button would lose the focus.
    step[by < 0 ? "after" : "before"](neighbour);
    this.#markEnds();
    const words = spoken(find(step, "span"));
    announce(say("question.moved", { step: words, place: place + 1, count: steps.length }));
    this.#list.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** They are not truly disabled, which would also lose the focus. */
  #markEnds(): void {
    const buttons = findAll(this.#list, "[data-move]");
    buttons.forEach((button, place) => {
      button.setAttribute("aria-disabled", String(place === 0 || place === buttons.length - 1));
    });
  }
}

export function answerIn(form: HTMLFormElement): Answer {
  const kind = form.dataset.form as QuestionForm;
  if (kind === "multiple") return new Ticks(form);
  if (kind === "order") return new Ordering(form);
  // These have native controls. Any other form fails to compile until it is given an answer above.
  kind satisfies "choice" | "number" | "text";
  return form.elements.namedItem("answer") as HTMLInputElement | RadioNodeList;
}
