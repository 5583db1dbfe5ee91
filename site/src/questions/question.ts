/** A question on any page. Python marks it, and this shows the result. */

import { find, findAll, say } from "../pages/page";
import type { Marked, Unmarked } from "../runtime/messages";
import { askPython } from "../runtime/page/status";
import { announce } from "../ui/notices";
import { spoken } from "../ui/spoken";
import { type Answer, answerIn } from "./answers";

/** An answer from an earlier visit lacks `explains` until Python has marked it again. */
type Verdict = Pick<Marked, "right"> & Partial<Marked>;
type Outcome = Verdict | Unmarked;

export interface Listener {
  changed?(answer: string): void;
  marked(answer: string, right: boolean): void;
  shown?(verdict?: Verdict): void;
}

export class Question {
  readonly answer: Answer;
  #form: HTMLFormElement;
  #listener: Listener;
  #beingMarked?: string;

  constructor(form: HTMLFormElement, listener: Listener) {
    this.#form = form;
    this.#listener = listener;
    this.answer = answerIn(form);
    // A sandboxed frame may forbid submitting. Enter in a field also clicks the button.
    find(form, "fieldset > button").onclick = (event) => {
      event.preventDefault();
      this.#commit();
    };
    form.oninput = () => {
      listener.changed?.(this.answer.value);
      // A verdict belongs to the answer that earned it.
      this.#show();
    };
  }

  /** Show an answer that was marked on an earlier visit. */
  async restore(answer: string, right: boolean): Promise<void> {
    this.answer.value = answer;
    if (this.answer.value !== answer) return; // The author has since changed that option.
    if (this.#form.dataset.form === "choice") return this.#show({ right, explains: [answer] });
    this.#show({ right });
    const marked = await this.#mark(answer);
    if (this.answer.value === answer) this.#show(marked);
  }

  async #commit(): Promise<void> {
    const answer = this.answer.value;
    if (!answer.trim()) return this.#show({ problem: say("shell.answer_first") });
    if (this.#form.dataset.result || answer === this.#beingMarked) return;
    this.#beingMarked = answer;
    const marked = await this.#mark(answer);
    this.#beingMarked = undefined;
    if ("right" in marked) this.#listener.marked(answer, marked.right);
    if (this.answer.value !== answer) return;
    this.#show(marked);
    if ("right" in marked) {
      const verdict = `.verdict.${this.#form.dataset.result}`;
      const reasons = ":is([data-explains], [data-unexplained], [data-if-wrong]):not([hidden])";
      announce(findAll(this.#form, `${verdict}, ${reasons}`).map(spoken).join(" "));
    }
  }

  async #mark(answer: string): Promise<Outcome> {
    this.#form.ariaBusy = "true";
    try {
      const key = JSON.parse(this.#form.dataset.marking ?? "");
      return await askPython({ op: "mark", key, answer });
    } catch (error) {
      return { problem: say("shell.marking_failed", { reason: (error as Error).message }) };
    } finally {
      this.#form.ariaBusy = "false";
    }
  }

  #show(marked?: Outcome): void {
    const form = this.#form;
    const verdict = marked && "right" in marked ? marked : undefined;
    const explains = verdict?.explains;
    find(form, ".problem").textContent = marked && "problem" in marked ? marked.problem : "";
    for (const each of findAll(form, "[data-explains]")) {
      each.hidden = !explains?.includes(each.dataset.explains ?? "");
    }
    for (const each of findAll(form, "[data-unexplained]")) each.hidden = explains?.length !== 0;
    for (const each of findAll(form, "[data-if-wrong]"))
      each.hidden = !explains || !!verdict?.right;
    if (verdict) form.dataset.result = verdict.right ? "right" : "wrong";
    else delete form.dataset.result;
    this.#listener.shown?.(verdict);
  }
}
