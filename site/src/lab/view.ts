/** Put Python's drawing on the page. Inputs are updated in place, never replaced. */

import { find, findAll } from "../pages/page";
import type { Display, Drawing } from "../runtime/messages";
import { restoreCursors } from "./crowds";

/** If the patching code cannot be fetched, a lab still redraws, though it may drop the focus. */
let morph = (element: Element, html: string): void => {
  element.innerHTML = html;
};

/** Resolves when `draw` may be called. */
export async function prepareToDraw(): Promise<void> {
  morph = (await import("./morph").catch(() => undefined))?.morph ?? morph;
}

/** `pending` names the controls with an event still to come, whose inputs are ahead of this. */
export function draw(form: HTMLFormElement, drawing: Drawing, pending: Set<unknown>): void {
  const focused = document.activeElement as HTMLElement | null;
  const { key, picks, moves } = focused?.dataset ?? {};
  morph(find(form, ".view"), drawing.view);
  restoreCursors(form);
  const isSame = ({ dataset }: HTMLElement) =>
    dataset.key === key && dataset.picks === picks && dataset.moves === moves;
  // A tree's node and its region have one key, and the focus must not jump between the two.
  const keptFocus = focused && focused === document.activeElement && isSame(focused);
  for (const mark of findAll<HTMLButtonElement>(form, "[data-key]")) {
    const { dataset } = mark;
    mark.disabled = drawing.locked.includes(dataset.picks ?? dataset.moves ?? "");
    if (!keptFocus && isSame(mark) && (!focused?.isConnected || form.contains(focused))) {
      mark.focus({ preventScroll: true });
    }
  }
  form.toggleAttribute("data-in-challenge", drawing.challenge !== null);
  for (const control of findAll<HTMLFieldSetElement>(form, "[data-control]")) {
    const name = control.dataset.control ?? "";
    control.disabled = drawing.locked.includes(name);
    if ("challengeOnly" in control.dataset) control.hidden = !drawing.challenge || control.disabled;
    const display = drawing.controls[name];
    if (display?.html) showHtml(control, display.html);
    if (display && !pending.has(name)) showValue(control, display);
  }
}

function showValue(control: HTMLElement, display: Display): void {
  const { value, text = "", unit, problem = "" } = display;
  for (const input of findAll<HTMLInputElement>(control, "input")) {
    if (input.type === "radio") input.checked = input.value === value;
    else if (input.type === "checkbox") input.checked = value === true;
    else if (input.type === "range") {
      input.value = String(value);
      input.setAttribute("aria-valuetext", text + unit);
    } else if (!("typing" in input.dataset)) input.value = text;
  }
  showProblem(control, problem);
}

function showHtml(control: HTMLElement, html: string): void {
  const hadFocus = control.contains(document.activeElement);
  morph(find(control, ".chosen, .live"), html);
  if (hadFocus && !control.contains(document.activeElement)) find(control, "button").focus();
}

export function showProblem(control: HTMLElement, problem: string): void {
  const message = find(control, ".problem");
  if (message.textContent === problem) return;
  message.textContent = problem;
  control.querySelector("[type=text]")?.setAttribute("aria-invalid", String(Boolean(problem)));
}

/** Python quotes a label as the author wrote it. The page has it with its maths typeset. */
export function withLabels(form: HTMLFormElement, text: string): (string | Node)[] {
  for (const { dataset, content } of findAll<HTMLTemplateElement>(form, "template[data-label]")) {
    const label = dataset.label ?? "";
    const start = text.indexOf(label);
    if (start < 0) continue;
    const after = withLabels(form, text.slice(start + label.length));
    return [...withLabels(form, text.slice(0, start)), content.cloneNode(true), ...after];
  }
  return [text];
}
