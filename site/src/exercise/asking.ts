/** The box in which a student answers `input()`. Each answer runs the code again from its start. */

import { find, say } from "../pages/page";
import type { TypedLine, Typing } from "../runtime/messages";
import { announce } from "../ui/notices";
import type { Report } from "./report";
import { type Job, plain } from "./runner";

/** What a cell has printed. A run that prints it again adds nothing; one that differs replaces it. */
class Transcript {
  #job: Job;
  #shown: string;
  #place = 0;

  constructor(job: Job, shown: string) {
    this.#job = job;
    this.#shown = shown;
  }

  rewind(): void {
    this.#place = 0;
  }

  print(text: string): void {
    const known = this.#shown.slice(this.#place, this.#place + text.length);
    const agrees = text.startsWith(known);
    if (!agrees) this.dropTheRest();
    const fresh = agrees ? text.slice(known.length) : text;
    this.#shown += fresh;
    this.#place += text.length;
    if (fresh) this.#job.onOutput?.(fresh);
  }

  dropTheRest(): void {
    if (this.#place === this.#shown.length) return;
    this.#shown = this.#shown.slice(0, this.#place);
    this.#job.onRestart?.();
    this.#job.onOutput?.(this.#shown);
  }
}

class AnswerBox {
  #form = document.createElement("form");
  #field: HTMLTextAreaElement;
  #cell: HTMLElement;
  #answers: TypedLine[];
  #askedAt = performance.now();
  #onAnswer?: () => void;

  constructor(cell: HTMLElement, answers: TypedLine[]) {
    const form = this.#form;
    this.#cell = cell;
    this.#answers = answers;
    form.className = "answer-box";
    // A text area, so that several pasted lines are several answers.
    form.innerHTML = `<textarea rows="1" autocapitalize="off" autocorrect="off" spellcheck="false"
      enterkeyhint="send" translate="no"></textarea>
      <button class="primary"></button><button type="button" class="quiet"></button>`;
    const field = find<HTMLTextAreaElement>(form, "textarea");
    this.#field = field;
    field.placeholder = say("editor.answer");
    find(form, ".primary").textContent = say("editor.send");
    find(form, ".quiet").textContent = say("editor.end_input");
    const send = (event: Event) => {
      event.preventDefault();
      this.#add(field.value.replace(/\n$/, "").split("\n"));
    };
    form.onsubmit = send;
    find(form, ".quiet").onclick = () =>
      this.#add([...(field.value ? field.value.split("\n") : []), null]);
    field.onkeydown = (event) => {
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing) send(event);
    };
    find(cell, "[data-output]").after(form);
    // A cell below may be waiting for this one. A student who has moved on is left in peace.
    const focused = document.activeElement;
    if (focused === document.body || focused?.closest('[data-status="running"]')) field.focus();
  }

  /** Resolves once there are more than `count` answers, or on Stop. */
  async ask(prompt: string, count: number, signal: AbortSignal): Promise<void> {
    if (this.#answers.length > count || signal.aborted) return;
    const label = `${say("editor.answer")} ${prompt}`.trim();
    this.#field.setAttribute("aria-label", label);
    announce(label);
    this.#askedAt = performance.now();
    this.#cell.toggleAttribute("data-asking", true);
    requestAnimationFrame(() => {
      const output = find(this.#cell, "[data-output]");
      output.scrollTop = output.scrollHeight;
      if (document.activeElement === this.#field) this.#form.scrollIntoView({ block: "nearest" });
    });
    await new Promise<void>((resolve) => {
      this.#onAnswer = resolve;
      signal.addEventListener("abort", () => resolve(), { once: true });
    });
    this.#cell.removeAttribute("data-asking");
  }

  close(): void {
    if (this.#form.contains(document.activeElement)) {
      find(this.#cell, '[data-action="run"]').focus({ preventScroll: true });
    }
    this.#form.remove();
  }

  #add(texts: (string | null)[]): void {
    for (const text of texts) {
      const now = performance.now();
      this.#answers.push({ text, seconds: (now - this.#askedAt) / 1000 });
      this.#askedAt = now;
    }
    this.#field.value = "";
    this.#field.focus();
    this.#onAnswer?.();
  }
}

/** See a run through from its first question. What is typed is added to the job's `typing`. */
export async function converse(
  cell: HTMLElement,
  first: Report,
  job: Job & { typing: Typing },
  run: (job: Job) => Promise<Report>,
  printed: string,
): Promise<Report> {
  const { typing, signal } = job;
  const transcript = new Transcript(job, printed);
  const box = new AnswerBox(cell, typing.answers);
  let [report, count] = [first, typing.answers.length];
  try {
    while (typeof report.question === "string") {
      if (!signal.aborted) job.onQuestion?.(report);
      await box.ask(report.question, count, signal);
      if (signal.aborted) return plain("stopped", say("editor.stopped"));
      count = typing.answers.length;
      transcript.rewind();
      report = await run({
        ...job,
        typing: structuredClone(typing),
        onOutput: (text) => transcript.print(text),
        onRestart: () => transcript.rewind(),
      });
      if (!signal.aborted) transcript.dropTheRest();
    }
    return report;
  } finally {
    box.close();
  }
}
