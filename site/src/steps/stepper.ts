/** Step through: the panel that moves forwards and back in a recorded run. It is fetched on demand. */

import type { Source } from "../exercise/source";
import { base, find, findAll, page, say } from "../pages/page";
import type { Call, Recording } from "../runtime/messages";
import { readRecording } from "./recording";

const MOST_OUTPUT = 200_000;
const PANEL = `
  <div class="step-subject"><select></select><button type="button" class="quiet" value="close"></button></div>
  <pre class="step-call" tabindex="0" translate="no"></pre>
  <div class="step-controls">
    <button type="button" value="back"></button><input type="range" min="1"><button type="button" class="primary" value="next"></button>
  </div>
  <p class="step-note" role="status"></p>
  <p class="step-opening" role="status"><span></span> <button type="button" class="quiet" value="start"></button></p>
  <div class="step-calls" translate="no"></div>
  <p class="step-label"></p>
  <pre class="step-output" tabindex="0" translate="no"></pre>`;

let styled: Promise<unknown> | undefined;

function loadStyles(): Promise<unknown> {
  return new Promise((resolve) => {
    const link = document.createElement("link");
    link.rel = "stylesheet";
    link.href = new URL(page.assets.steps ?? "", base).href;
    link.onload = link.onerror = resolve;
    document.head.append(link);
  });
}

function element(name: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

/** Backticks mark code. */
function prose(text: string): (Node | string)[] {
  return text.split("`", 100).map((piece, i) => (i % 2 ? element("code", piece) : piece));
}

export class Stepper {
  #panel = document.createElement("section");
  #cell: HTMLElement;
  #source: Source;
  #slider: HTMLInputElement;
  #choice: HTMLSelectElement;
  #recording?: Recording;

  static async create(cell: HTMLElement, source: Source, record: (subject: string) => void) {
    styled ??= loadStyles();
    await Promise.all([styled, source.upgrade()]);
    return new Stepper(cell, source, record);
  }

  constructor(cell: HTMLElement, source: Source, record: (subject: string) => void) {
    const panel = this.#panel;
    this.#cell = cell;
    this.#source = source;
    panel.className = "stepper";
    panel.setAttribute("role", "group");
    panel.setAttribute("aria-label", say("editor.step_through"));
    panel.innerHTML = PANEL;
    this.#slider = find(panel, "input");
    this.#choice = find(panel, "select");
    this.#slider.setAttribute("aria-label", say("editor.step_through"));
    this.#choice.setAttribute("aria-label", say("editor.step_subject"));
    find(panel, ".step-label").textContent = say("editor.step_output");
    const actions: Record<string, () => void> = {
      back: () => this.#move(-1),
      next: () => this.#move(1),
      start: () => this.#move(-this.#slider.valueAsNumber),
      close: () => this.close(),
    };
    for (const button of findAll<HTMLButtonElement>(panel, "button")) {
      button.textContent = say(`editor.step_${button.value}`);
      button.onclick = actions[button.value] ?? null;
    }
    this.#slider.oninput = () => this.#draw();
    this.#choice.onchange = () => record(this.#choice.value);
    panel.onkeydown = ({ key, target }) => {
      if (key === "Escape") this.close();
      else if (target instanceof HTMLButtonElement && key === "ArrowLeft") this.#move(-1);
      else if (target instanceof HTMLButtonElement && key === "ArrowRight") this.#move(1);
    };
  }

  /** False if that is not a recording. */
  open(untrusted: unknown): boolean {
    const recording = readRecording(untrusted);
    if (!recording) return false;
    const wasOpen = this.#panel.isConnected;
    this.#recording = recording;
    // The whole program is recorded without grading, so it comes with no other choices.
    if (!wasOpen || recording.choices.length > 1) {
      this.#choice.replaceChildren(
        ...recording.choices.map(([value, label]) => new Option(label, value)),
      );
    }
    this.#choice.value = recording.chosen;
    this.#choice.disabled = this.#choice.length < 2;
    find(this.#panel, ".step-call").textContent = recording.call;
    this.#slider.max = String(recording.steps.length);
    this.#slider.valueAsNumber = (recording.opening?.step ?? 0) + 1;
    this.#cell.toggleAttribute("data-stepping", true);
    if (!wasOpen) {
      find(this.#cell, ".outcome").prepend(this.#panel);
      this.#slider.focus({ preventScroll: true });
      find(this.#cell, ".workbench").scrollIntoView({ block: "start" });
    }
    this.#draw();
    return true;
  }

  close(): void {
    const hadFocus = this.#panel.contains(document.activeElement);
    this.#panel.remove();
    this.#recording = undefined;
    this.#cell.removeAttribute("data-stepping");
    this.#source.pointAt(0);
    if (hadFocus) find(this.#cell, '[data-action="step"]').focus();
  }

  #move(by: number): void {
    this.#slider.valueAsNumber += by;
    this.#draw();
  }

  #draw(): void {
    const { steps = [], opening } = this.#recording ?? {};
    const [panel, number] = [this.#panel, this.#slider.valueAsNumber];
    const step = steps[number - 1];
    if (!step) return;
    const place = say("editor.step_place", { number, count: steps.length });
    this.#slider.setAttribute("aria-valuetext", place);
    // Not `disabled`, which would drop the focus.
    find(panel, "[value=back]").setAttribute("aria-disabled", String(number === 1));
    find(panel, "[value=next]").setAttribute("aria-disabled", String(number === steps.length));
    find(panel, ".step-note").replaceChildren(element("b", place), " ", ...prose(step.note));
    const why = find(panel, ".step-opening");
    const isOpening = opening?.step === number - 1;
    if (!isOpening && why.contains(document.activeElement)) this.#slider.focus();
    why.hidden = !isOpening;
    find(why, "span").replaceChildren(...prose(opening?.note ?? ""));
    find(why, "button").hidden = number === 1;
    find(panel, ".step-calls").replaceChildren(...step.calls.map((call) => this.#call(call)));
    const printed = steps.slice(0, number).map((each) => each.printed);
    const output = find(panel, ".step-output");
    output.textContent = printed.join("").slice(0, MOST_OUTPUT);
    output.scrollTop = output.scrollHeight;
    find(panel, ".step-label").hidden = !output.textContent;
    this.#source.pointAt(step.line);
  }

  #call({ title, variables, changed }: Call): HTMLElement {
    const rows = variables.map((place) => {
      const [name = "", kind = "", value = ""] = this.#recording?.variables[place] ?? [];
      const term = element("dt", element("b", name), " ", element("span", kind));
      const row = element("div", term, element("dd", value));
      row.dataset.variable = name;
      if (changed.includes(place)) {
        row.dataset.changed = "";
        term.append(" ", element("i", say("editor.step_changed")));
      }
      return row;
    });
    return element("div", element("p", title), ...(rows.length ? [element("dl", ...rows)] : []));
  }
}
