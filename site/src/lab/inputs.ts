/** Turn what the student does with a lab's controls and marks into events. */

import { find, findAll } from "../pages/page";
import { listenToCrowds } from "./crowds";
import type { LabEvent } from "./protocol";
import { letSwipesScroll } from "./swipes";

type Send = (event: LabEvent) => void;

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const SHIFT_STRIDE = 5;
const ANSWER_BOX = ".answer-control input:enabled";
/** Grips that are nearer to each other than this look like one. */
const SAME_PLACE_PX = 2;

function eventOf(input: HTMLInputElement): LabEvent {
  const name = controlOf(input);
  if (input.type === "range") return { type: "slide", name, value: input.valueAsNumber };
  return { type: "set", name, value: input.type === "checkbox" ? input.checked : input.value };
}

function controlOf(element: Element): string | undefined {
  return element.closest<HTMLElement>("[data-control]")?.dataset.control;
}

function changedBeforeScripts(input: HTMLInputElement): boolean {
  if (input.type === "radio") return input.checked && !input.defaultChecked;
  if (input.type === "checkbox") return input.checked !== input.defaultChecked;
  if (input.type === "text") return input.value !== input.defaultValue;
  return Math.abs(input.valueAsNumber - Number(input.defaultValue)) > 0.51 * Number(input.step);
}

export function listenToControls(form: HTMLFormElement, send: Send): void {
  for (const input of findAll<HTMLInputElement>(form, "input").filter(changedBeforeScripts)) {
    send(eventOf(input));
  }
  letSwipesScroll(form);
  listenToCrowds(find(form, ".view"));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    const input = target as HTMLInputElement;
    if (input.type === "range") send(eventOf(input));
    else if (input.type === "text") input.dataset.typing = "";
  });
  form.addEventListener("focusout", ({ target }) => delete (target as HTMLElement).dataset.typing);
  form.addEventListener("change", ({ target }) => {
    const input = target as HTMLInputElement;
    delete input.dataset.typing;
    if (input.type !== "range") send(eventOf(input));
  });
  // By the time that Enter comes up, the box has sent its number.
  form.addEventListener("keyup", ({ key, target }) => {
    const box = target as Element;
    if (key !== "Enter" || !("inChallenge" in form.dataset) || !box.matches(ANSWER_BOX)) return;
    const empty = findAll<HTMLInputElement>(form, ANSWER_BOX).find(({ value }) => !value.trim());
    if (empty) empty.focus();
    else find(form, "[data-do=commit]").click();
  });
  form.addEventListener("click", (event) => {
    const byPointer = event.detail > 0;
    const button =
      (byPointer && nearestGrip(event, ".grip[data-picks]:enabled")) ||
      (event.target as Element).closest("button");
    if (!button) return;
    const { step, picks, key, add, remove, press, choose } = button.dataset;
    if (step) {
      const range = find<HTMLInputElement>(button.parentNode as ParentNode, "[type=range]");
      range.stepUp(Number(step));
      send(eventOf(range));
    } else if (picks) send({ type: "pick", name: picks, key });
    else if (press) send({ type: "press", name: press });
    else if (choose) send({ type: "choose", name: controlOf(button), key: choose });
    else if (add) send({ type: "add", name: controlOf(button), key: add });
    else if (remove) send({ type: "remove", name: controlOf(button), key: remove });
  });
}

export function listenToHandles(view: HTMLElement, send: Send): void {
  view.addEventListener("keydown", (event) => {
    const { moves, key } = (event.target as HTMLElement).dataset;
    const by = ARROWS[event.key]?.map((each) => each * (event.shiftKey ? SHIFT_STRIDE : 1));
    if (!moves || !by) return;
    event.preventDefault();
    send({ type: "nudge", name: moves, key, by });
  });

  view.addEventListener("pointerdown", (down) => {
    const grip = nearestGrip(down, "[data-moves]:enabled");
    const frame = grip?.parentElement;
    if (!grip || !frame || down.button) return;
    down.preventDefault();
    grip.focus({ preventScroll: true });
    // The view takes the pointer, because a redraw may replace the handle but never the view.
    view.setPointerCapture(down.pointerId);
    const [x, y] = centreOf(grip);
    const drag = { type: "drag", name: grip.dataset.moves, key: grip.dataset.key };
    const axes = JSON.parse(frame.dataset.frame ?? "");
    const box = frame.getBoundingClientRect();
    const within = (fraction: number) => Math.min(Math.max(fraction, 0), 1);
    view.onpointermove = (move) => {
      if (move.pointerId !== down.pointerId) return;
      const across = within((x + move.clientX - down.clientX - box.left) / box.width);
      const below = within((y + move.clientY - down.clientY - box.top) / box.height);
      send({ ...drag, frame: axes, at: [across, below] });
    };
    view.onlostpointercapture = ({ target }) => {
      if (target === view) view.onpointermove = null;
    };
  });
}

function centreOf(element: Element): [number, number] {
  const box = element.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}

/**
 * Grips are finger-sized and can overlap, so the one on top may not be the one meant. Of several
 * in one place it is the one that was moved last, so that what was put there can be taken off.
 */
function nearestGrip(event: MouseEvent, selector: string): HTMLElement | undefined {
  const frame = (event.target as Element).closest(selector)?.parentElement;
  const distance = (grip: Element) => {
    const [x, y] = centreOf(grip);
    return Math.hypot(x - event.clientX, y - event.clientY);
  };
  const grips = frame ? findAll(frame, selector) : [];
  const [nearest] = [...grips].sort((one, other) => distance(one) - distance(other));
  if (!nearest) return;
  const [x, y] = centreOf(nearest);
  const pile = grips.filter((grip) => {
    const [itsX, itsY] = centreOf(grip);
    return Math.hypot(itsX - x, itsY - y) < SAME_PLACE_PX;
  });
  return pile.find((grip) => grip === document.activeElement) ?? nearest;
}
